// Speaking a secret. First comes a harmless word, and the question of who heard it.
import { announce, settings, showProblem, toLiveRegion } from "../frame/announcer.js";
import { focusFirst } from "../frame/focus.js";
import { ask } from "../frame/forms.js";
import { drop, speak, watchEarphones } from "../frame/voice.js";

const SECRET_KEPT_MILLISECONDS = 3000;
const panel = () => document.getElementById("earphone-check");
export const byEar = () => ["voice", "reader"].includes(settings().mode);
export const isChild = () => settings().mode === "child";
export const byVoice = () => settings().mode !== "reader";
// The laptop keeps the check. This page knows whether its sound may have moved since.
let isChecked = false;
let moves = 0;
let movesAtCheck = -1;
let asking = Promise.resolve();
let wanted, secretLine, idle, focusedBefore;

export function saySecret(lines) {
  if (byVoice()) return lines.forEach((text) => speak("label", { text }, { isSecret: true }));
  secretLine?.remove();
  secretLine = toLiveRegion(lines.join(" "), SECRET_KEPT_MILLISECONDS);
}

function hush() {
  secretLine?.remove();
  drop((item) => item.isSecret);
}

function lapse() {
  isChecked = false;
  watchEarphones(false);
}

function show(shown) {
  const check = panel();
  if (!check) return;
  const hasFocus = check.contains(document.activeElement);
  check.hidden = !shown;
  if (shown) {
    if (!hasFocus) focusedBefore = document.activeElement;
    check.querySelector("button").focus();
  } else if (hasFocus) {
    focusedBefore.focus();
    if (document.activeElement !== focusedBefore || focusedBefore === document.body) focusFirst();
  }
}

function consult(state) {
  const [mine, movesBefore] = [wanted, moves];
  const step = async () => {
    const { greeting, seconds } = await (await ask("earphones", { state, moment: mine.moment })).json();
    if (mine !== wanted) return;
    if (greeting) return greet(greeting);
    if (moves !== movesBefore) return consult("");
    [isChecked, movesAtCheck] = [true, moves];
    clearTimeout(idle);
    idle = setTimeout(lapse, seconds * 1000);
    watchEarphones(true);
    mine.act(() => mine === wanted && moves === movesBefore);
  };
  asking = asking.then(step).catch((error) => showProblem(error.message));
}

function greet(greeting) {
  lapse();
  show(true);
  const text = `${greeting} ${panel().dataset.says}`;
  if (byVoice()) speak("label", { text });
  else toLiveRegion(text);
}

// `act(mayStillSpeak)` is called once the earphones are checked, unless `isStale()` first.
export function privately(act, { isStale, moment = settings().moment }) {
  wanted = { act, isStale, moment };
  if (!isChecked) show(true);
  consult(isChecked ? "checked" : "");
}

// However long ago the check was.
export const hasStayedInEarphones = () => movesAtCheck === moves;

export function dropStaleSecrets() {
  if (!wanted?.isStale()) return;
  wanted = null;
  show(false);
  hush();
}

function soundMayHaveMoved() {
  moves++;
  lapse();
  hush();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#earphone-check button");
  if (!button || !wanted) return;
  show(false);
  drop(() => true);
  if (button.dataset.heard) {
    // While the tap still allows sound.
    watchEarphones(true);
    return consult("confirmed");
  }
  wanted = null;
  // Whoever reads the screen has the words there.
  if (isChild()) announce(button.dataset.says);
  else if (byEar()) showProblem(button.dataset.says);
});

addEventListener("earphones-lost", soundMayHaveMoved);
addEventListener("earphones-unwatched", lapse);
addEventListener("blur", soundMayHaveMoved);
document.addEventListener("visibilitychange", soundMayHaveMoved);
// Missing on plain HTTP, where the pause that `watchEarphones` waits for is the only sign.
navigator.mediaDevices?.addEventListener("devicechange", () => {
  soundMayHaveMoved();
  if (wanted && !panel().hidden) consult("");
});
