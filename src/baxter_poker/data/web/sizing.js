// The size of a no-limit bet or raise: common sizes, a slider and a box to type in.

import { byId, element } from "./dom.js";

const slider = byId("slider");
const box = byId("amount");

export const chosenAmount = () => box.valueAsNumber;

/** Shows the control for `choice`, or hides it if there is none. `bet` is Baxter's. */
export function offerSizes(choice, { pot, bet, toCall }) {
  byId("sizing").hidden = !choice;
  if (!choice) return;
  const { least, most } = choice;
  // A pot-sized raise is a call, and then as much again as the pot holds after that call.
  const ofPot = (share) => bet + Math.round(share * (pot + toCall));
  const inBetween = [["½ pot", ofPot(0.5)], ["Pot", ofPot(1)]].filter(
    ([, amount]) => least < amount && amount < most,
  );
  byId("presets").replaceChildren(...[["Min", least], ...inBetween, ["All in", most]].map(preset));
  for (const input of [slider, box]) Object.assign(input, { min: least, max: most });
  choose(least);
}

function preset([label, amount]) {
  const node = element("button", { type: "button" }, label);
  node.onclick = () => choose(amount);
  return node;
}

function choose(amount) {
  box.value = amount;
  echoBox();
}

function echoBox() {
  slider.value = box.value || slider.min;
  byId("sized").textContent = box.value || "…";
}

slider.oninput = () => choose(slider.value);
box.oninput = echoBox;
