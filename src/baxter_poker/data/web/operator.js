// The operator's page: the game's health, and orders with what came of each.

import { withCards } from "./cards.js";
import { follow, post } from "./connection.js";
import { byId, capitalised, element, sentence, showText, whenChanged } from "./dom.js";

const CAMERA_MS = 500;
const PATIENCE_MS = 3000;
const LOW_DISK_MEGABYTES = 200;
const FORMS = { pause: "arms", resume: "arms", correct: "correct", void: "hand", stacks: "hand", next_visitor: "hand", join: "seats", leave: "seats", end: "session", erase: "session" };
const OUTCOMES = { waiting: "Waiting", done: "Done:", refused: "Refused:" };

let latest = null;
const stale = new Set(); // orders whose answers have left their forms, and stay only in the list

async function order(fields) {
  const answer = `${FORMS[fields.kind]}-answer`;
  dismiss(FORMS[fields.kind]);
  const refusal = await post("order", fields, PATIENCE_MS);
  const advice = fields.kind === "pause" ? " If the arms must stop, press the E-stop." : "";
  if (refusal) showAnswer(answer, "refused", sentence(refusal) + advice);
}

function showAnswer(id, outcome, text) {
  byId(id).dataset.outcome = outcome;
  showText(id, text);
}

const verdict = ({ outcome, reason }) => `${OUTCOMES[outcome]} ${reason}`;
const newest = (form) => latest?.orders.find(({ kind }) => FORMS[kind] === form);

function dismiss(form) {
  if (newest(form)?.outcome === "waiting") return;
  stale.add(newest(form)?.id);
  showText(`${form}-answer`, "");
}

const showOrders = whenChanged((orders) => {
  const row = (one) =>
    element(
      "li",
      { "data-outcome": one.outcome },
      element("p", {}, element("strong", {}, capitalised(one.name)), " ", element("code", {}, `#${one.id}`)),
      element("p", { class: "verdict" }, verdict(one)),
    );
  byId("orders").replaceChildren(...orders.map(row));
  for (const form of new Set(Object.values(FORMS))) {
    const one = newest(form);
    if (one && !stale.has(one.id)) showAnswer(`${form}-answer`, one.outcome, `#${one.id} ${verdict(one)}`);
  }
});

const showCards = whenChanged((cards, names, people) => {
  const spots = Object.keys(cards);
  const theirs = people.map(([name, title]) => [`${name}_showdown`, title]);
  const rows = [["baxter_cards", "Baxter"], ["board", "Board"], ...theirs].flatMap(([row, name]) => {
    const read = spots.filter((spot) => spot.startsWith(row)).map((spot) => cards[spot]);
    return [element("dt", {}, name), element("dd", {}, ...withCards(read.join(" ") || "none yet"))];
  });
  byId("cards").replaceChildren(...rows);
  const list = byId("correct").spot;
  const chosen = list.value;
  list.replaceChildren(...spots.map((spot) => element("option", { value: spot }, names[spot])));
  if (spots.includes(chosen)) list.value = chosen;
});

const showChairs = whenChanged((chairs) => {
  const open = [...byId("chairs").children].map((node) => node.open);
  byId("seats").hidden = chairs.length === 0;
  byId("chairs").replaceChildren(...chairs.map((one, index) => Object.assign(chair(one), { open: open[index] })));
});

function chair({ name, title, taken, link }) {
  const button = (label, onclick) => Object.assign(element("button", { type: "button" }, label), { onclick });
  async function renew() {
    const refusal = await post(`link/${name}`, {}, PATIENCE_MS);
    showAnswer("seats-answer", refusal ? "refused" : "done", sentence(refusal || `${title}'s old link shows nothing more`));
  }
  return element(
    "details",
    { name: "chair", "data-seat": name },
    element("summary", {}, taken ? title : `${title}: empty`),
    element("img", { src: `link/${name}.png?${encodeURIComponent(link)}`, alt: `${title}'s link as a QR code`, loading: "lazy" }),
    element("p", {}, element("code", {}, link)),
    element("div", { class: "side-by-side" }, button(taken ? "Leave" : "Join", () => order({ kind: taken ? "leave" : "join", seat: name })), button("New link", renew)),
  );
}

const showStackFields = whenChanged((people) => {
  const field = ([name, title]) => element("label", {}, `${title} `, element("input", { name, type: "number", required: "" }));
  const button = byId("stacks").querySelector("button");
  byId("stacks").replaceChildren(...[["baxter", "Baxter"], ...people].map(field), button);
});

const showHealth = whenChanged((nodes, free) => {
  const rows = Object.entries(nodes).map(([node, up]) => [up, `${node} node: ${up ? "alive" : "DOWN"}`]);
  if (free !== null) rows.push([free > LOW_DISK_MEGABYTES, `${free.toLocaleString()} MB free for the log`]);
  byId("health").replaceChildren(...rows.map(([ok, text]) => element("li", { class: ok ? "" : "bad" }, text)));
});

function showProgress({ participant, stage, hands_played, hands_in_all }) {
  byId("session").hidden = !participant;
  if (!participant) return;
  byId("next_visitor").hidden = true;
  showText("stage", `${participant} · ${stage} · ${hands_played} of ${hands_in_all} hands played`);
  Object.assign(byId("hands-played"), { max: hands_in_all, value: hands_played });
}

function showArms(motion, headline, detail, nextStep = "") {
  byId("arms").dataset.motion = motion;
  showText("headline", headline);
  showText("detail", detail);
  showText("next-step", sentence(nextStep));
  byId("resume").disabled = motion !== "stopped";
}

function show(status) {
  const before = latest;
  latest = status;
  const { hand, pot, stacks, motion, has_robot } = status;
  // An answer belongs to the moment that it was given in.
  if (!before) status.orders.filter(({ outcome }) => outcome !== "waiting").forEach(({ id }) => stale.add(id));
  if (before && hand !== before.hand) ["correct", "hand"].forEach(dismiss);
  if (before && status.next_step !== before.next_step && status.orders[0]?.id === before.orders[0]?.id) dismiss("arms");
  if (status.over && !status.next_step) showArms("over", "The game is over", status.activity);
  else showArms(motion, status.notice || (has_robot ? "Arms at rest" : "Playing, with no robot"), status.activity, status.next_step);
  byId("cameras").hidden = !has_robot;
  const people = status.chairs.length ? status.chairs.map(({ name, title }) => [name, title]) : [["person", "Person"]];
  showChairs(status.chairs);
  showStackFields(people);
  for (const input of byId("stacks").querySelectorAll("input")) input.min = input.step = status.chip;
  const theirs = people.map(([name, title]) => (people.length > 1 ? `${title} has ` : "person ") + stacks[name]);
  byId("facts").textContent = [`Hand ${hand}`, `Baxter ${stacks.baxter}`, `pot ${pot}`, ...theirs].join(" · ");
  showCards(status.cards, status.spot_names, people);
  showProgress(status.study);
  showOrders(status.orders);
  showHealth(status.nodes, status.free_megabytes);
  allowOrders(!status.over, true);
}

function allowOrders(toTheGame, toTheArms) {
  for (const node of document.querySelectorAll("form button")) node.disabled = !toTheGame;
  byId("pause").disabled = !toTheArms;
}

function onLost(farewell) {
  const ended = farewell || latest?.over;
  if (latest?.over) showArms("over", "The game is over", latest.activity);
  else if (farewell) showArms("over", "The game has been closed", "Start another in the terminal. It will have a new link.");
  else showArms("unknown", "Connection lost", latest?.has_robot === false ? "Trying again." : "Pause may not work. Use the E-stop if the arms must stop.");
  allowOrders(false, !ended);
}

async function showCamera(side) {
  const response = await fetch(`camera/${side}.jpg`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status !== 200) return;
  const picture = await createImageBitmap(await response.blob());
  Object.assign(byId(side), { width: picture.width, height: picture.height });
  byId(side).getContext("bitmaprenderer").transferFromImageBitmap(picture);
}

async function watchCameras() {
  if (byId("cameras").open && !document.hidden) await Promise.allSettled(["left", "right"].map(showCamera));
  setTimeout(watchCameras, CAMERA_MS);
}

function onSubmit(id, fields = () => ({})) {
  byId(id).addEventListener("input", () => dismiss(FORMS[id]));
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    order({ kind: id, ...fields(event.target) });
  });
}

byId("pause").onclick = () => order({ kind: "pause" });
byId("resume").onclick = () => order({ kind: "resume" });
document.addEventListener("keydown", ({ key, repeat }) => {
  if (key === "Escape" && !repeat) byId("pause").click();
});
onSubmit("void");
onSubmit("next_visitor");
onSubmit("end");
onSubmit("erase");
onSubmit("correct", (form) => ({ spot: form.spot.value, card: form.card.value }));
onSubmit("stacks", (form) => {
  const [baxter, person, ...others] = [...form.querySelectorAll("input")].map(({ value }) => Number(value));
  return { baxter, person, others };
});
follow({ status: (data) => show(JSON.parse(data)) }, onLost, PATIENCE_MS);
watchCameras();
