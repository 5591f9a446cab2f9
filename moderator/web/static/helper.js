// The read-aloud helper. Before a secret it says a harmless word, and asks who heard it.
import { announce, settings, showProblem, toLiveRegion } from "./announcer.js";
import { ask } from "./forms.js";
import { recall, remember } from "./memory.js";
import { drop, speak } from "./voice.js";

// One check covers repeating and spelling the same secret, while the player keeps at it.
const CHECK_LASTS_MILLISECONDS = 20000;
const SECRET_KEPT_MILLISECONDS = 3000;
let helper = document.querySelector("[data-helper]");
let place = "";
let checkedUntil = 0;
let wanted, secretLine;

const byVoice = () => settings().mode === "voice";

function forget() {
  checkedUntil = 0;
  secretLine?.remove();
  drop((item) => item.action === "read");
}

export function dropStaleSecrets() {
  const now = document.querySelector("[data-helper]");
  if (now === helper) return;
  [helper, place] = [now, ""];
  forget();
}

function showCheck(shown) {
  const check = helper.querySelector(".check");
  check.hidden = !shown;
  helper.querySelector(".reads").hidden = shown;
  helper.querySelector(shown ? "[data-heard]" : `[data-act=${wanted}]`).focus();
  if (shown) announce(check.dataset.says);
}

async function read(act) {
  wanted = act;
  drop(() => true);
  const checked = Date.now() < checkedUntil;
  if (helper.dataset.helper === "private" && !checked) return showCheck(true);
  if (checked) checkedUntil = Date.now() + CHECK_LASTS_MILLISECONDS;
  const fields = { act, place, checked: checked ? "yes" : "" };
  const keepPlace = (reply) => (place = reply.headers.get("X-Place"));
  if (byVoice()) return speak("read", fields, keepPlace);
  try {
    const [asked, reply] = [helper, await ask("read", fields)];
    const { text } = await reply.json();
    if (asked !== helper) return;
    keepPlace(reply);
    secretLine?.remove();
    secretLine = toLiveRegion(text, SECRET_KEPT_MILLISECONDS);
  } catch (error) {
    showProblem(error.message);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-helper] button");
  if (!button) return;
  const { act, heard, says, speed } = button.dataset;
  if (act) return read(act);
  if (speed) {
    remember("speed", Math.min(200, Math.max(50, (recall("speed") ?? 100) + Number(speed))));
    drop(() => true);
    return announce(button.textContent);
  }
  showCheck(false);
  checkedUntil = heard ? Date.now() + CHECK_LASTS_MILLISECONDS : 0;
  if (heard) read(wanted);
  else showProblem(says);
});

addEventListener("earphones-lost", forget);
addEventListener("blur", forget);
document.addEventListener("visibilitychange", forget);
navigator.mediaDevices?.addEventListener("devicechange", forget);
