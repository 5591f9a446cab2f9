// Hold to see the target. It is fetched for the look, and is in the page only that long.
import { showProblem } from "../frame/announcer.js";
import { ask } from "../frame/forms.js";
import { whileHeld } from "../frame/holding.js";

// A quick tap would otherwise show nothing, and look broken.
const SHORTEST_MILLISECONDS = 900;
let look = 0;
let since = 0;

async function show(button) {
  const [mine, place] = [++look, button.previousElementSibling];
  since = performance.now();
  try {
    const { secret, pinyin } = await (await ask("peek")).json();
    const [word, ...others] = secret;
    if (mine !== look) return;
    place.textContent = others.length ? `${word} (${others.join(", ")})` : word;
    const reading = { className: "pinyin", lang: "zh-Latn", textContent: pinyin };
    if (pinyin) place.append(Object.assign(document.createElement("small"), reading));
  } catch (error) {
    showProblem(error.message);
  }
}

function hide(button) {
  const mine = look;
  if (document.activeElement === button) document.querySelector("[data-key=w]")?.focus();
  setTimeout(() => {
    if (mine !== look) return;
    look++;
    button.previousElementSibling.textContent = "";
  }, since + SHORTEST_MILLISECONDS - performance.now());
}

whileHeld("[data-peek]", show, hide);
