// Baxter's reasons for each of its actions, which the game sends once the hand is over.

import { byId, capitalised, element, whenChanged } from "./dom.js";
import { openFiring } from "./firing.js";

export const showReasons = whenChanged((explanations, { replays, drawings }) => {
  const decisions = explanations.map((one, index) => decision(one, replays[index], drawings));
  byId("reasons").hidden = decisions.length === 0;
  byId("decisions").replaceChildren(...decisions);
});

/** The first reason is in a player's words. The others, which have the figures, take a click. */
function decision({ street, action, reasons, gauges }, replay, drawings) {
  const title = `${capitalised(street)}: ${action}`;
  const [plain, ...figures] = reasons;
  return element(
    "li",
    {},
    element(
      "header",
      {},
      element("h3", {}, element("small", {}, capitalised(street)), " ", capitalised(action)),
      replay && opener(title, replay, drawings[replay.drawing]),
    ),
    plain && element("p", {}, plain),
    figures.length + gauges.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, "The figures"),
        element("ul", {}, ...figures.map((reason) => element("li", {}, reason))),
        ...gauges.map(gauge),
      ),
  );
}

function opener(title, replay, drawing) {
  const attributes = { type: "button", "aria-haspopup": "dialog" };
  const node = element("button", attributes, "Watch the net fire");
  node.onclick = () => openFiring(title, replay, drawing);
  return node;
}

function gauge({ label, probability }) {
  return element(
    "label",
    { class: "gauge" },
    element("span", {}, capitalised(label)),
    element("meter", { value: probability }),
    element("span", {}, `${Math.round(100 * probability)}%`),
  );
}
