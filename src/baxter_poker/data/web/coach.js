// What the solver makes of the person's own decisions, once they ask.

import { withCards } from "./cards.js";
import { post } from "./connection.js";
import { byId, capitalised, element, showText, whenChanged } from "./dom.js";

byId("ask-coach").onclick = async () => {
  const refusal = await post("review", {});
  if (refusal) showText("coach-status", capitalised(refusal));
};

export const showCoach = whenChanged(({ offered, on, busy, latest, costliest }, gameOver, live) => {
  byId("coach").hidden = !offered;
  byId("ask-coach").hidden = on || !live;
  byId("ask-coach").textContent = gameOver ? "Show my costliest decisions" : "Go over my play";
  showText("coach-status", status(on, busy, live, costliest.length));
  byId("remarks").replaceChildren(...latest.map((one) => remark(one, capitalised(one.street))));
  const title = gameOver ? "Your costliest decisions of this game" : "Your costliest decisions so far";
  showText("costliest-title", costliest.length ? title : "");
  byId("costliest").replaceChildren(...costliest.map((one) => remark(one, `Hand ${one.hand}, ${one.street}`)));
});

function status(on, busy, live, mistakes) {
  if (!live && (busy || !on)) return "To go over this game, run baxter-poker review on its history.";
  if (busy) return "Solving your hands. The very first takes about a minute…";
  return on && !mistakes ? "I have found no mistake of yours." : "";
}

function remark({ cards, text }, when) {
  const heading = cards && element("h3", {}, element("small", {}, when), " ", ...withCards(cards));
  return element("li", {}, heading, element("p", {}, text));
}
