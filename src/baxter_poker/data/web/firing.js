// Steps through the firing of the net that made one of Baxter's decisions.

import { byId, element } from "./dom.js";
import { markNet, showNet } from "./net.js";

const STEP_MS = 1400;

const dialog = byId("firing");
const scrubber = byId("scrubber");
let replay = null;
let position = 0; // how many steps have fired
let player = null;

export function openFiring(title, chosen, drawing) {
  replay = chosen;
  byId("firing-title").textContent = title;
  scrubber.max = replay.steps.length;
  dialog.showModal();
  showNet(drawing);
  goTo(0);
}

function tokensAfter(steps) {
  return new Map([...replay.start, ...replay.steps.slice(0, steps).flatMap((step) => step.tokens)]);
}

function goTo(wanted) {
  position = Math.max(0, Math.min(wanted, replay.steps.length));
  const step = replay.steps[position - 1];
  const before = step ? tokensAfter(position - 1) : new Map();
  const changed = step?.tokens ?? replay.start;
  const changes = changed.map(([place, count]) => [place, count - (before.get(place) ?? 0)]);
  const notes = changed.map(([place, count]) => note(place, step && (before.get(place) ?? 0), count));
  describe(step, notes);
  markNet(tokensAfter(position), new Map(step ? changes : []), step?.transition);
  scrubber.value = position;
}

function note(place, before, count) {
  const meaning = Object.hasOwn(replay.meanings, place) ? ` (${replay.meanings[place]})` : "";
  return `${place} ${before === undefined ? "" : `${before} → `}${count}${meaning}`;
}

function describe(step, notes) {
  const fires = step && `${step.transition} fires${step.times > 1 ? ` ${step.times} times` : ""}`;
  const where = step
    ? [`Step ${position} of ${replay.steps.length}`, step.module, step.label && fires, `time ${step.time}`]
    : [`${replay.steps.length} steps`, replay.name];
  const what = step ? step.label || fires : "What the net is told, in tokens";
  const points = step?.points != null && ` The score is now ${step.points}.`;
  byId("step").replaceChildren(
    element("small", {}, where.filter(Boolean).join(" · ")),
    element("p", {}, element("strong", {}, what), points),
    element("ul", {}, ...notes.map((text) => element("li", {}, text))),
  );
}

function play() {
  function advance() {
    goTo(position + 1);
    if (position === replay.steps.length) pause();
  }
  if (position === replay.steps.length) position = 0;
  byId("play-steps").textContent = "Pause";
  player = setInterval(advance, STEP_MS);
  advance();
}

function pause() {
  clearInterval(player);
  player = null;
  byId("play-steps").textContent = "Play";
}

function stepTo(wanted) {
  pause();
  goTo(wanted);
}

byId("step-back").onclick = () => stepTo(position - 1);
byId("step-on").onclick = () => stepTo(position + 1);
byId("play-steps").onclick = () => (player ? pause() : play());
byId("close-firing").onclick = () => dialog.close();
scrubber.oninput = () => stepTo(scrubber.valueAsNumber);
dialog.onclose = pause;
dialog.onkeydown = (event) => {
  const keys = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: Infinity };
  if (!(event.key in keys) || event.altKey || event.target === byId("net")) return;
  event.preventDefault();
  stepTo(keys[event.key]);
};
