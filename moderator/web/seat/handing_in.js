// A clue, a card or a guess on its way in: typed or dictated, asked about, and read back.
import { announce, isSpokenTo, settings, showProblem } from "../frame/announcer.js";
import { byEar, isChild, hasStayedInEarphones, privately, saySecret } from "./earphones.js";
import { focusFirst } from "../frame/focus.js";
import { askPrivately, closeQuestion } from "./private_question.js";
import { sendClip } from "../microphones/recorder.js";
import { speakButton } from "../microphones/speak_button.js";

// The last text in moves the game on, and is still to be read back.
const READ_BACK_MILLISECONDS = 10000;
const [CUE_HERTZ, CUE_SECONDS, CUE_LEVEL] = [880, 0.08, 0.1];
const ownFields = (form) => [...form.querySelectorAll("[data-text]")];
const words = () => document.getElementById("question").dataset;
let lastFocused, cues, hasBeenWarned;

function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Out of the field, or the next key would be typed into it, unseen.
function startAfresh(fields) {
  fields.forEach((field) => fill(field, ""));
  if (fields.length && document.activeElement.form === fields[0].form) document.activeElement.blur();
  if (document.activeElement === document.body) focusFirst();
}

function take(field, text, button) {
  const { form } = field;
  if (!text) return form.requestSubmit(form.elements.blank);
  fill(field, text);
  const next = [...form.querySelectorAll("[data-draft]")].find((each) => !each.value);
  if (!next || !button) return form.requestSubmit(form.querySelector("button:not([type], [name])"));
  (next.matches("[data-text]") ? button : next).focus();
  // A child sees no fields, and so sees on the button how many words are still wanted.
  button.dataset.progress = ownFields(form).map((each) => (each.value ? "✅" : "⬜")).join("");
  announce(words().next.replace("%", () => next.labels[0].textContent.trim()));
}

function tryAgain(field, button) {
  if (byEar() || (isChild() && button)) {
    startAfresh([field]);
    announce(words().how);
  } else {
    (button ?? field).focus();
    if (!button) field.select();
  }
}

// `button` is the one that it was dictated by, if it was.
function ask(question, field, button) {
  // A child cannot tell sound-alikes apart by their spelling, and says the word again instead.
  if (isChild() && button) question.choices.length = 1;
  const choose = (text) => (text === null ? tryAgain(field, button) : take(field, text, button));
  if (byEar() && !button) startAfresh([field]);
  askPrivately(question, field, choose);
}

document.addEventListener("replied", (event) => {
  const { form, fields, result } = event.detail;
  const own = ownFields(form);
  if (!own.length) return;
  closeQuestion();
  if (result.question) {
    event.preventDefault();
    // Nothing was stored, so the host's Confirm must not take the field as sent.
    own.forEach((field) => delete field.sentValue);
    if (form.isConnected) ask(result.question, own[result.place]);
    return;
  }
  if (!byEar()) return;
  event.preventDefault();
  startAfresh(own);
  if (!result.read_back?.length) return;
  if (!result.is_secret) return announce(result.read_back.join(" "));
  const [moment, until] = [fields.get("moment"), Date.now() + READ_BACK_MILLISECONDS];
  const isStale = () => moment !== settings().moment && Date.now() > until;
  privately(() => saySecret(result.read_back), { moment, isStale });
});

document.addEventListener("refused", ({ detail: { form } }) => {
  const own = ownFields(form);
  if (byEar() && own.length === 1) startAfresh(own);
});

// What cannot be seen is replaced, and never added to.
for (const name of ["focusin", "click"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.matches("[data-text]")) return;
    lastFocused = target;
    if (byEar()) target.select();
  });
}

// A screen reader speaks each letter that is typed.
document.addEventListener("keyed", (event) => {
  const field = event.target;
  if (!field.matches(".masked") || settings().mode !== "reader" || hasStayedInEarphones()) return;
  event.preventDefault();
  privately(() => field.focus(), { isStale: () => !field.isConnected });
});

function cue() {
  cues ??= new AudioContext();
  const tone = new OscillatorNode(cues, { frequency: CUE_HERTZ });
  tone.connect(new GainNode(cues, { gain: CUE_LEVEL })).connect(cues.destination);
  tone.start();
  tone.stop(cues.currentTime + CUE_SECONDS);
  navigator.vibrate?.(30);
}

speakButton("[data-dictate]", {
  // The app's voice cannot read the browser's warning, or the page that explains it.
  mayLeave() {
    if (hasBeenWarned || !isSpokenTo()) return true;
    hasBeenWarned = true;
    showProblem(words().needsHttps);
    return false;
  },
  start(button) {
    closeQuestion();
    button.closest("details")?.setAttribute("open", "");
    cue();
  },
  async finish(clip, button) {
    const own = ownFields(button.form);
    const field = own.find((each) => !each.value) ?? own.find((each) => each === lastFocused) ?? own[0];
    const about = { form: button.form.dataset.handsIn, at: button.form.elements.at.value };
    const { question } = await (await sendClip("dictate", clip, about)).json();
    if (field.isConnected) ask(question, field, button);
  },
});
