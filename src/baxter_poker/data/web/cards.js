// Playing cards, from names such as "As" and "Td".

import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const STEM = "M21 20c0 10 2 15 6 18H13c4-3 6-8 6-18z";
const PIPS = {
  c: `M14 16.5a8.5 8.5 0 1 1 12 0a8.5 8.5 0 1 1-4.5 8h-3a8.5 8.5 0 1 1-4.5-8z${STEM}`,
  d: "M20 1q7 11 16 19q-9 8-16 19q-7-11-16-19q9-8 16-19z",
  h: "M20 38C14 28 2 22 2 12C2 1 17-1 20 10C23-1 38 1 38 12C38 22 26 28 20 38z",
  s: `M20 1C26 10 37 15 37 24c0 8-12 11-17 2c-5 9-17 6-17-2C3 15 14 10 20 1z${STEM}`,
};

export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

/** After a showdown, `wins` says whether it is one of the winning five. */
export function faceUp(name, wins) {
  if (wins === undefined) return drawn(name, "card face");
  return wins ? drawn(name, "card face wins", ", in the winning hand") : drawn(name, "card face idle");
}

/** The text, with a small card in place of each name. */
export const withCards = (text) =>
  text.split(/\b([2-9TJQKA][cdhs])\b/).map((part, index) => (index % 2 ? drawn(part, "inline-card") : part));

function drawn(name, style, remark = "") {
  const [rank, suit] = name;
  return element(
    "span",
    { class: `${style} ${SUITS[suit]}`, role: "img", "aria-label": cardName(name) + remark, "data-card": name },
    element("b", {}, rank === "T" ? "10" : rank),
    pip(suit),
  );
}

export const faceDown = () =>
  element("span", { class: "card back", role: "img", "aria-label": "a card, face down" });

/** `cards`, followed by empty places up to `count`. */
export const inPlaces = (cards, count) =>
  Array.from({ length: count }, (_, place) => cards[place] ?? element("span", { class: "card" }));

// Drawn, because phones turn the suit characters into emoji.
function pip(suit) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 40 40");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PIPS[suit]);
  return picture;
}
