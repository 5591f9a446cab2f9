// A WAV file of silence.

const RATE = 8000;
// Android takes a sound of five seconds or less for a signal, and does not pause it.
const SECONDS = 8;

export function silence() {
  const bytes = 2 * RATE * SECONDS;
  // Plain samples in one channel, of two bytes and so 16 bits each.
  const format = [Uint16Array.of(1, 1), Uint32Array.of(RATE, 2 * RATE), Uint16Array.of(2, 16)];
  const head = ["RIFF", Uint32Array.of(36 + bytes), "WAVEfmt ", Uint32Array.of(16), ...format];
  return new Blob([...head, "data", Uint32Array.of(bytes), new Uint8Array(bytes)], { type: "audio/wav" });
}
