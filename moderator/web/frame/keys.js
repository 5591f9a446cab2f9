// A key for each action. They can be turned off, for speech input and screen readers.
import { recall, remember } from "./memory.js";

const SECOND_DIGIT_MILLISECONDS = 450;
// On the host's page a letter is a shortcut only if no other follows it within this time.
const SECOND_LETTER_MILLISECONDS = 250;
const WORD_MILLISECONDS = 1200;
let digits = "";
let word = "";
let timer;

// An open menu's keys come first, and a closed one's do nothing.
const keyed = () => [
  ...document.querySelectorAll("[data-menu][open] [data-key]"),
  ...document.querySelectorAll("[data-key]:not([hidden] *, [data-menu] form *)"),
];
export const keysAreOn = () => !document.body.classList.contains("no-keys");
export const isTyping = (event) =>
  event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");

function press(key) {
  digits = word = "";
  const elements = keyed().filter((each) => each.dataset.key === key);
  // Among several cards, the first that is still empty.
  const element = elements.find((each) => each.matches("[data-text]") && !each.value) ?? elements[0];
  if (!element || element.matches("[data-peek], [data-talk]")) return false;
  if (element.matches("[data-text]")) element.closest("details")?.setAttribute("open", "");
  if (!element.dispatchEvent(new Event("keyed", { bubbles: true, cancelable: true }))) return true;
  if (element.matches("input, summary")) element.focus();
  if (element.matches("input")) element.select();
  else element.click();
  return true;
}

function after(milliseconds, act) {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function pressDigit(digit) {
  clearTimeout(timer);
  const number = (digits += digit);
  const isStart = ({ dataset }) => dataset.key !== number && dataset.key.startsWith(number);
  if (!keyed().some(isStart)) return press(number);
  after(SECOND_DIGIT_MILLISECONDS, () => press(number));
  return true;
}

// Words that were begun outside the field that waits for them, or before it was there, go into it.
export function typeIntoField(more = "") {
  const field = document.querySelector("[data-types] [data-leads]");
  if (!field || !(word + more).trim()) return false;
  clearTimeout(timer);
  field.focus();
  field.value += word + more;
  word = "";
  return true;
}

function pressAsHost(character, key) {
  if (/^\d$/.test(key) && !document.getElementById("question").hidden) return press(key);
  // A player who cannot see this page may press the helper's keys on it, so the host's need Alt.
  if (document.querySelector("[data-shares-keys]")) return false;
  if (typeIntoField(character)) return true;
  if (!word && !/\p{L}/u.test(key)) return /^\d$/.test(key) ? pressDigit(key) : press(key);
  word += character;
  if (word.length > 1) after(WORD_MILLISECONDS, () => (word = ""));
  else after(SECOND_LETTER_MILLISECONDS, () => press(key));
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.repeat || event.isComposing) return;
  const key = event.key === "=" ? "+" : event.key.toLowerCase();
  const isHost = Boolean(document.querySelector(".desk"));
  let isTaken = false;
  if (event.key === "Escape") {
    // It covers a laptop that shows a player's secrets at once. Elsewhere it first leaves the field.
    const covers = document.querySelector("[data-laptop-turn]:is([data-mode=screen], [data-mode=child])");
    if (isTyping(event) && !covers) event.target.blur();
    else press("Escape");
  } else if (event.altKey) {
    // By its place, since Option makes other characters on a Mac. In a field, it still does.
    const plain = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
    const types = isTyping(event) && key !== plain && event.target.value;
    isTaken = keysAreOn() && isHost && plain && !types && (press(`alt+${plain}`) || press(plain));
  } else if (isTyping(event)) {
    return;
  } else if (isHost && key.length === 1) {
    isTaken = keysAreOn() ? pressAsHost(event.key, key) : typeIntoField(event.key);
  } else if (isHost && word) {
    // The Enter after a stray word would press whichever button has the focus.
    isTaken = event.key === "Enter" && word.length > 1;
  } else if (keysAreOn()) {
    isTaken = /^\d$/.test(key) ? pressDigit(key) : press(key);
  }
  if (isTaken) event.preventDefault();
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
