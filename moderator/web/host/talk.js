// Push-to-talk, for loud rooms.
import { showProblem } from "../frame/announcer.js";
import { post } from "../frame/forms.js";
import { whileHeld } from "../frame/holding.js";

// In order, or a quick press could leave the microphone open.
let last = Promise.resolve();

function tell(button, down) {
  last = last
    .then(() => post(button.dataset.talk, new URLSearchParams({ down })))
    .catch((error) => showProblem(error.message));
}

whileHeld("[data-talk]", (button) => tell(button, "yes"), (button) => tell(button, ""));
