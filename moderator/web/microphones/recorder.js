// Records one clip at a seat. While it does, the room's microphones hear nothing.
import { settings } from "../frame/announcer.js";
import { asBody, joined, openMicrophone, sentence } from "./capture.js";
import { ask, post } from "../frame/forms.js";
import { drop } from "../frame/voice.js";

export { needsHttps } from "./capture.js";
export const secureAddress = () => `${settings().base}/secure`;

// People let go as they finish the word.
const TAIL_MILLISECONDS = 200;
const START_MILLISECONDS = 4000;
// Opening takes long enough to lose a word, so it stays open between guesses.
const KEPT_OPEN_MILLISECONDS = 120000;
let microphone, closing, onSamples;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function close() {
  microphone?.close();
  microphone = null;
}

export async function openEarly() {
  clearTimeout(closing);
  if (!microphone?.isLive()) {
    close();
    microphone = await openMicrophone((block) => onSamples?.(block));
  }
  closing = setTimeout(close, KEPT_OPEN_MILLISECONDS);
}

// `onFull` is called at the limit of length. `aloud` is for words that the room may hear.
// Gives null if `isWanted()` is false by the time that the microphone is open.
export async function record(onFull, { aloud, isWanted }) {
  drop(() => true);
  await openEarly();
  if (!isWanted()) return null;
  const { rate } = microphone;
  const most = rate * Number(sentence("seconds"));
  const blocks = [];
  let count = 0;

  function end() {
    onSamples = null;
    // An open microphone makes wireless earphones sound like a telephone.
    if (!aloud) close();
    ask("recording").catch(() => {});
  }

  const flowing = new Promise((resolve) => {
    onSamples = (block) => {
      resolve(true);
      if (count > most) return;
      count += block.length;
      if (count > most) onFull();
      else blocks.push(block);
    };
  });
  try {
    await ask("recording", { on: "yes", aloud: aloud ? "yes" : "" });
    if (!(await Promise.race([flowing, pause(START_MILLISECONDS)]))) throw new Error(sentence("busy"));
  } catch (error) {
    end();
    throw error;
  }
  const { moment } = settings();
  return {
    cancel: end,
    async stop() {
      await pause(TAIL_MILLISECONDS);
      end();
      return { samples: joined(blocks), rate, moment };
    },
  };
}

// The clip is about the moment at which it was begun.
export function sendClip(action, { samples, rate, moment }, fields = {}) {
  const all = new URLSearchParams({ moment, rate, ...fields });
  return post(`${settings().base}/${action}?${all}`, asBody(samples));
}

document.addEventListener("visibilitychange", () => document.hidden && close());
