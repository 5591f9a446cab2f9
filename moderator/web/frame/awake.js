// Keeps the screen on while a game goes on, since nobody touches it in a hands-free one.

// A page that was forgotten lets its device sleep after all.
const IDLE_MILLISECONDS = 30 * 60 * 1000;
let lock, video, timer;

// Browsers offer their lock only over HTTPS or on the laptop itself. They also stay on for a
// video, if it has a sound track and, in Safari, does not loop. This one is black and silent.
async function silentVideo() {
  const element = document.createElement("video");
  element.playsInline = element.disableRemotePlayback = true;
  element.ontimeupdate = () => element.currentTime > 2 && (element.currentTime = 0);
  element.onended = () => element.play().catch(() => {});
  element.src = URL.createObjectURL(await (await fetch("/static/frame/awake.mp4")).blob());
  return element;
}

function letSleep() {
  lock?.then((held) => held?.release());
  lock = null;
  video?.pause();
}

export function stayAwake() {
  if (!("awake" in document.body.dataset)) return;
  if (document.hidden || document.querySelector("[data-waits]")) return letSleep();
  clearTimeout(timer);
  timer = setTimeout(letSleep, IDLE_MILLISECONDS);
  // Either may be refused until the page has been tapped.
  if (navigator.wakeLock) lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  else video?.play().catch(() => {});
}

if ("awake" in document.body.dataset && !navigator.wakeLock) {
  silentVideo().then((element) => ((video = element), stayAwake()), () => {});
}
for (const event of ["click", "keydown", "visibilitychange"]) document.addEventListener(event, stayAwake);
