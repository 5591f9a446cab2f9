// A button that records: while it is held, or from one tap, click or key to the next.
import { showDone, showProblem } from "../frame/announcer.js";
import { go } from "../frame/connection.js";
import { keysAreOn } from "../frame/keys.js";
import { sentence } from "./capture.js";
import { needsHttps, record, secureAddress } from "./recorder.js";

// A shorter press is a tap, and leaves it recording.
const HOLD_MILLISECONDS = 450;
// A microphone that takes longer to open has asked for permission, as an iPhone's often does again.
const ASKED_MILLISECONDS = 1500;
const WATCH_MILLISECONDS = 200;
// A page has one microphone, however many buttons.
let current = null;
// When the finger or the key went down, while it still is.
let downAt = null;

function show(button, state) {
  button.dataset.recording = state;
  button.ariaPressed = state === "on";
  button.classList.toggle("down", state === "on");
}

async function begin(button, { start, finish, aloud, mayLeave = () => true }) {
  if (needsHttps) return mayLeave() && go(secureAddress());
  const own = (current = { button, finish });
  show(button, "opening");
  showProblem("");
  // The finger has left to tap Allow, and the page may not have been told.
  const isWanted = () => !own.isOver && !(downAt && performance.now() - downAt > ASKED_MILLISECONDS);
  try {
    own.recording = await record(end, { aloud, isWanted });
    if (!own.recording || own.isOver) {
      cancel();
      return showDone(sentence("again"));
    }
    own.watch = setInterval(() => (button.isConnected && !document.hidden) || cancel(), WATCH_MILLISECONDS);
    show(button, "on");
    start?.(button);
  } catch (error) {
    cancel();
    showProblem(error.message);
  }
}

function cancel() {
  clearInterval(current.watch);
  current.recording?.cancel();
  show(current.button, "");
  current = null;
  downAt = null;
}

async function end() {
  if (current) current.isOver = true;
  if (!current?.recording) return;
  const { button, recording, finish, watch } = current;
  current.recording = null;
  clearInterval(watch);
  show(button, "sending");
  try {
    await finish(await recording.stop(), button);
  } catch (error) {
    showProblem(error.message);
  }
  show(button, "");
  current = null;
}

// By the events' own times, since opening the microphone can hold a slow phone's page up.
function release({ type, timeStamp }) {
  // The browser cancels a press to ask for permission, so that one was no tap.
  const wasHeld = type === "pointercancel" || timeStamp - downAt > HOLD_MILLISECONDS;
  if (downAt && wasHeld) end();
  downAt = null;
}

// `start(button)` is called when it is time to speak, and `finish(clip, button)` after.
export function speakButton(selector, options) {
  function press(button) {
    if (!button) return;
    if (current) end();
    else begin(button, options);
  }

  function buttonFor({ target, key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return null;
    if ([" ", "Enter"].includes(key)) return target.closest(selector);
    if (!keysAreOn() || target.matches("input, textarea, select")) return null;
    const buttons = [current?.button, ...document.querySelectorAll(selector)];
    return buttons.find((each) => each?.matches(selector) && each.dataset.key === key?.toLowerCase());
  }

  // Ahead of the other keys' handler, which would click the button as well.
  function onKey(event) {
    const button = buttonFor(event);
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "keyup") return release(event);
    if (event.repeat) return;
    downAt = event.timeStamp;
    press(button);
  }

  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);
  document.addEventListener("pointerdown", ({ target, button, timeStamp }) => {
    if (button !== 0 || !target.closest(selector)) return;
    downAt = timeStamp;
    press(target.closest(selector));
  });
  // A screen reader, or a switch, can only click.
  document.addEventListener("click", ({ target, detail }) => detail || press(target.closest(selector)));
}

for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, release);
document.addEventListener("contextmenu", (event) => downAt && event.preventDefault());
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !current) return;
    if (current.recording) cancel();
    else current.isOver = true;
  },
  true,
);
