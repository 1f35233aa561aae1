// The operator's page: polls the game's health, and sends orders.

import { byId, capitalised, element, whenChanged } from "./dom.js";

const POLL_MS = 400;
const PATIENCE_MS = 3000;
const LOW_DISK_MEGABYTES = 200;
const ROWS = { baxter_cards: "Baxter", board: "Board", person_showdown: "Person" };

const ask = (path, options) => fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });

async function order(fields) {
  const body = JSON.stringify(fields);
  const headers = { "Content-Type": "application/json" };
  const response = await ask("order", { method: "POST", headers, body }).catch(() => null);
  if (!response) showRemark("The order did not reach the game. If in doubt, press the E-stop.");
  else if (!response.ok) showRemark(await response.text());
  else if (!["pause", "resume"].includes(fields.kind)) showRemark("Sent. The game obeys when the arms next rest.");
}

const showRemark = (text) => (byId("remark").textContent = capitalised(text));
const showGamesRemark = whenChanged(showRemark);

function spotName(spot) {
  const [row, index] = spot.split(".");
  return `${ROWS[row]} ${Number(index) + 1}`;
}

const showCards = whenChanged((cards) => {
  const spots = Object.keys(cards);
  const lines = Object.entries(ROWS).map(([row, name]) => {
    const read = spots.filter((spot) => spot.startsWith(row)).map((spot) => cards[spot]);
    return `${name}: ${read.join(" ") || "none yet"}`;
  });
  byId("cards").textContent = lines.join("\n");
  const list = byId("correct").spot;
  const chosen = list.value;
  list.replaceChildren(...spots.map((spot) => element("option", { value: spot }, spotName(spot))));
  if (spots.includes(chosen)) list.value = chosen;
});

const showHealth = whenChanged((nodes, free) => {
  const rows = Object.entries(nodes).map(([node, up]) => [up, `${node} node: ${up ? "alive" : "DOWN"}`]);
  if (free !== null) rows.push([free > LOW_DISK_MEGABYTES, `${free.toLocaleString()} MB free for the log`]);
  byId("health").replaceChildren(...rows.map(([ok, text]) => element("li", { class: ok ? "" : "bad" }, text)));
});

function showArms(motion, headline, detail) {
  byId("arms").dataset.motion = motion;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("resume").disabled = motion !== "stopped";
}

function show(status) {
  const { hand, pot, stacks } = status;
  showArms(status.motion, status.notice || "Arms at rest", status.activity);
  byId("facts").textContent = `Hand ${hand} · Baxter ${stacks.baxter} · pot ${pot} · person ${stacks.person}`;
  showCards(status.cards);
  showGamesRemark(status.remark);
  showHealth(status.nodes, status.free_megabytes);
}

async function showCamera(side) {
  const response = await ask(`camera/${side}.jpg`);
  if (response.status !== 200) return;
  const picture = await createImageBitmap(await response.blob());
  Object.assign(byId(side), { width: picture.width, height: picture.height });
  byId(side).getContext("bitmaprenderer").transferFromImageBitmap(picture);
}

async function poll() {
  try {
    show(await (await ask("status")).json());
    if (byId("cameras").open) await Promise.all(["left", "right"].map(showCamera));
  } catch {
    showArms("unknown", "Connection lost", "Pause may not work. Use the E-stop if the arms must stop.");
  }
  setTimeout(poll, POLL_MS);
}

function onSubmit(id, fields) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    order({ kind: id, ...fields(event.target) });
  });
}

byId("pause").onclick = () => order({ kind: "pause" });
byId("resume").onclick = () => order({ kind: "resume" });
document.addEventListener("keydown", ({ key }) => key === "Escape" && order({ kind: "pause" }));
onSubmit("void", () => ({}));
onSubmit("correct", (form) => ({ spot: form.spot.value, card: form.card.value }));
onSubmit("stacks", (form) => ({ baxter: Number(form.baxter.value), person: Number(form.person.value) }));
poll();
