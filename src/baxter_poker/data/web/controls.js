// A button and a key for each answer that the open prompt takes.

import { send } from "./connection.js";
import { byId, capitalised, element, whenChanged } from "./dom.js";
import { chosenLevel, offerLevels } from "./levels.js";
import { chosenAmount, offerSizes } from "./sizing.js";

// The next prompt may come at once, and must not catch the second half of a double click.
const DOUBLE_CLICK_MS = 600;

const CHOICES = {
  fold: { label: "Fold", keys: "F" },
  check: { label: "Check", keys: "C" },
  call: { label: "Call", keys: "C" },
  bet: { label: "Bet", keys: "B R" },
  raise: { label: "Raise to", keys: "R B" },
  deal: { label: "Deal", keys: "D" },
  done: { label: "Done", keys: "D" },
  retry: { label: "Try again", keys: "T" },
  continue: { label: "Go on anyway", keys: "G" },
  void: { label: "Void the hand", keys: "V" },
};

let answering = false;

/** With no state, as when the connection is lost, nothing is offered. */
export function showControls(state) {
  const asked = state?.prompt.number > 0;
  showPrompt(asked ? state.prompt : null, asked && { pot: state.pot, bet: state.baxter.bet });
  offerLevels(state?.prompt.kind === "deal" ? state.levels : [], state?.level);
}

const showPrompt = whenChanged((prompt, facing) => {
  const choices = prompt?.choices ?? [];
  const sized = choices.find(({ least, most }) => most > least);
  const toCall = choices.find(({ name }) => name === "call")?.least ?? 0;
  const buttons = choices.map((choice) => button(prompt, choice, choice === sized));
  byId("choices").replaceChildren(...buttons);
  offerSizes(sized, { ...facing, toCall });
  setAnswering(answering);
  showRefusal("");
});

function button(prompt, { name, least }, sized) {
  const { label, keys } = CHOICES[name] ?? { label: capitalised(name), keys: "" };
  const node = element(
    "button",
    { type: "button", "data-choice": name, "aria-keyshortcuts": keys },
    label,
    least > 0 && " ",
    least > 0 && element("span", sized ? { id: "sized" } : {}, `${least}`),
    keys && element("kbd", { "aria-hidden": "true" }, keys[0]),
  );
  node.onclick = () => {
    const amount = sized ? chosenAmount() : least;
    answer({ prompt: prompt.number, choice: name, amount, level: chosenLevel() });
  };
  return node;
}

async function answer(reply) {
  if (!Number.isSafeInteger(reply.amount)) {
    showRefusal("that is not a whole number of chips; type one, or use the slider");
    return;
  }
  setAnswering(true);
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  showRefusal(await send(reply));
  await pause;
  setAnswering(false);
}

function setAnswering(value) {
  answering = value;
  for (const node of byId("choices").children) node.disabled = answering;
}

function showRefusal(reason) {
  Object.assign(byId("refusal"), { textContent: capitalised(reason), hidden: !reason });
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const key = event.key === "Enter" && event.target === byId("amount") ? "R" : event.key;
  const hasKey = (node) =>
    node.getAttribute("aria-keyshortcuts").split(" ").includes(key.toUpperCase());
  const chosen = [...byId("choices").children].find(hasKey);
  if (chosen) event.preventDefault();
  chosen?.click();
});
