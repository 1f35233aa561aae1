// Hands what the server sends to each part of the page.

import { follow } from "./connection.js";
import { showControls } from "./controls.js";
import { byId } from "./dom.js";
import { showReasons } from "./reasons.js";
import { watchScene } from "./scene.js";
import { showStatus } from "./status.js";
import { showTable } from "./table.js";

let state = null;
let simulated = false;

function showDock(connected) {
  document.body.classList.toggle("offline", !connected);
  showStatus(state, connected, simulated);
  showControls(connected ? state : null);
}

follow({
  onTable(table) {
    state = table.state;
    simulated = table.hole !== null;
    showTable(state, table.hole);
    showReasons(state.explanations, table.review);
    showDock(true);
  },
  onLcd(picture) {
    Object.assign(byId("lcd"), { src: picture, hidden: false });
  },
  onLost: () => showDock(false),
});
watchScene();
