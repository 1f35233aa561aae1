// A study's consent form, texts and questions. Each is a prompt, and its answer is a choice's name.

import { send } from "./connection.js";
import { byId, capitalised, element, whenChanged } from "./dom.js";

const MOST_LETTERS = 1000;
const DOUBLE_CLICK_MS = 600;
const LABELS = { agree: "I agree", decline: "I do not agree", continue: "Continue" };
const FIELDS = { consent: () => null, info: () => null, scale: options, choice: options, text: box };

const panel = element("form", { id: "study", class: "panel", "aria-labelledby": "study-text" });
document.querySelector(".notes").prepend(Object.assign(panel, { hidden: true }));
let shownAt = 0;

/** Gives the table for the game's own controls: none, while a form is open. */
export function showStudy(table) {
  const state = table?.state;
  if (table?.setting.hides_the_scene) byId("scene").hidden = true;
  const asked = state && state.prompt.kind in FIELDS;
  // A blind game is the only one that names no policy.
  if (state) document.body.classList.toggle("study", state.big_blind > 0 && !state.policy);
  // An answered form stays until there is something else to do, or the table would flash by.
  panel.inert = !panel.hidden && Boolean(state) && isIdle(table);
  if (panel.inert) return null;
  if (asked) showForm(state.prompt);
  panel.hidden = !asked; // and not emptied, so that a lost connection loses no typing
  document.body.classList.toggle("form", !panel.hidden);
  document.body.classList.toggle("form-alone", !panel.hidden && !aboutAHand(state));
  return asked ? null : table;
}

const isIdle = ({ state, setting }) => !(state.prompt.number || state.chore.number || state.over || setting.stop);
const aboutAHand = ({ result, prompt }) => result && prompt.kind !== "info";

const showForm = whenChanged((prompt) => {
  const paragraphs = prompt.text.split(/\n\s*\n/).map((words) => element("p", {}, words));
  const text = element("div", { id: "study-text", tabindex: "-1" }, ...paragraphs);
  const field = FIELDS[prompt.kind](prompt.choices.filter(({ name }) => name), prompt.kind);
  const buttons = prompt.choices
    .filter(({ name }) => !field || !name)
    .map(({ name }) => element("button", { value: name, formnovalidate: "" }, LABELS[name] ?? "Skip"));
  if (field) buttons.unshift(element("button", { id: "study-next" }, "Next"));
  const refusal = element("p", { class: "alarm", role: "alert", hidden: "" });
  const parts = [text, ...(field ?? []), refusal, element("div", { class: "buttons" }, ...buttons)];
  panel.replaceChildren(...parts.filter(Boolean));
  panel.onsubmit = async (event) => {
    event.preventDefault();
    if (event.timeStamp < shownAt + DOUBLE_CLICK_MS) return; // it was meant for the last screen
    const button = event.submitter;
    const choice = button.id === "study-next" ? panel.elements.answer.value : button.value;
    const reason = await send({ prompt: prompt.number, choice });
    Object.assign(refusal, { textContent: capitalised(reason), hidden: !reason });
  };
  shownAt = performance.now();
  requestAnimationFrame(() => {
    text.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  });
});

/** A scale with words only at its ends is a row of numbers. Any other is a list. */
function options(choices, kind) {
  const inARow = kind === "scale" && choices.slice(1, -1).every(({ name, least }) => name === `${least}`);
  const option = ({ name, least }) => {
    const label = inARow && name !== `${least}` ? `${least}: ${name}` : name;
    const radio = { type: "radio", name: "answer", value: name, required: "", "aria-label": label };
    return element("label", {}, element("input", radio), inARow ? `${least}` : name);
  };
  const group = { class: inARow ? "scale" : "choice", role: "radiogroup", "aria-labelledby": "study-text" };
  const ends = [choices[0], choices.at(-1)].map(({ name }) => element("span", {}, name));
  return [
    element("div", group, ...choices.map(option)),
    inARow && element("p", { class: "ends", "aria-hidden": "true" }, ...ends),
  ];
}

function box() {
  const size = { rows: 4, maxlength: MOST_LETTERS, required: "" };
  return [element("textarea", { name: "answer", "aria-labelledby": "study-text", ...size })];
}
