// What changes from moment to moment: the timer, and the laptop's ears and voice.

const SHORT_SECONDS = 10;
let timer = [];
let timerAt = 0;

export function showPulse(message) {
  if ("timer" in message) [timer, timerAt] = [message.timer, performance.now()];
  showTimer();
  const sound = document.getElementById("sound");
  if (!sound) return;
  if ("sound" in message) [sound.dataset.state, sound.querySelector(".state").textContent] = message.sound;
  if ("level" in message) sound.querySelector("meter").value = message.level;
  if ("partial" in message) sound.querySelector(".partial").textContent = message.partial;
  if ("heard" in message) document.getElementById("heard").textContent = message.heard;
}

function showTimer() {
  const element = document.getElementById("timer");
  if (!element || !timer.length) return;
  const [then, total, running] = timer;
  const left = Math.max(0, then - (running ? (performance.now() - timerAt) / 1000 : 0));
  element.querySelector("b").textContent = Math.ceil(left);
  element.querySelector("progress").value = left / total;
  element.classList.toggle("short", left <= SHORT_SECONDS);
}

setInterval(showTimer, 200);
