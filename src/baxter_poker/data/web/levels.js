// The choice of how hard Baxter plays, which is offered between hands.

import { byId, capitalised, element, whenChanged } from "./dom.js";

const group = byId("levels");

/** Empty while none is chosen, which keeps the policy that the game was started with. */
export const chosenLevel = () => group.querySelector(":checked")?.value ?? "";

/** The game hears of a choice only with the deal, so until then this tab keeps it. */
export const offerLevels = whenChanged((levels, current, prompt) => {
  const kept = JSON.parse(sessionStorage.getItem("level"));
  const chosen = kept && kept.prompt === prompt ? kept.level : current;
  group.hidden = levels.length === 0;
  group.replaceChildren(...levels.map((level) => option(level, level === chosen)));
  group.onchange = () => sessionStorage.setItem("level", JSON.stringify({ prompt, level: chosenLevel() }));
});

export const forgetLevel = () => sessionStorage.removeItem("level");

function option(level, checked) {
  const radio = element("input", { type: "radio", name: "level", value: level });
  return element("label", {}, Object.assign(radio, { checked }), capitalised(level));
}
