// The size of a no-limit bet or raise: common sizes, a slider and a box to type in.

import { byId, element } from "./dom.js";

const slider = byId("slider");
const box = byId("amount");

export const chosenAmount = () => box.valueAsNumber;

/** What is wrong with the amount, if anything. */
export function amountFault() {
  if (box.validity.valid) return "";
  const steps = box.step === "1" ? "a whole number" : `a multiple of ${box.step}`;
  return `choose ${steps} from ${box.min} to ${box.max}`;
}

/** Shows the control for `choice`, or hides it if there is none. `bet` is the highest. */
export function offerSizes(choice, { pot, bet, toCall, allIn, chip }, onChange) {
  byId("sizing").hidden = !choice;
  if (!choice) return;
  const { least, most } = choice;
  function choose(amount) {
    box.value = slider.value = amount;
    onChange();
  }
  function preset([label, amount]) {
    const node = element("button", { type: "button" }, label);
    node.onclick = () => choose(amount);
    return node;
  }
  // A pot-sized raise is a call, and then as much again as the pot holds after that call.
  const ofPot = (share) => bet + chip * Math.round((share * (pot + toCall)) / chip);
  const inBetween = [["½ pot", ofPot(0.5)], ["Pot", ofPot(1)]].filter(
    ([, amount]) => least < amount && amount < most,
  );
  const presets = [["Min", least], ...inBetween, [most === allIn ? "All in" : "Max", most]];
  byId("presets").replaceChildren(...presets.map(preset));
  for (const input of [slider, box]) Object.assign(input, { min: least, max: most, step: chip });
  box.onfocus = () => box.select();
  slider.oninput = () => choose(slider.value);
  box.oninput = () => {
    slider.value = box.value || least;
    onChange();
  };
  choose(least);
}
