// A question about a text that is not handed in yet. By ear, none of its words is on the page.
import { announce } from "../frame/announcer.js";
import { byEar, dropStaleSecrets, hasStayedInEarphones, isChild, privately, saySecret } from "./earphones.js";
import { focusFirst } from "../frame/focus.js";
import { post } from "../frame/forms.js";
import { drop } from "../frame/voice.js";

const panel = () => document.getElementById("question");
const part = (selector) => panel().querySelector(selector);
let open;

function choiceButton({ label, picture }, place) {
  const button = part("template").content.firstElementChild.cloneNode(true);
  const number = place + 1;
  button.dataset.key = button.dataset.choice = button.firstElementChild.textContent = number;
  button.lastElementChild.textContent = byEar() ? panel().dataset.choice.replace("#", number) : label;
  if (isChild()) button.lastElementChild.prepend(`${picture} `);
  return button;
}

// A slip of the finger should not hand in a clue that would be removed.
const focusLikeliest = () => part(`[data-choice="${open.question.topic === "validity" ? 0 : 1}"]`).focus();

function read(lines) {
  const mine = open;
  drop(() => true);
  const act = () => {
    // By ear, nothing can be chosen before it has been heard.
    if (part(".choices").hidden) {
      part(".choices").hidden = false;
      focusLikeliest();
    }
    saySecret(lines);
  };
  if (open.question.is_secret) privately(act, { isStale: () => mine !== open });
  else act();
}

// Without earphones, a secret is only shown, and the voice says the same whatever it is.
function askChild(question) {
  question.aloud = [question.sentence, panel().dataset.choose];
  panel().scrollIntoView({ block: "nearest" });
  if (!question.is_secret || hasStayedInEarphones()) read(question.aloud);
  else announce(panel().dataset.choose);
}

// `choose` is given the text that was chosen, or null to try again.
export function askPrivately(question, field, choose) {
  open = { question, field, choose };
  part(".sentence").textContent = byEar() ? panel().dataset.unseen : question.sentence;
  part(".choices").replaceChildren(...question.choices.map(choiceButton));
  part(".choices").hidden = byEar();
  panel().hidden = false;
  panel().dataset.topic = question.topic;
  panel().toggleAttribute("data-public", !question.is_secret);
  if (isChild()) return askChild(question);
  // Whoever reads the screen hears it only on asking, and so meets no earphone check unasked.
  if (!byEar()) return focusLikeliest();
  part("[data-lines=aloud]").focus();
  read(question.aloud);
}

export function closeQuestion() {
  if (!open) return;
  open = null;
  dropStaleSecrets();
  if (!panel()) return;
  const hasFocus = panel().contains(document.activeElement);
  panel().hidden = true;
  part(".sentence").replaceChildren();
  part(".choices").replaceChildren();
  if (hasFocus) focusFirst();
}

export function dropStaleQuestion() {
  if (open && !open.field.isConnected) closeQuestion();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("#question button");
  if (!button || !open) return;
  const [{ question, field, choose }, { lines, choice }] = [open, button.dataset];
  if (lines) return read(question[lines]);
  const chosen = question.choices[choice - 1];
  closeQuestion();
  // If the laptop misses the choice, it only asks again.
  if (chosen) await post(field.form.action, new URLSearchParams({ choice })).catch(() => {});
  if (field.isConnected) choose(chosen?.text ?? null);
});

document.addEventListener("input", ({ target }) => target === open?.field && closeQuestion());
