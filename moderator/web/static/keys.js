// A key for each action. They can be turned off, for speech input and screen readers.
import { recall, remember } from "./memory.js";

const SECOND_DIGIT_MILLISECONDS = 450;
let digits = "";
let digitTimer;

// An open menu's keys come first, and a closed one's do nothing.
const keyed = () => [
  ...document.querySelectorAll("[data-menu][open] [data-key]"),
  ...document.querySelectorAll("[data-key]:not([hidden] *, [data-menu] form *)"),
];
export const keysAreOn = () => !document.body.classList.contains("no-keys");
export const isTyping = (event) =>
  event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");

function press(key) {
  digits = "";
  const element = keyed().find((each) => each.dataset.key === key);
  if (!element || element.matches("[data-peek], [data-talk]")) return false;
  if (element.matches("input, summary")) element.focus();
  if (element.matches("input")) element.select();
  else element.click();
  return true;
}

function pressDigit(digit) {
  clearTimeout(digitTimer);
  const number = (digits += digit);
  const isStart = ({ dataset }) => dataset.key !== number && dataset.key.startsWith(number);
  if (!keyed().some(isStart)) return press(number);
  digitTimer = setTimeout(() => press(number), SECOND_DIGIT_MILLISECONDS);
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  if (event.key === "Escape") {
    // It covers a shared laptop that shows secrets at once. Elsewhere it first leaves the field.
    if (isTyping(event) && !document.querySelector("[data-laptop-turn][data-mode=screen]")) event.target.blur();
    else press("Escape");
  } else if (keysAreOn() && !isTyping(event)) {
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    if (/^\d$/.test(key) ? pressDigit(key) : press(key)) event.preventDefault();
  }
});

function showKeys() {
  const on = recall("keys") ?? true;
  document.body.classList.toggle("no-keys", !on);
  document.getElementById("keys")?.setAttribute("aria-pressed", on);
}

document.addEventListener("click", (event) => {
  if (event.target.id !== "keys") return;
  remember("keys", !keysAreOn());
  showKeys();
});
showKeys();
