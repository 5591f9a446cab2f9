// What a player is typing outlives a reload. A laptop that is passed round keeps nothing.
import { recall, remember } from "../frame/memory.js";

const fields = () => document.querySelectorAll("main:not([data-laptop-turn]) [data-draft]");
const seat = location.pathname;
const restored = new WeakSet();

function save() {
  const typed = [...fields()].filter((field) => field.value !== field.defaultValue);
  const drafts = Object.fromEntries(typed.map((field) => [field.id, field.value]));
  remember("drafts", typed.length ? { seat, drafts } : null);
}

export function restoreDrafts() {
  if (!document.querySelector("main[data-moment]:not([data-laptop-turn])")) return;
  const kept = recall("drafts");
  for (const field of fields()) {
    if (!restored.has(field) && kept?.seat === seat && field.id in kept.drafts) {
      field.value = kept.drafts[field.id];
    }
    restored.add(field);
  }
  if (!kept || kept.seat === seat) save();
}

document.addEventListener("input", (event) => event.target.matches("[data-draft]") && save());
