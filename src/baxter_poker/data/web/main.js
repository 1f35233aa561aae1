// Hands what the server sends to each part of the page.

import { showCoach } from "./coach.js";
import { follow } from "./connection.js";
import { showControls } from "./controls.js";
import { byId, showText } from "./dom.js";
import { showLog } from "./log.js";
import { showReasons } from "./reasons.js";
import { showResult } from "./result.js";
import { watchScene } from "./scene.js";
import { showSpeed } from "./speed.js";
import { showStatus } from "./status.js";
import { showStudy } from "./study.js";
import { showTable } from "./table.js";

const SILENCE_MS = 8000; // four of the server's heartbeats

let table = null;

/** `link` is "open", "closed" or "lost". */
function showDock(link) {
  const live = link === "open" ? table : null;
  document.body.classList.toggle("offline", !live);
  showStatus(table, link);
  showControls(showStudy(live));
  showSpeed(live?.setting.speed ?? null);
  if (table) showCoach(table.coaching, isGameOver(table.state), Boolean(live));
}

const isGameOver = ({ over, baxter, person }) => over || !baxter.stack || !person.stack;

function onTable(data) {
  table = JSON.parse(data);
  showTable(table);
  showText("scene-caption", `Live from the ${table.hole ? "simulator" : "camera"}`);
  showLog(table.state.log);
  showResult(table);
  showReasons(table.state.explanations, table.review);
  showDock("open");
}

const onLcd = (picture) => Object.assign(byId("lcd"), { src: picture, hidden: false });

follow({ table: onTable, lcd: onLcd }, (farewell) => showDock(farewell ? "closed" : "lost"), SILENCE_MS);
watchScene();
