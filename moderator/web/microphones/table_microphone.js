// The page of a table's microphone: it sends the room's sound in short pieces, and stays awake.
import { settings, showProblem } from "../frame/announcer.js";
import { stayAwake } from "../frame/awake.js";
import { asBody, joined, openMicrophone, sentence } from "./capture.js";
import { TableSpeaker } from "./table_speaker.js";

const PIECE_SECONDS = 0.08;
// What has waited longer for the network is dropped.
const BACKLOG_SECONDS = 2.5;
const REPLY_MILLISECONDS = 3000;
const WATCH_MILLISECONDS = 1000;
const GIVE_UP_MILLISECONDS = 120000;
const name = String(Math.random()).slice(2);
let microphone, speaker, reachedAt, ended;
let blocks = [];
let isOn = false;
let isOpening = false;
let isSending = false;

function gather(block) {
  blocks.push(block);
  ended = performance.now() / 1000;
  const seconds = (blocks.length * block.length) / microphone.rate;
  if (seconds > BACKLOG_SECONDS) blocks.shift();
  if (seconds >= PIECE_SECONDS && !isSending) send();
}

async function send() {
  const fields = new URLSearchParams({ name, ended, rate: microphone.rate, ...speaker.progress });
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), REPLY_MILLISECONDS);
  const request = { method: "POST", headers: { Accept: "application/json" }, signal: patience.signal };
  isSending = true;
  try {
    const reply = await fetch(`${settings().base}/sound?${fields}`, { ...request, body: asBody(joined(blocks.splice(0))) });
    const result = await reply.json();
    reachedAt = performance.now();
    if (!reply.ok) stop(result.problem);
    else if (isOn) speaker.obey(result);
  } catch {
    // The laptop will have gone on without it, so its voice would be out of date.
    speaker.hush(Infinity);
    speaker.played = speaker.received;
    if (performance.now() - reachedAt > GIVE_UP_MILLISECONDS) stop(sentence("gaveUp"));
  }
  clearTimeout(timer);
  isSending = false;
}

async function open() {
  isOpening = true;
  microphone?.close();
  try {
    microphone = await openMicrophone(gather);
    speaker = new TableSpeaker(microphone.context);
    blocks = [];
    if (!isOn) microphone.close();
  } catch (error) {
    stop(error.message);
  }
  isOpening = false;
}

async function keepScreenOn() {
  const staysOn = await stayAwake();
  document.getElementById("may-sleep")?.toggleAttribute("hidden", Boolean(staysOn));
}

function setOn(on) {
  isOn = on;
  document.body.classList.toggle("is-microphone", on);
  document.body.toggleAttribute("data-awake", on);
  // Now, since Safari no longer counts the tap once it has asked about the microphone.
  keepScreenOn();
  const button = document.getElementById("listen");
  if (button) button.textContent = sentence(on ? "stop" : "start");
}

function stop(problem = "") {
  if (!isOn) return;
  setOn(false);
  microphone?.close();
  if (settings().base) navigator.sendBeacon(`${settings().base}/stop`, new URLSearchParams({ name }));
  showProblem(problem);
}

// After a telephone call or a locked screen.
function recover() {
  // The host has quit, and the page says only that.
  if (!document.getElementById("listen")) return stop();
  if (!isOn || isOpening || document.hidden) return;
  keepScreenOn();
  if (!microphone.isLive()) open();
}

if (document.getElementById("listen")) {
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "listen") return;
    if (isOn) return stop();
    setOn(true);
    showProblem("");
    reachedAt = performance.now();
    if (!isOpening) open();
  });
  setInterval(recover, WATCH_MILLISECONDS);
  addEventListener("pagehide", () => stop());
}
