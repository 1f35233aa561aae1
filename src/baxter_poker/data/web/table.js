// The felt (the seats, the board and the pot), and the facts above it.

import { faceDown, faceUp, inPlaces } from "./cards.js";
import { byId, capitalised, element, whenChanged } from "./dom.js";
import { seatsOf } from "./seats.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** `hole` is null at a real table, where the person's cards have no place until they are shown. */
export function showTable(table) {
  const { state, hole, showdown } = table;
  const { turn, street } = state;
  const holdings = showdown?.holdings ?? [];
  const winning = holdings.filter(({ best }) => best).flatMap(({ five }) => five);
  function look({ name, title, taken, dealt_in, state: seat }) {
    const own = name === table.seat;
    const playing = street && dealt_in;
    const held = own ? hole && (playing ? hole : []) : playing && !seat.folded ? [null, null] : [];
    const allIn = playing && !state.result && seat.stack === 0 && "all in";
    const away = !playing && state.chairs.length && name !== "baxter" && (taken ? street && "plays the next hand" : "empty seat");
    const caption = holdings.find((one) => one.seat === name)?.name || seat.hand_name || allIn || away || seat.last_action;
    const label = own ? (title ? `You (${title})` : "You") : title;
    return { name, label, seat, toAct: turn === name, caption, cards: seat.shown.length ? seat.shown : held, winning };
  }
  const [baxter, ...people] = seatsOf(table).map(look);
  showBaxter(baxter);
  showPerson(people.find(({ name }) => name === table.seat));
  // The people face Baxter, so its left is their right.
  showOthers(people.filter(({ name }) => name !== table.seat).reverse());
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

function fill(node, { label, seat, toAct, caption, cards, winning }) {
  const plate = element(
    "div",
    { class: "plate" },
    element("h2", {}, label, seat.has_button && badge("dealer", "D", "Has the button")),
    element("p", { class: "stack" }, element("strong", {}, `${seat.stack}`), " chips"),
    element("p", { class: "deed" }, capitalised(caption)),
    seat.bet > 0 && badge("bet", `${seat.bet}`, `Has put in ${seat.bet} on this street`),
  );
  const held = cards && element("div", { class: "cards" }, ...inPlaces(cards.map((one) => card(one, winning)), 2));
  node.replaceChildren(...[held, plate].filter(Boolean));
  node.classList.toggle("to-act", toAct);
  node.classList.toggle("folded", seat.folded);
  return node;
}

const showBaxter = whenChanged((look) => fill(byId("baxter"), look));
const showPerson = whenChanged((look) => fill(byId("person"), look));

const showOthers = whenChanged((looks) => {
  const seat = ({ name, label }) => element("div", { class: "seat", role: "group", "aria-label": `${label}'s seat`, "data-seat": name });
  byId("others").replaceChildren(...looks.map((look) => fill(seat(look), look)));
  byId("others").hidden = looks.length === 0;
});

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
