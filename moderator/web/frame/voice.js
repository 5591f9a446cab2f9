// The app's voice on this device. The laptop makes the sound, since a browser may have no voices.
import { settings, showProblem, toLiveRegion } from "./announcer.js";
import { ask } from "./forms.js";
import { recall } from "./memory.js";
import { silence } from "./silence.js";

// One element for everything: a phone lets it play only after a tap.
const audio = new Audio();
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
    } else if (settings().mode !== "voice" && !(aloud && "voiced" in settings())) toLiveRegion(text);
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
  if (!current) playNext();
}

function playSilence() {
  audio.src = URL.createObjectURL(silence());
  audio.play().catch(({ name }) => name === "AbortError" || dispatchEvent(new Event("earphones-unwatched")));
}

export function drop(isStale) {
  queue = queue.filter((item) => !isStale(item));
  if (current && isStale(current)) playNext();
}

async function playNext() {
  const item = (current = queue.shift() ?? null);
  URL.revokeObjectURL(audio.src);
  audio.removeAttribute("src");
  audio.load();
  audio.loop = !item;
  if (!item) return isWatching && playSilence();
  try {
    const reply = await ask(item.action, { ...item.fields, speed: recall("speed") ?? "" });
    const sound = await reply.blob();
    if (item !== current) return;
    item.whenFetched?.(reply);
    audio.src = URL.createObjectURL(sound);
    await audio.play();
  } catch (error) {
    if (item !== current) return;
    if (error.name === "NotAllowedError") return document.getElementById("unlock")?.removeAttribute("hidden");
    showProblem(error.message, toLiveRegion);
    queue = [];
    playNext();
  }
}

audio.addEventListener("ended", playNext);
audio.addEventListener("pause", () => {
  // Not our doing: phones pause when the earphones come out.
  if (audio.ended || !audio.getAttribute("src")) return;
  drop(() => true);
  dispatchEvent(new Event("earphones-lost"));
});

for (const name of ["click", "keydown"]) {
  document.addEventListener(name, () => {
    document.getElementById("unlock")?.setAttribute("hidden", "");
    if (current && audio.paused && audio.getAttribute("src")) audio.play().catch(() => {});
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
