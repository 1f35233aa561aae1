// The stream of news from the game, and answers back to it.

const SILENCE_MS = 8000; // four of the server's heartbeats
const RETRY_MS = 1000;

/** Follows the game for as long as the page is open, through lost connections and restarts. */
export function follow({ onTable, onLcd, onLost }) {
  const handlers = { table: (data) => onTable(JSON.parse(data)), lcd: onLcd, heartbeat() {} };
  const tabs = new BroadcastChannel("baxter-poker");
  let stream = null;
  let timer;

  function schedule(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function connect() {
    if (stream) return;
    tabs.postMessage("connecting");
    stream = new EventSource("events");
    stream.onerror = lose;
    schedule(lose, SILENCE_MS);
    for (const [name, handle] of Object.entries(handlers)) {
      stream.addEventListener(name, ({ data }) => {
        schedule(lose, SILENCE_MS);
        handle(data);
      });
    }
  }

  function disconnect() {
    clearTimeout(timer);
    stream?.close();
    stream = null;
  }

  function lose() {
    disconnect();
    onLost();
    schedule(connectIfSeen, RETRY_MS);
  }

  function connectIfSeen() {
    if (!document.hidden) connect();
  }

  // A browser opens only six connections to a server, so forgotten tabs give way to a new one.
  tabs.onmessage = () => document.hidden && disconnect();
  document.addEventListener("visibilitychange", connectIfSeen);
  connect();
}

/** Resolves to the reason for a refusal, or to "" once the answer is taken. */
export async function send(answer) {
  try {
    const response = await fetch("answer", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(answer),
      signal: AbortSignal.timeout(SILENCE_MS),
    });
    return response.ok ? "" : await response.text();
  } catch {
    return "your answer did not reach the game; try again";
  }
}
