// The server's drawing of a Petri net, with tokens put in and the firing picked out.

import { byId } from "./dom.js";

const pane = byId("net");
const LEGIBLE_SCALE = 0.7;
const LARGEST_DIGITS_PX = 14;
const ROOM_FOR_DIGITS_PX = 46;

export function showNet(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  pane.replaceChildren(drawing);
  pane.querySelectorAll("[data-reference] circle").forEach(addCount);
  const { width, height } = drawing.viewBox.baseVal;
  showWhole(Math.min(pane.clientWidth / width, pane.clientHeight / height) >= LEGIBLE_SCALE);
}

/** The stand-in for another module's place is drawn with no count, so it gets a copy of one. */
function addCount(circle) {
  const count = pane.querySelector(".tokens").cloneNode();
  count.setAttribute("x", circle.cx.baseVal.value);
  count.setAttribute("y", circle.cy.baseVal.value + LARGEST_DIGITS_PX / 3);
  circle.after(count);
}

function showWhole(whole) {
  byId("whole-net").checked = whole;
  pane.classList.toggle("whole", whole);
  bringIntoView(pane.querySelector(".firing"));
}

/** `tokens` and `changes` are maps by place; `transition` is what has just fired, if any has. */
export function markNet(tokens, changes, transition) {
  for (const node of pane.querySelectorAll("[data-place], [data-reference]")) {
    const place = node.dataset.place ?? node.dataset.reference;
    node.classList.toggle("marked", tokens.get(place) > 0);
    node.classList.toggle("gained", changes.get(place) > 0);
    node.classList.toggle("drained", changes.get(place) < 0);
    writeCount(node.querySelector(".tokens"), `${tokens.get(place) || ""}`);
  }
  for (const arc of pane.querySelectorAll("[data-arc-of]")) {
    arc.classList.toggle("carrying", arc.dataset.arcOf === transition);
  }
  for (const node of pane.querySelectorAll("[data-transition]")) {
    node.classList.toggle("firing", node.dataset.transition === transition);
  }
  bringIntoView(pane.querySelector(".firing") ?? pane.querySelector("[data-place].marked"));
}

function writeCount(text, count) {
  text.textContent = count;
  text.setAttribute("font-size", Math.min(LARGEST_DIGITS_PX, ROOM_FOR_DIGITS_PX / count.length));
}

/** Shows the node's whole module if the pane has room for it, and otherwise centres the node. */
function bringIntoView(node) {
  if (!node) return;
  const module = node.closest(".module");
  const { width, height } = module.getBoundingClientRect();
  const fits = width <= pane.clientWidth && height <= pane.clientHeight;
  (fits ? module : node).scrollIntoView({ block: "center", inline: "center" });
}

byId("whole-net").onchange = ({ target }) => showWhole(target.checked);
