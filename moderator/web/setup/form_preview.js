// A form that starts something shows what it would do: the seats, the groups and any warnings.
import { announce } from "../frame/announcer.js";
import { post } from "../frame/forms.js";
import { morph } from "../frame/morph.js";

const PAUSE_MILLISECONDS = 150;
const field = (id) => document.getElementById(id);
let timer, shownForm;
let [asked, shown] = [0, 0];

async function show(mine) {
  const form = document.querySelector("form[data-preview]");
  // If this fails, sending the form says why.
  const reply = await post(form.dataset.preview, new FormData(form)).catch(() => null);
  const parts = (await reply?.json()) ?? {};
  if (mine !== asked) return;
  const before = warnings();
  for (const [id, html] of Object.entries(parts)) morph(field(id), html);
  const fresh = warnings().filter((warning) => !before.includes(warning));
  if (shown && fresh.length) announce(fresh[0]);
  shown = mine;
}

const warnings = () => [...document.querySelectorAll(".understood :is(.warnings li, .question legend, #roster-count)")].map((each) => each.textContent);

function showSoon() {
  clearTimeout(timer);
  timer = setTimeout(show, PAUSE_MILLISECONDS, ++asked);
}

// The names are rewritten as they were understood, so the seats must not be out of date.
function move(button) {
  const [list, item] = [field("seats"), button.closest("li")];
  if (list.dataset.stale) return;
  const items = [...list.children];
  const from = items.indexOf(item);
  const to = (from + Number(button.dataset.move) + items.length) % items.length;
  items.splice(to, 0, ...items.splice(from, 1));
  list.replaceChildren(...items);
  field("names").value = items.map((each) => each.dataset.name).join("\n");
  button.focus();
  announce(list.dataset.moved.replace("#", to + 1).replace("%", () => item.dataset.name));
  showSoon();
}

// A printed set comes with its own players.
function seatSet({ dataset }) {
  if (!dataset.players) return;
  const players = dataset.players.toLowerCase().split("\n");
  field("names").value = dataset.players;
  for (const each of ["helped", "child_seats"].map(field)) {
    const names = each.value.split(/[,;，、；]/).map((name) => name.trim());
    each.value = names.filter((name) => players.includes(name.toLowerCase())).join(", ");
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.preview || target.matches("[data-saying]")) return;
  if (target.id === "set") seatSet(target.selectedOptions[0]);
  if (target.matches("#names, #set")) field("seats")?.setAttribute("data-stale", "yes");
  showSoon();
});

// A late preview would put the form back as it was before its class was kept.
document.addEventListener("submit", () => clearTimeout(timer));
document.addEventListener("refused", () => shownForm && showSoon());

document.addEventListener("click", ({ target }) => target.matches("[data-move]") && move(target));

// Enter after retyping a name must not start the tables. In the class's name, it keeps the class.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".roster input")) return;
  event.preventDefault();
  if (event.target.id === "class_name" && !event.isComposing) field("keep-class").click();
});

// The overview makes its form anew when the last table closes.
function watch() {
  const form = document.querySelector("form[data-preview]");
  if (form && form !== shownForm) show(++asked);
  shownForm = form;
}

watch();
if (shownForm) new MutationObserver(watch).observe(field("main"), { childList: true });
