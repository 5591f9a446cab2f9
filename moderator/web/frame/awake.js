// Keeps the screen on while a game goes on, since nobody touches it in a hands-free one.
import { playBetweenLines } from "./voice.js";

// A page that was forgotten lets its device sleep after all.
const IDLE_MILLISECONDS = 30 * 60 * 1000;
let lock, video, timer;
let isWanted = false;

function letSleep() {
  isWanted = false;
  lock?.then((held) => held?.release());
  lock = null;
  playBetweenLines(null);
}

// Safari refuses the lock until it is asked for in a tap, and a low battery can take it away.
// Either way it is forgotten, so that the next call asks again.
function askForLock() {
  const forget = () => void (lock === asked && (lock = null));
  const asked = navigator.wakeLock.request("screen").then((held) => ((held.onrelease = forget), held), forget);
  return asked;
}

// Browsers offer their lock only over HTTPS or on the laptop itself. They also stay on for a
// video, if it has a sound track and, in Safari, does not loop. This one is black and silent.
async function playVideo() {
  video ??= fetch("/static/frame/awake.mp4").then((reply) => reply.blob(), () => (video = null));
  const fetched = await video;
  if (isWanted) playBetweenLines(fetched);
}

// Gives whether the screen is sure to stay on.
export async function stayAwake() {
  isWanted = "awake" in document.body.dataset && !document.hidden && !document.querySelector("[data-waits]");
  clearTimeout(timer);
  if (!isWanted) return letSleep();
  timer = setTimeout(letSleep, IDLE_MILLISECONDS);
  if (navigator.wakeLock) return Boolean(await (lock ??= askForLock()));
  playVideo();
}

for (const event of ["click", "keydown", "visibilitychange"]) document.addEventListener(event, stayAwake);
