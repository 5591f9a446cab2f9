// Says a thing once: through the live region, or in the app's voice, and never both.

const KEPT_MILLISECONDS = 8000;
const region = document.getElementById("announcer");
const problem = document.getElementById("problem");
const done = document.getElementById("done");
let problemTimer, doneTimer, lastLine;

export const settings = () => document.getElementById("main").dataset;
// Whether this player has no screen reader, and needs the app's own voice for everything.
export const isSpokenTo = () => ["voice", "child"].includes(settings().mode);

export function toLiveRegion(text, milliseconds = KEPT_MILLISECONDS) {
  const line = document.createElement("p");
  // Orca drops a line that is the same as the last, however much later it comes.
  line.textContent = lastLine = text === lastLine ? `${text}\u00a0` : text;
  region.append(line);
  setTimeout(() => line.remove(), milliseconds);
  return line;
}

export function announce(text) {
  if (isSpokenTo()) dispatchEvent(new CustomEvent("speak", { detail: text }));
  else toLiveRegion(text);
}

export function showProblem(text, tell = announce) {
  problem.textContent = text;
  problem.hidden = !text;
  clearTimeout(problemTimer);
  if (!text) return;
  tell(text);
  if (settings().moment) problemTimer = setTimeout(() => showProblem(""), KEPT_MILLISECONDS);
}

// For a change that leaves the page looking as it did.
export function showDone(text) {
  done.textContent = text;
  done.hidden = false;
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => (done.hidden = true), KEPT_MILLISECONDS / 2);
  announce(text);
}
