// On the host's page: a player who is read to is called to the laptop, and one key opens their turn.
import { post } from "../frame/forms.js";
import { isTyping, keysAreOn } from "../frame/keys.js";

const HELPERS_KEYS = [..."anprswd"];
const listener = () => document.querySelector("#cover [data-opens]");
let called;

export function callListener() {
  const button = listener();
  const turn = button?.dataset.turn;
  if (turn === called) return;
  called = turn;
  if (!turn) return;
  // The host's field would take the helper's keys for a guess.
  const field = document.activeElement;
  if (field.matches("[data-leads]") && !field.value) button.focus();
  post(button.form.dataset.invite).catch(() => {});
}

// Ahead of the host's own keys.
addEventListener(
  "keydown",
  (event) => {
    const button = listener();
    if (!button || event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || !keysAreOn()) return;
    if (!HELPERS_KEYS.includes(event.key.toLowerCase())) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) button.click();
  },
  true,
);
