// Posts forms without leaving the page. What they change comes back over the socket.
import { settings, showDone, showProblem } from "./announcer.js";
import { go } from "./connection.js";
import { isEdited } from "./focus.js";

const RESEND_MILLISECONDS = 1000;
class Unreachable extends Error {}
const sending = new WeakMap();
let composing = false;

export async function post(url, body) {
  let reply;
  try {
    reply = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } });
  } catch {
    throw new Unreachable(document.getElementById("offline").dataset.unsent);
  }
  if (reply.ok) return reply;
  const isJson = reply.headers.get("Content-Type") === "application/json";
  throw new Error(isJson ? (await reply.json()).problem : await reply.text());
}

// An action of this seat, about this moment.
export function ask(action, fields = {}) {
  const { base, moment = "" } = settings();
  return post(`${base}/${action}`, new URLSearchParams({ moment, ...fields }));
}

// A form's sendings go in order, and a doubled one is dropped.
function send(form, url, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  const [before, says] = [sending.get(form), `${url}?${new URLSearchParams(fields)}`];
  if (before?.says === says) return;
  const thanks = button?.dataset.done;
  const done = Promise.resolve(before?.done).then(() => deliver(form, url, fields, thanks));
  sending.set(form, { says, done });
  done.then(() => sending.get(form)?.done === done && sending.delete(form));
}

// A form that names its moment does no harm by coming twice, so it waits for the laptop.
async function reach(form, url, body) {
  for (;;) {
    try {
      const reply = await post(url, body);
      showProblem("");
      return reply;
    } catch (error) {
      if (!(error instanceof Unreachable && form.elements.moment)) throw error;
      showProblem(document.getElementById("offline").textContent);
      await new Promise((resolve) => setTimeout(resolve, RESEND_MILLISECONDS));
    }
  }
}

async function deliver(form, url, fields, thanks) {
  const sent = [...form.querySelectorAll("input:not([type])")].map((each) => [each, each.value]);
  for (const [field, value] of sent) field.sentValue = value;
  const hasFiles = form.enctype === "multipart/form-data";
  try {
    showProblem("");
    const result = await (await reach(form, url, hasFiles ? fields : new URLSearchParams(fields))).json();
    if (result.go) return go(result.go);
    const replied = new CustomEvent("replied", { detail: { form, fields, result }, cancelable: true });
    if (!document.dispatchEvent(replied)) return;
    if (thanks) showDone(thanks);
    // From here on a field follows the server again, unless more has been typed into it.
    if (!hasFiles && sent.length && sent.every(([field, value]) => field.value === value)) {
      form.reset();
    }
  } catch (error) {
    for (const [field] of sent) delete field.sentValue;
    document.dispatchEvent(new CustomEvent("refused", { detail: { form } }));
    showProblem(error.message);
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (composing || (button?.dataset.ask && !confirm(button.dataset.ask))) return;
  // An edit that is still on its way is not confirmed unseen.
  const edited = [...document.querySelectorAll("[data-saves] [name=text]")].filter(isEdited);
  if (form.id === "press" && button?.id === "obvious" && edited.length) {
    return edited.forEach((field) => send(field.form, field.form.action));
  }
  send(form, button?.getAttribute("formaction") ?? form.action, button);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.type !== "text") showProblem("");
  const atOnce = field.form?.matches("[data-at-once], [data-saves]");
  if (field.dataset.posts || atOnce) send(field.form, field.dataset.posts ?? field.form.action);
});

// The second click of a double click would land on the next step's button, or undo the first.
document.addEventListener(
  "click",
  (event) => {
    const movesOn = event.target.closest(":is(#replies, #reply, #cover, #hide) button, [name=mark]");
    if (movesOn && event.detail > 1) event.preventDefault();
  },
  true,
);

// Enter in a Chinese input method picks characters. Safari ends the composition first.
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", () => (composing = false));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.repeat || (event.keyCode === 229 && !event.isComposing)) return event.preventDefault();
  // Among several cards or slips, it goes to the next that is empty.
  const fields = [...(event.target.form?.querySelectorAll("[data-draft]") ?? [])];
  const next = fields.slice(fields.indexOf(event.target) + 1).find((field) => !field.value);
  if (next && fields.includes(event.target) && !composing) {
    event.preventDefault();
    next.focus();
  }
});
