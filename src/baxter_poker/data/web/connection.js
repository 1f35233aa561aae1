// The stream of news from the game, and requests back to it.

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

/**
 * Follows the game for as long as the page is open, through lost connections and restarts.
 * `handlers` has a function for each kind of event. `onLost` is told whether the server said goodbye.
 */
export function follow(handlers, onLost, silenceMs) {
  const tabs = new BroadcastChannel(location.pathname);
  let stream = null;
  let farewell = false;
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
    schedule(lose, silenceMs);
    for (const name of [...Object.keys(handlers), "heartbeat", "goodbye"]) {
      stream.addEventListener(name, ({ data }) => {
        schedule(lose, silenceMs);
        farewell = name === "goodbye";
        handlers[name]?.(data);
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
    onLost(farewell);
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

/** Resolves to the reason for a refusal, or to "" once the request is taken. */
export async function post(route, record, patienceMs = PATIENCE_MS) {
  try {
    const response = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(record),
      signal: AbortSignal.timeout(patienceMs),
    });
    return response.ok ? "" : await response.text();
  } catch {
    return "that did not reach the game; try again";
  }
}

export const send = (answer) => post("answer", answer);
