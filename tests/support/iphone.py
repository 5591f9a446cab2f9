"""Scripts that make any browser keep the rules that WebKit has for an iPhone."""

# Over plain HTTP there is no screen lock. An element that starts to play pauses every other
# (ConcurrentPlaybackNotPermitted), and so does pulling the earphones out.
ONE_SOUND_AT_A_TIME = """
delete Navigator.prototype.wakeLock;
const players = new Set(), play = HTMLMediaElement.prototype.play;
Object.assign(window, { losses: 0, linesFinished: 0 });
addEventListener("earphones-lost", () => losses++);
HTMLMediaElement.prototype.play = function () {
  if (!players.has(this)) {
    this.addEventListener("pause", () => this.ended && !this.videoWidth && linesFinished++);
  }
  players.add(this).forEach((other) => other === this || other.pause());
  return play.call(this);
};
window.pullEarphonesOut = () => players.forEach((each) => each.pause());
window.isSpeaking = () => [...players].some((p) => !p.paused && p.currentTime && !p.videoWidth);
window.staysOn = () => [...players].some((p) => !p.paused && p.videoWidth && !p.loop && !p.muted);
"""
# WebKit on Linux plays through GStreamer, which can deadlock if a sound is dropped while it is
# still being opened. An iPhone has no GStreamer. With this, no reply arrives at such a moment.
WAITS_FOR_GSTREAMER = """
window.isOpening = () => [...players].some((p) => p.getAttribute("src") && p.readyState < 2);
const fetchAtOnce = fetch;
window.fetch = async (...request) => {
  const reply = await fetchAtOnce(...request);
  while (isOpening()) await new Promise((resolve) => setTimeout(resolve, 20));
  return reply;
};
"""
# The microphone opens only once `allow()` is called. A screen lock needs a tap that is under way.
ASKS_FIRST = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  await new Promise((resolve) => (window.allow = resolve));
  window.allow = null;
  return open(wanted);
};
async function request() {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  const lock = new EventTarget();
  lock.release = () => ((lock.released = true), lock.onrelease?.());
  return (window.screenLock = lock);
}
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
