// This hand, a line for each event.

import { withCards } from "./cards.js";
import { byId, element } from "./dom.js";

const list = byId("log");
let shown = [];

/** Lines that stand are left alone, so that a screen reader says only what is new. */
export function showLog(lines) {
  const changed = shown.findIndex((line, index) => line !== lines[index]);
  const kept = changed < 0 ? shown.length : changed;
  if (changed < 0 && kept === lines.length) return;
  while (list.children.length > kept) list.lastChild.remove();
  list.append(...lines.slice(kept).map((line) => element("li", {}, ...withCards(line))));
  shown = lines;
  scrollToNewest();
}

function scrollToNewest() {
  list.scrollTop = list.scrollHeight;
}

new ResizeObserver(scrollToNewest).observe(list);
