// The live view. Asking for a frame is what makes the simulator render, so a hidden tab does not.

import { byId } from "./dom.js";

const IDLE_MS = 1000;
const TIMEOUT_MS = 8000;

const idle = () => new Promise((resolve) => setTimeout(resolve, IDLE_MS));

export async function watchScene() {
  let shown = 0;
  for (;;) {
    if (document.hidden) await idle();
    else shown = (await showFrameAfter(shown).catch(idle)) ?? 0;
  }
}

/** Resolves to the number of the frame on show. The server holds the request until it has news. */
async function showFrameAfter(shown) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`scene.jpg?after=${shown}`, { signal });
  if (response.status === 204) return shown;
  const frame = await createImageBitmap(await response.blob());
  const canvas = byId("scene").querySelector("canvas");
  Object.assign(canvas, { width: frame.width, height: frame.height });
  canvas.getContext("2d").drawImage(frame, 0, 0);
  frame.close();
  byId("scene").hidden = false;
  return Number(response.headers.get("Frame"));
}
