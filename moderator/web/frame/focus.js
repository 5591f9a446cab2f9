// Focus stays where it is. When its element goes, it moves to what is wanted next.

function wanted() {
  const typing = document.querySelector("[data-types] [data-leads]");
  return typing ?? document.querySelector("[data-focus]:not(details:not([open]) *)");
}

export function focusFirst() {
  wanted()?.focus({ preventScroll: true });
}

export function keepFocus(change) {
  const before = document.activeElement;
  const wasLeading = before.matches("[data-leads]");
  change();
  const idle = before === document.body || before.matches("h1");
  // A guess that was just typed in hands over to the next, unless more is being typed.
  const isDone = wasLeading && !before.matches("[data-leads]") && !isEdited(before);
  if (before.isConnected && !idle && !isDone) return;
  const leading = wasLeading && document.querySelector("[data-leads]");
  const same = !before.isConnected && before.id && document.getElementById(before.id);
  const next = same || leading || wanted() || (!idle && document.querySelector("h1[tabindex]"));
  if (next) next.focus({ preventScroll: idle || next.matches("h1") });
}

export function isEdited(field) {
  // What was sent may be stored as something else: "pass", or "same as Bo".
  if (field.value === field.sentValue) return false;
  return field.value.trim().replace(/\s+/g, " ") !== field.defaultValue;
}
