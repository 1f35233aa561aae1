// How fast the simulated robot moves.

import { post } from "./connection.js";
import { byId, element, whenChanged } from "./dom.js";

const SPEEDS = [1, 2, 4, 0];

const list = byId("speed").querySelector("select");
const option = (times) => element("option", { value: times }, times ? `${times}×` : "Flat out");

/** `times` is null where nothing is simulated. */
export const showSpeed = whenChanged((times) => {
  byId("speed").hidden = times === null;
  list.replaceChildren(...[...new Set([...SPEEDS, times ?? 1])].map(option));
  list.value = times;
});

list.onchange = () => post("speed", { times: Number(list.value) });
