// A seat's own button for saying a guess or a reply.
import { showDone, showProblem } from "../frame/announcer.js";
import { sentence } from "./capture.js";
import { needsHttps, openEarly, sendClip } from "./recorder.js";
import { speakButton } from "./speak_button.js";

document.body.classList.toggle("needs-https", needsHttps);

speakButton("#speak", {
  aloud: true,
  start: () => navigator.vibrate?.(30),
  async finish(clip) {
    const { heard } = await (await sendClip("speak", clip)).json();
    if (heard) showDone(sentence("heard").replace("%", () => heard));
  },
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "try-microphone") return;
  openEarly().then(
    () => showDone(sentence("ready")),
    (error) => showProblem(error.message),
  );
});
