// One headline that always says what is going on, and who is being waited for.

import { cardName } from "./cards.js";
import { byId, capitalised, sentence, showText, whenChanged } from "./dom.js";
import { explain } from "./result.js";
import { ownChair, seatsOf, titleOf } from "./seats.js";

const ASKING = { action: "Your turn", chore: "Over to you" };
const LOST = "Trying again. If the game has stopped, start it again in the terminal.";

// What Baxter says of a chore is meant for the hands at the table, which here are simulated.
const DONE_FOR_YOU = {
  deal: () => "Shuffling and dealing",
  shuffle: () => "Shuffling",
  board: ({ amount }) => (amount > 1 ? "Dealing the flop" : "Dealing the next card"),
  bet: ({ amount }) => `Putting in your ${amount}`,
  gather: () => "Pushing the bets into the pot",
  show: () => "Showing your cards",
  muck: () => "Putting your cards in the muck",
  pay: () => "Paying the pot",
  take_share: ({ amount }) => `Taking your ${amount}`,
  restore: () => "Laying out the stacks",
  take_cards: () => "Picking up your cards",
  take_chips: () => "Taking your chips",
};

export function showStatus(table, link) {
  const live = link === "open" && !table.state.over;
  const hold = live ? table.setting.stop || table.state.notice : "";
  show(...describe(table, link, hold));
  showText("hold", hold);
  showText("spoken", live && table.state.prompt.kind === "action" ? summary(table) : "");
}

/** The tone (a style), the headline and the line under it. */
function describe(table, link, hold) {
  if (table?.state.over) {
    const { state, showdown } = table;
    const parts = [state.result, showdown && explain(table), state.activity];
    return ["over", "The game is over", parts.filter(Boolean).map(sentence).join(" ")];
  }
  if (link === "closed") return ["over", "The game has been closed", "Thank you for playing."];
  if (link === "lost") return ["trouble", "Connection lost", LOST];
  if (table.state.prompt.number) return question(table);
  if (hold) return ["trouble", "Baxter is held up", ""];
  const { asked, result } = table.state;
  if (asked && asked !== table.seat) {
    const who = titleOf(table, asked);
    return ["busy", result || (table.state.turn ? `${who}'s turn` : `Waiting for ${who}`), result && `Waiting for ${who}`];
  }
  if (ownChair(table)?.taken === false && (result || !table.state.street)) return ["over", "This seat is empty", "Join to be dealt the next hand."];
  // A card that is wanted before the camera is asked for with no button to press.
  const { activity, chore, turn } = table.state;
  if (table.hole === null && !chore.number && !turn && /\bPlease\b/.test(activity)) return ["asking", ASKING.chore, activity];
  return ["busy", ...work(table)];
}

function question(table) {
  const { state, hole, showdown } = table;
  const { prompt, result, activity } = state;
  if (prompt.kind === "help") return ["trouble", "Baxter needs your help", prompt.text];
  if (prompt.kind === "deal") {
    if (!result) return ["asking", prompt.text, state.street ? "" : (state.log.at(-1) ?? "")];
    return ["asking", result, showdown ? `${explain(table)} ${prompt.text}` : prompt.text];
  }
  // At a real table, Baxter may have something to say about the chips that it sees.
  const remark = hole === null && activity && !activity.includes(prompt.text);
  return ["asking", result || ASKING[prompt.kind] || "Your turn", remark ? activity : prompt.text];
}

function work({ state, hole }) {
  const { chore, result, turn, activity } = state;
  if (chore.number && hole !== null) {
    const doing = DONE_FOR_YOU[chore.kind]?.(chore) ?? "Helping Baxter with its cards and chips";
    return [result || doing, result ? doing : "The simulator does this for you."];
  }
  // The question has been answered, or is on its way, and the activity still repeats it.
  if (chore.number || (turn && turn !== "baxter") || activity.endsWith("?")) return [result || "One moment", ""];
  if (result) return [result, activity];
  if (turn === "baxter") return ["Baxter's turn", activity];
  return [state.street ? "Baxter is at work" : "Getting ready", activity];
}

/** What a sighted person takes in from the felt. */
function summary(table) {
  const { state, hole } = table;
  const rivals = seatsOf(table).filter(({ name, dealt_in }) => dealt_in && name !== table.seat);
  const theirs = rivals.map((one) => `${one.title} ${one.state.stack}`).join(", ");
  const list = (what, cards) => cards?.length && `${what} ${cards.map(cardName).join(", ")}.`;
  const chips = `The pot is ${state.pot}. You have ${state.person.stack}, and ${theirs}.`;
  return [list("You hold", hole), list("The board is", state.board), chips].filter(Boolean).join(" ");
}

const show = whenChanged((tone, headline, detail) => {
  byId("dock").dataset.tone = tone;
  byId("headline").textContent = capitalised(headline);
  byId("detail").textContent = detail === headline ? "" : capitalised(detail.trim());
  // A hand is slow, so the person may well be in another tab when their turn comes.
  document.title = tone === "busy" ? "Baxter Poker" : `${capitalised(headline)} · Baxter Poker`;
});
