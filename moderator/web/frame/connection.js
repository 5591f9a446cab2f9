// The page's link to the laptop. It comes back after a locked screen, a lost network or a restart.
import { announce, showDone } from "./announcer.js";

const SILENT_MILLISECONDS = 12000;
const FIRST_MILLISECONDS = 4000;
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

// Each way of following gives the way to stop it.
function bySocket(query, onMessage, onFailure) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}?${query}`);
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = onFailure;
  return () => {
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
}

// Some networks block sockets, and on some iPhones they hang or are refused.
function byPolling(query, onMessage, onFailure) {
  const stopping = new AbortController();
  const request = { headers: { Accept: "application/json" }, signal: stopping.signal };
  query.set("poll", String(Math.random()).slice(2));

  async function poll() {
    for (;;) {
      const messages = await (await fetch(`${location.pathname}?${query}`, request)).json();
      if (!messages.length || leaving) return;
      for (const message of messages) stopping.signal.aborted || onMessage(message);
      if (leaving) return;
    }
  }

  const fail = () => stopping.signal.aborted || onFailure();
  poll().then(fail, fail);
  return () => stopping.abort();
}

export function follow(update) {
  let stop, timer, hasAnswered, hasEnded;
  let way = bySocket;
  let failures = 0;
  let after = document.body.dataset.after ?? "";

  function later(act, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  }

  function onMessage(message) {
    // After several failures the laptop itself was away, so the socket gets another chance.
    const isDoubtful = way === byPolling && failures > 1;
    [failures, hasAnswered] = [0, true];
    offline.hidden = true;
    after = message.after ?? after;
    hasEnded = message.ends;
    if (isDoubtful) way = bySocket;
    later(connect, isDoubtful ? 0 : SILENT_MILLISECONDS);
    update(message);
    if (isDoubtful || hasEnded) return stop();
    if (way === byPolling && !("polls" in document.body.dataset)) showDone(offline.dataset.polling);
    document.body.toggleAttribute("data-polls", way === byPolling);
    document.body.dataset.connected = "";
  }

  function onFailure() {
    stop?.();
    delete document.body.dataset.connected;
    if (++failures === 2 && !leaving) {
      offline.hidden = false;
      announce(offline.textContent);
    }
    if (!hasAnswered) way = way === bySocket ? byPolling : bySocket;
    later(connect, failures === 1 && !hasAnswered ? 0 : RETRY_MILLISECONDS);
  }

  function connect() {
    stop?.();
    if (hasEnded) return;
    const query = new URLSearchParams(location.search);
    query.set("after", after);
    hasAnswered = false;
    later(onFailure, FIRST_MILLISECONDS);
    try {
      stop = way(query, onMessage, onFailure);
    } catch {
      // A browser that forbids sockets may have none, or refuse at once.
      onFailure();
    }
  }

  // A phone that wakes up cannot tell whether its old socket is alive.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
