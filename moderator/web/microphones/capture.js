// This device's microphone, as raw samples. Browsers' own recordings come in several formats.

const HIGHEST_RATE = 48000;
// The recognisers do better without a telephone's processing.
const PLAIN = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };

export const needsHttps = location.protocol === "http:" && !["127.0.0.1", "localhost"].includes(location.hostname);
export const sentence = (name) => document.getElementById("microphone-words").dataset[name];

// `onSamples` is given each block. An error's message is a sentence for the player.
export async function openMicrophone(onSamples) {
  const help = document.getElementById("microphone-refused");
  let context, stream;

  function close() {
    stream?.getTracks().forEach((track) => track.stop());
    if (context && context.state !== "closed") context.close();
  }

  try {
    // Before anything is awaited, while the tap still allows sound.
    context = new AudioContext();
    if (context.sampleRate > HIGHEST_RATE) {
      context.close();
      context = new AudioContext({ sampleRate: HIGHEST_RATE });
    }
    stream = await navigator.mediaDevices.getUserMedia({ audio: PLAIN });
    await context.audioWorklet.addModule("/static/microphones/samples_worklet.js");
    const worklet = new AudioWorkletNode(context, "samples", { channelCount: 1, channelCountMode: "explicit" });
    const [track] = stream.getAudioTracks();
    // A telephone call or a locked screen leaves the track giving silence.
    const isLive = () => track.readyState === "live" && !track.muted && context.state === "running";
    worklet.port.onmessage = ({ data }) => isLive() && onSamples(data);
    // Safari runs only what leads to the speaker. The worklet gives it silence.
    context.createMediaStreamSource(stream).connect(worklet).connect(context.destination);
    context.resume();
    help.hidden = true;
    return { context, rate: context.sampleRate, isLive, close };
  } catch (error) {
    close();
    const isRefused = ["NotAllowedError", "SecurityError"].includes(error.name);
    help.hidden = !isRefused;
    throw new Error(sentence(isRefused ? "refused" : error.name === "NotReadableError" ? "busy" : "missing"));
  }
}

export function joined(blocks) {
  const samples = new Int16Array(blocks.reduce((count, block) => count + block.length, 0));
  blocks.reduce((at, block) => (samples.set(block, at), at + block.length), 0);
  return samples;
}

export const asBody = (samples) => new Blob([samples], { type: "application/octet-stream" });
