// The felt (both seats, the board and the pot), and the facts and the log around it.

import { faceDown, faceUp, inPlaces } from "./cards.js";
import { byId, capitalised, element, whenChanged } from "./dom.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** `hole` is null at a real table, where the person's cards have no place until they are shown. */
export function showTable(state, hole) {
  const { baxter, person, turn } = state;
  const holding = state.hand > 0 && !baxter.folded;
  showBaxter(baxter, turn === "baxter", baxter.shown, holding);
  showPerson(person, turn === "person", person.shown.length ? person.shown : hole);
  showBoard(state.board);
  showStreets(state.street);
  showLog(state.log);
  byId("pot").textContent = state.pot;
  byId("facts").textContent = facts(state);
}

function facts({ hand, game, small_blind, big_blind, policy, level }) {
  if (!big_blind) return "";
  const stakes = `${capitalised(game)} Hold'em, blinds ${small_blind}/${big_blind}`;
  const opponent = level ? `${capitalised(level)} (${policy})` : policy && `Policy ${policy}`;
  return [hand && `Hand ${hand}`, stakes, opponent].filter(Boolean).join(" · ");
}

const showBaxter = whenChanged((seat, toAct, shown, holding) => {
  const hidden = holding ? [faceDown(), faceDown()] : [];
  showSeat(byId("baxter"), "Baxter", seat, toAct, shown.length ? shown.map(faceUp) : hidden);
});

const showPerson = whenChanged((seat, toAct, cards) => {
  showSeat(byId("person"), "You", seat, toAct, cards?.map(faceUp));
});

function showSeat(node, name, seat, toAct, cards) {
  const button = seat.has_button && badge("dealer", "D", "Has the button");
  const plate = element(
    "div",
    { class: "plate" },
    element("h2", {}, name, button),
    element("p", { class: "stack" }, element("strong", {}, `${seat.stack}`), " chips"),
    element("p", { class: "deed" }, capitalised(seat.hand_name || seat.last_action)),
    seat.bet > 0 && badge("bet", `${seat.bet}`, `Has put in ${seat.bet} on this street`),
  );
  const held = cards && element("div", { class: "cards" }, ...inPlaces(cards, 2));
  node.replaceChildren(...[held, plate].filter(Boolean));
  node.classList.toggle("to-act", toAct);
  node.classList.toggle("folded", seat.folded);
}

const badge = (kind, text, meaning) =>
  element("span", { class: kind, role: "img", "aria-label": meaning, title: meaning }, text);

const showBoard = whenChanged((board) => {
  byId("board").replaceChildren(...inPlaces(board.map(faceUp), 5));
});

const showStreets = whenChanged((current) => {
  const item = (street) =>
    element("li", street === current ? { "aria-current": "step" } : {}, capitalised(street));
  byId("streets").replaceChildren(...STREETS.map(item));
});

const showLog = whenChanged((lines) => {
  byId("log").replaceChildren(...lines.map((line) => element("li", {}, line)));
  scrollToNewest();
});

function scrollToNewest() {
  byId("log").scrollTop = byId("log").scrollHeight;
}

new ResizeObserver(scrollToNewest).observe(byId("log"));
