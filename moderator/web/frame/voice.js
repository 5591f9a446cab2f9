// The app's voice on this device. The laptop makes the sound, since a browser may have no voices.
import { isSpokenTo, settings, showProblem, toLiveRegion } from "./announcer.js";
import { ask } from "./forms.js";
import { recall } from "./memory.js";
import { silence } from "./silence.js";

// One element plays everything: a phone lets it play only after a tap, and an iPhone pauses one
// element whenever another starts. Without a screen lock, it plays the video of awake.js too.
const player = document.createElement(navigator.wakeLock ? "audio" : "video");
player.playsInline = player.disableRemotePlayback = true;
const REWIND_SECONDS = 5;
let awakeVideo = null;
let queue = [];
let current = null;
let isWatching = false;

const roomButton = () => document.getElementById("narrate");
const narrates = () => "narrates" in settings() || roomButton()?.ariaPressed === "true";

export function narrate(lines, from) {
  drop((item) => item.fields.line < from);
  for (const [line, text, aloud] of lines) {
    if (narrates()) {
      if (aloud && line >= from) speak("caption", { line });
    } else if (!isSpokenTo() && !(aloud && "voiced" in settings())) toLiveRegion(text);
  }
}

export function speak(action, fields, about = {}) {
  queue.push({ action, fields, ...about });
  if (!current) playNext();
}

// A phone pauses what it is playing when the earphones come out, so silence fills the gaps.
export function watchEarphones(on) {
  if (on === isWatching) return;
  isWatching = on;
  const isVideoPlaying = awakeVideo && !player.paused;
  if (!current && !isVideoPlaying) playNext();
}

// `video` is silent, and takes the place of that silence. Null ends it.
export function playBetweenLines(video) {
  const isNew = video !== awakeVideo;
  awakeVideo = video;
  if (current) return;
  if (isNew) playNext();
  // It is refused until the page has been tapped.
  else if (video && player.paused) player.play().catch(() => {});
}

function fillGap() {
  player.src = URL.createObjectURL(awakeVideo ?? silence());
  player.play().catch(({ name }) => name === "AbortError" || dispatchEvent(new Event("earphones-unwatched")));
}

export function drop(isStale) {
  queue = queue.filter((item) => !isStale(item));
  if (current && isStale(current)) playNext();
}

async function playNext() {
  const item = (current = queue.shift() ?? null);
  URL.revokeObjectURL(player.src);
  player.removeAttribute("src");
  player.load();
  player.loop = !item && !awakeVideo;
  if (!item) return (isWatching || awakeVideo) && fillGap();
  try {
    const reply = await ask(item.action, { ...item.fields, speed: recall("speed") ?? "" });
    const sound = await reply.blob();
    if (item !== current) return;
    item.whenFetched?.(reply);
    player.src = URL.createObjectURL(sound);
    await player.play();
  } catch (error) {
    if (item !== current) return;
    if (error.name === "NotAllowedError") return document.getElementById("unlock")?.removeAttribute("hidden");
    showProblem(error.message, toLiveRegion);
    queue = [];
    playNext();
  }
}

player.addEventListener("ended", playNext);
player.addEventListener("timeupdate", () => {
  // Safari lets the screen sleep during a video that loops by itself.
  if (!current && awakeVideo && player.currentTime > REWIND_SECONDS) player.currentTime = 0;
});
player.addEventListener("pause", () => {
  // Not our doing: phones pause when the earphones come out.
  if (player.ended || !player.getAttribute("src")) return;
  drop(() => true);
  dispatchEvent(new Event("earphones-lost"));
});

for (const name of ["click", "keydown"]) {
  document.addEventListener(name, () => {
    document.getElementById("unlock")?.setAttribute("hidden", "");
    if (current && player.paused && player.getAttribute("src")) player.play().catch(() => {});
  });
}

document.addEventListener("click", ({ target }) => {
  if (target !== roomButton()) return;
  target.ariaPressed = target.ariaPressed !== "true";
  drop(() => true);
});

addEventListener("speak", (event) => speak("label", { text: event.detail }));

// A player who has no screen reader still needs to know where they are.
let labelled;
document.addEventListener("keyup", ({ key, target }) => {
  const isNew = target !== labelled && (key === "Tab" || target.matches("input"));
  labelled = target;
  if (!isNew || settings().mode !== "voice") return;
  const text = target.ariaLabel ?? (target.labels?.[0] ?? target).textContent.trim();
  if (target === document.body || !text) return;
  drop(() => true);
  speak("label", { text });
});
