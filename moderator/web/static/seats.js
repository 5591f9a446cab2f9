// The start page's names, as seats that can be put in order.
import { announce } from "./announcer.js";

const MOST_SHOWN = 40;
const field = document.querySelector("textarea#names");
const list = document.getElementById("seats");

function names() {
  const parts = field.value.split(/[\n\r\t,;，、；]/);
  return parts.map((part) => part.replace(/^\s*(\d+[.)]|[-*•])\s+/, "").trim()).filter(Boolean);
}

function move(from, step) {
  const order = names();
  const to = (from + step + order.length) % order.length;
  order.splice(to, 0, ...order.splice(from, 1));
  field.value = order.join(field.value.trim().includes("\n") ? "\n" : ", ");
  show();
  list.children[to].querySelectorAll("button")[step > 0 ? 1 : 0].focus();
  announce(list.dataset.moved.replace("#", to + 1).replace("%", () => order[to]));
}

function arrow(name, seat, step) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = step > 0 ? "›" : "‹";
  button.setAttribute("aria-label", list.dataset[step > 0 ? "later" : "earlier"].replace("%", () => name));
  button.addEventListener("click", () => move(seat, step));
  return button;
}

function show() {
  const seats = names().slice(0, MOST_SHOWN).map((name, seat) => {
    const item = document.createElement("li");
    item.className = `c${seat % 8}`;
    item.append(arrow(name, seat, -1), `${seat + 1} ${name}`, arrow(name, seat, 1));
    return item;
  });
  list.replaceChildren(...seats);
}

if (field) {
  field.addEventListener("input", show);
  show();
}
