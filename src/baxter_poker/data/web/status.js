// One headline that always says what is going on, and who is being waited for.

import { byId, capitalised, whenChanged } from "./dom.js";

const ASKING = { action: "Your turn", deal: "Ready for a hand?", chore: "Over to you" };
const LOST = "Trying again. If the game has stopped, start it again in the terminal.";

export function showStatus(state, connected, simulated) {
  show(...describe(state, connected, simulated));
}

/** The tone (a style), the headline and the line under it. */
function describe(state, connected, simulated) {
  if (state?.over) {
    return ["over", "The game is over", [state.result, state.activity].map(sentence).join(" ")];
  }
  if (!connected) return ["trouble", "Connection lost", LOST];
  const { prompt, chore, result, turn, activity } = state;
  if (state.notice) return ["trouble", "One moment", state.notice];
  if (prompt.kind === "help") return ["trouble", "Baxter needs your help", prompt.text];
  if (prompt.number) return ["asking", result || ASKING[prompt.kind] || "Your turn", prompt.text];
  if (chore.number && simulated) {
    return ["busy", result || "One moment", `“${sentence(activity)}” The simulator does that for you.`];
  }
  if (result) return ["busy", result, activity];
  if (turn === "baxter") return ["busy", "Baxter's turn", activity];
  return ["busy", state.hand ? "Baxter is at work" : "Getting ready", activity];
}

const sentence = (text) => capitalised(text).replace(/[^.!?…]$/, "$&.");

const show = whenChanged((tone, headline, detail) => {
  byId("dock").dataset.tone = tone;
  byId("headline").textContent = capitalised(headline);
  byId("detail").textContent = detail === headline ? "" : capitalised(detail.trim());
  // A hand is slow, so the person may well be in another tab when their turn comes.
  document.title = tone === "busy" ? "Baxter Poker" : `${capitalised(headline)} · Baxter Poker`;
});
