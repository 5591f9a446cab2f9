// Hold to see the target. It is fetched for the look, and is in the page only that long.
import { showProblem } from "../frame/announcer.js";
import { ask } from "../frame/forms.js";
import { whileHeld } from "../frame/holding.js";

// A quick tap would otherwise show nothing, and look broken.
const SHORTEST_MILLISECONDS = 900;
let look = 0;
let since = 0;

const placeOf = (button) => button.parentElement.querySelector(".secret");
const part = (name, className, textContent) => Object.assign(document.createElement(name), { className, textContent });

async function show(button) {
  const [mine, place] = [++look, placeOf(button)];
  since = performance.now();
  try {
    const { secret, pinyin, picture, meaning } = await (await ask("peek")).json();
    const [word, ...others] = secret;
    if (mine !== look) return;
    place.textContent = others.length ? `${word} (${others.join(", ")})` : word;
    if (picture) place.prepend(part("span", "picture", picture));
    if (pinyin) place.append(Object.assign(part("small", "pinyin", pinyin), { lang: "zh-Latn" }));
    if ("meaning" in button.dataset) place.append(part("small", "meaning", meaning));
    button.parentElement.querySelector("[data-meaning]")?.toggleAttribute("hidden", !meaning);
  } catch (error) {
    showProblem(error.message);
  }
}

function hide(button) {
  const mine = look;
  if (document.activeElement === button && !button.closest(".child")) document.querySelector("[data-key=w]")?.focus();
  setTimeout(() => {
    if (mine !== look) return;
    look++;
    placeOf(button).textContent = "";
  }, since + SHORTEST_MILLISECONDS - performance.now());
}

whileHeld("[data-peek], [data-meaning]", show, hide);
