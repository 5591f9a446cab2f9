// The read-aloud helper's buttons.
import { announce, showProblem } from "../frame/announcer.js";
import { byVoice, isChild, privately, saySecret } from "./earphones.js";
import { ask } from "../frame/forms.js";
import { recall, remember } from "../frame/memory.js";
import { drop, speak } from "../frame/voice.js";

async function read(helper, act, mayStillSpeak) {
  const isSecret = helper.dataset.helper === "private";
  const fields = { act, checked: isSecret ? "yes" : "" };
  if (byVoice()) return speak("read", fields, { isSecret, from: helper });
  try {
    const { text } = await (await ask("read", fields)).json();
    if (helper.isConnected && mayStillSpeak()) saySecret([text]);
  } catch (error) {
    showProblem(error.message);
  }
}

export function dropStaleReadings() {
  drop((item) => item.from && !item.from.isConnected);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(":is([data-helper], #so-far) button");
  if (!button) return;
  const [helper, { act, speed }] = [button.closest("[data-helper], #so-far"), button.dataset];
  drop(() => true);
  if (speed) {
    remember("speed", Math.min(200, Math.max(50, (recall("speed") ?? 100) + Number(speed))));
    announce(button.textContent);
  } else if (helper.dataset.helper === "private") {
    privately((mayStillSpeak) => read(helper, act, mayStillSpeak), { isStale: () => !helper.isConnected });
  } else {
    read(helper, act, () => true);
  }
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-where-now]")) return;
  drop(() => true);
  const lines = document.querySelectorAll(isChild() ? "#role" : "#title, #captions p, #role");
  for (const line of lines) announce(line.textContent);
});

// A child hears a clue again by tapping it.
document.addEventListener("click", ({ target }) => {
  const slip = target.closest(".child #survivors li");
  if (!slip) return;
  drop(() => true);
  announce(slip.firstChild.textContent);
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const buttons = [...(event.target.closest("[role=toolbar]")?.querySelectorAll("button") ?? [])];
  if (!step || !buttons.length) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
});
