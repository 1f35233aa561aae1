// The choice of how hard Baxter plays, which is offered between hands.

import { byId, capitalised, element, whenChanged } from "./dom.js";

/** Empty while none is chosen, which keeps the policy that the game was started with. */
export const chosenLevel = () => byId("levels").querySelector(":checked")?.value ?? "";

export const offerLevels = whenChanged((levels, current) => {
  byId("levels").hidden = levels.length === 0;
  byId("levels").replaceChildren(...levels.map((level) => option(level, level === current)));
});

function option(level, checked) {
  const radio = element("input", { type: "radio", name: "level", value: level });
  return element("label", {}, Object.assign(radio, { checked }), capitalised(level));
}
