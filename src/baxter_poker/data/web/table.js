// The felt (both seats, the board and the pot), and the facts above it.

import { faceDown, faceUp, inPlaces } from "./cards.js";
import { byId, capitalised, element, whenChanged } from "./dom.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** `hole` is null at a real table, where the person's cards have no place until they are shown. */
export function showTable({ state, hole, showdown }) {
  const { baxter, person, turn, street } = state;
  const holdings = showdown?.holdings ?? [];
  const winning = holdings.filter(({ best }) => best).flatMap(({ five }) => five);
  const own = person.shown.length ? person.shown : hole && (street ? hole : []);
  const hidden = street && !baxter.folded ? [null, null] : [];
  function caption(name) {
    const seat = state[name];
    const allIn = street && !state.result && seat.stack === 0 && "all in";
    return holdings.find((one) => one.seat === name)?.name || seat.hand_name || allIn || seat.last_action;
  }
  showBaxter(baxter, turn === "baxter", caption("baxter"), baxter.shown.length ? baxter.shown : hidden, winning);
  showPerson(person, turn === "person", caption("person"), own, winning);
  showBoard(state.board, winning);
  showStreets(street);
  byId("pot").textContent = showdown?.pot ?? state.pot;
  byId("pot-label").textContent = showdown ? "Pot was" : "Pot";
  byId("facts").textContent = facts(state);
}

function facts({ hand, street, game, small_blind, big_blind, policy, level }) {
  if (!big_blind) return "";
  const stakes = `${capitalised(game)} Hold'em, blinds ${small_blind}/${big_blind}`;
  const opponent = level ? `${capitalised(level)} (${policy})` : policy && `Policy ${policy}`;
  return [street && `Hand ${hand}`, stakes, opponent].filter(Boolean).join(" · ");
}

const card = (name, winning) =>
  name ? faceUp(name, winning.length ? winning.includes(name) : undefined) : faceDown();

function seatView(id, name) {
  return whenChanged((seat, toAct, caption, cards, winning) => {
    const plate = element(
      "div",
      { class: "plate" },
      element("h2", {}, name, seat.has_button && badge("dealer", "D", "Has the button")),
      element("p", { class: "stack" }, element("strong", {}, `${seat.stack}`), " chips"),
      element("p", { class: "deed" }, capitalised(caption)),
      seat.bet > 0 && badge("bet", `${seat.bet}`, `Has put in ${seat.bet} on this street`),
    );
    const held = cards && element("div", { class: "cards" }, ...inPlaces(cards.map((one) => card(one, winning)), 2));
    byId(id).replaceChildren(...[held, plate].filter(Boolean));
    byId(id).classList.toggle("to-act", toAct);
    byId(id).classList.toggle("folded", seat.folded);
  });
}

const showBaxter = seatView("baxter", "Baxter");
const showPerson = seatView("person", "You");

const badge = (kind, text, meaning) =>
  element("span", { class: kind, role: "img", "aria-label": meaning, title: meaning }, text);

const showBoard = whenChanged((board, winning) => {
  byId("board").replaceChildren(...inPlaces(board.map((name) => card(name, winning)), 5));
});

const showStreets = whenChanged((current) => {
  const item = (street) =>
    element("li", street === current ? { "aria-current": "step" } : {}, capitalised(street));
  byId("streets").replaceChildren(...STREETS.map(item));
});
