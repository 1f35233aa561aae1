// Baxter's reasons for each of its actions, which the game sends once the hand is over.

import { byId, capitalised, element, whenChanged } from "./dom.js";

export function showReasons({ explanations }) {
  show(explanations);
}

const show = whenChanged((explanations) => {
  byId("reasons").hidden = explanations.length === 0;
  byId("decisions").replaceChildren(...explanations.map(decision));
});

function decision({ street, action, reasons }) {
  return element(
    "li",
    {},
    element("h3", {}, element("small", {}, capitalised(street)), " ", capitalised(action)),
    element("ul", {}, ...reasons.map((reason) => element("li", {}, reason))),
  );
}
