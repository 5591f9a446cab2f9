// Buttons that act while they are held down, by pointer or by key.
import { isTyping, keysAreOn } from "./keys.js";

// A screen reader can only click, so a click turns it on until the next, or for this long.
const CLICK_MILLISECONDS = 10000;

export function whileHeld(selector, start, stop) {
  let held, timer;

  function hold(button) {
    if (held || !button) return;
    held = button;
    button.classList.add("down");
    start(button);
  }

  function release() {
    clearTimeout(timer);
    if (!held) return;
    held.classList.remove("down");
    stop(held);
    held = null;
  }

  document.addEventListener("pointerdown", (event) => hold(event.target.closest(selector)));
  document.addEventListener("mousedown", (event) => {
    // The text field keeps its focus, so that the player can look and then type.
    if (event.target.closest(selector)) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const button = document.querySelector(selector);
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    const onButton = event.target === button && [" ", "Enter"].includes(event.key);
    const byKey = keysAreOn() && !isTyping(event) && event.key === button.dataset.key;
    if (!onButton && !byKey) return;
    event.preventDefault();
    hold(button);
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest(selector);
    if (!button || event.detail) return;
    if (held) return release();
    hold(button);
    timer = setTimeout(release, CLICK_MILLISECONDS);
  });
  document.addEventListener("contextmenu", (event) => held && event.preventDefault());
  for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) {
    document.addEventListener(name, release);
  }
  addEventListener("blur", release);
}
