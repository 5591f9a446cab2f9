// Every page: follows the server, and wires up whatever the page happens to hold.
import { announce, isSpokenTo, settings } from "./announcer.js";
import { stayAwake } from "./awake.js";
import { follow, go } from "./connection.js";
import { callListener } from "../host/cover.js";
import { restoreDrafts } from "../seat/drafts.js";
import { dropStaleSecrets } from "../seat/earphones.js";
import { keepFocus, focusFirst } from "./focus.js";
import "./forms.js";
import { showPulse } from "../live/gauges.js";
import "../seat/handing_in.js";
import { dropStaleReadings } from "../seat/helper.js";
import { typeIntoField } from "./keys.js";
import { morph } from "./morph.js";
import "../seat/peek.js";
import { dropStaleQuestion } from "../seat/private_question.js";
import "../microphones/seat_microphone.js";
import "../setup/form_preview.js";
import "../microphones/table_microphone.js";
import "../host/talk.js";
import { narrate } from "./voice.js";
import { fitWall } from "../live/wall.js";

const RETRY_MILLISECONDS = 1500;
// A screen reader ignores the live region until it has announced a new page.
const PAGE_ANNOUNCED_MILLISECONDS = 1500;
let news;

function update(message) {
  if ("go" in message) return go(message.go);
  if ("html" in message) {
    keepFocus(() => morph(document.getElementById("page"), message.html));
    restoreDrafts();
    dropStaleQuestion();
    dropStaleSecrets();
    dropStaleReadings();
    callListener();
    fitWall();
    typeIntoField();
  }
  for (const [id, html] of Object.entries(message.parts ?? {})) {
    keepFocus(() => morph(document.getElementById(id), html));
  }
  if ("title" in message) document.title = message.title;
  if ("lines" in message) narrate(message.lines, message.from);
  if ("news" in message) {
    // The first is on the page already, which is enough for whoever reads the screen.
    const isUnread = news !== undefined || isSpokenTo();
    const first = news === undefined && settings().mode === "reader" && message.news;
    if (first) setTimeout(() => news === first && announce(first), PAGE_ANNOUNCED_MILLISECONDS);
    if (isUnread && message.news && message.news !== news) announce(message.news);
    news = message.news;
  }
  if ("html" in message || "parts" in message) stayAwake();
  showPulse(message);
}

restoreDrafts();
focusFirst();
callListener();
if ("follows" in document.body.dataset) follow(update);
// A page that says that its game is closed comes back when its link works again.
setInterval(async () => {
  const reply = document.querySelector("[data-waits]") && (await fetch(location.href).catch(() => null));
  if (reply?.ok) go("");
}, RETRY_MILLISECONDS);
// A page that comes back from the browser's own cache may hold an old secret.
addEventListener("pageshow", (event) => event.persisted && location.reload());
