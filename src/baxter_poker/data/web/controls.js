// A button and a key for each answer that the open prompt takes.

import { post, send } from "./connection.js";
import { byId, capitalised, element, showText, whenChanged } from "./dom.js";
import { chosenLevel, forgetLevel, offerLevels } from "./levels.js";
import { ownChair, seatsOf } from "./seats.js";
import { amountFault, chosenAmount, offerSizes } from "./sizing.js";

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

/** With no table, as when the connection is lost, nothing is offered. */
export function showControls(table) {
  const { state, setting } = table ?? {};
  const prompt = state?.prompt.number ? state.prompt : null;
  const betweenHands = prompt?.kind === "deal";
  showPrompt(prompt, prompt && stakes(table));
  offerLevels(betweenHands ? state.levels : [], state?.level, prompt?.number);
  byId("next-visitor").hidden = !(betweenHands && setting.takes_visitors && state.street);
  offerSeat(table);
}

/** An empty seat can be taken at any time. One is left between hands, by any but the last person. */
function offerSeat(table) {
  const chair = table && !table.state.over && ownChair(table);
  const hasCompany = chair && table.state.chairs.some((other) => other.taken && other !== chair);
  const move = chair && (chair.taken ? table.state.prompt.kind === "deal" && hasCompany && "leave" : "join");
  Object.assign(byId("sit"), { hidden: !move, value: move, textContent: move ? `${capitalised(move)} the game` : "" });
}

function stakes(table) {
  const { pot, person, prompt, result } = table.state;
  const seats = seatsOf(table);
  const toCall = prompt.choices.find(({ name }) => name === "call")?.least ?? 0;
  const broke = prompt.kind === "deal" && result && seats.some(({ taken, state }) => taken && !state.stack);
  const bet = Math.max(...seats.map(({ state }) => state.bet));
  return { pot, bet, toCall, stack: person.stack, allIn: person.stack + person.bet, chip: table.setting.chip, broke };
}

const showPrompt = whenChanged((prompt, stakes) => {
  const choices = prompt?.choices ?? [];
  const sized = choices.find(({ least, most }) => most > least);
  const buttons = choices.map((choice) => button(prompt, choice, choice === sized, stakes));
  byId("choices").replaceChildren(...buttons);
  offerSizes(sized, stakes ?? {}, () => {
    byId("sized").textContent = caption(sized.name, amountFault() ? "…" : chosenAmount(), stakes);
    showRefusal("");
  });
  setAnswering(answering);
  showRefusal("");
});

function caption(name, amount, { stack, allIn, broke }) {
  if (name === "deal" && broke) return "Start again";
  if (amount && amount === (name === "call" ? stack : allIn)) return `All in ${amount}`;
  return [CHOICES[name]?.label ?? capitalised(name), amount].filter(Boolean).join(" ");
}

function button(prompt, { name, least }, sized, stakes) {
  const keys = CHOICES[name]?.keys ?? "";
  const node = element(
    "button",
    { type: "button", "data-choice": name, "aria-keyshortcuts": keys },
    element("span", sized ? { id: "sized" } : {}, caption(name, least, stakes)),
    keys && element("kbd", { "aria-hidden": "true" }, keys[0]),
  );
  node.onclick = () => {
    if (sized && amountFault()) return showRefusal(amountFault());
    const answer = { prompt: prompt.number, choice: name, amount: sized ? chosenAmount() : least };
    request(() => send({ ...answer, level: chosenLevel() }));
  };
  return node;
}

async function request(make) {
  // The button is about to go, and would take the keyboard's place in the page with it.
  byId("dock").focus({ preventScroll: true });
  setAnswering(true);
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  const refusal = await make();
  if (!refusal) forgetLevel();
  showRefusal(refusal);
  await pause;
  setAnswering(false);
}

function setAnswering(value) {
  answering = value;
  for (const node of [...byId("choices").children, byId("next-visitor"), byId("sit")]) node.disabled = answering;
}

const showRefusal = (reason) => showText("refusal", capitalised(reason));

byId("next-visitor").onclick = () => request(() => post("next-visitor", {}));
byId("sit").onclick = ({ target }) => request(() => post(target.value, {}));

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]") || event.target.matches("select")) return;
  const key = event.key === "Enter" && event.target === byId("amount") ? "R" : event.key;
  const hasKey = (node) =>
    node.getAttribute("aria-keyshortcuts").split(" ").includes(key.toUpperCase());
  const chosen = [...byId("choices").children].find(hasKey);
  if (chosen) event.preventDefault();
  chosen?.click();
});
