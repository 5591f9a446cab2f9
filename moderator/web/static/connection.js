// The page's socket. It comes back after a locked screen, a lost network or a restart.
import { announce } from "./announcer.js";

const SILENT_MILLISECONDS = 12000;
const RETRY_MILLISECONDS = 1000;
const offline = document.getElementById("offline");
let leaving = false;

export function go(url) {
  if (leaving) return;
  leaving = true;
  if (!url || url === location.pathname + location.search) location.reload();
  // Back must never lead to the seat of whoever held the laptop before.
  else if (url.includes("/seat/") || location.pathname.includes("/seat/")) location.replace(url);
  else location.assign(url);
}

export function follow(update) {
  let socket, watchdog;
  let failures = 0;
  let after = document.body.dataset.after ?? "";

  function connectIn(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, milliseconds);
  }

  function connect() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    const query = new URLSearchParams(location.search);
    query.set("after", after);
    socket = new WebSocket(`ws://${location.host}${location.pathname}?${query}`);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      failures = 0;
      offline.hidden = true;
      after = message.after ?? after;
      connectIn(SILENT_MILLISECONDS);
      update(message);
      document.body.dataset.connected = "";
    };
    socket.onclose = () => {
      delete document.body.dataset.connected;
      if (++failures === 2 && !leaving && !document.querySelector("[data-waits]")) {
        offline.hidden = false;
        announce(offline.textContent);
      }
      connectIn(RETRY_MILLISECONDS);
    };
    connectIn(SILENT_MILLISECONDS);
  }

  // A phone that wakes up cannot tell whether its old socket is alive.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
