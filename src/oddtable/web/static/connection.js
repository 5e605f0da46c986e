// The live connection. It notices silence, reconnects by itself, and sends again whatever has had no reply.

const TURNED_AWAY = 4000;
const UNREADABLE = 1007;
const HEALTH = new URL("../api/health", import.meta.url);
const QUIET_MS = 2000;
const ANSWER_MS = 2000;
const LONGEST_ANSWER_MS = 30_000;
const PROBE_EVERY_MS = 1000;
const PROBE_MS = 5000;
const unanswered = new Map();
// Pages on plain HTTP have no crypto.randomUUID.
const page = crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
let sent = 0;
let version = Number(document.body.dataset.version);
// Until its first frame, the page has just the regions that it was loaded with, and need not be sent those.
let loaded = document.body.dataset.checksums;
let socket, timer, handlers, turnedAway;
// The deadlines that the table has missed since it last spoke, and how long it is given to answer.
let missed = 0;
let patience = ANSWER_MS;

export function connect(given) {
  handlers = given;
  open(0);
  // A phone that slept can wake with a connection that looks open and is dead.
  for (const event of ["visibilitychange", "online", "pageshow"]) {
    addEventListener(event, () => document.hidden || turnedAway || (missed ? probe() : ping()));
  }
}

export const newKey = () => `${page}-${(++sent).toString(36).padStart(4, "0")}`;

// Resolves with the reply. The key lets the table ignore a message that it has already had.
export function request(message, key = newKey()) {
  const text = JSON.stringify({ key, ...message });
  return new Promise((resolve) => {
    unanswered.set(key, { text, resolve });
    if (isOpen()) socket.send(text);
  });
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;

function next(step, wait) {
  clearTimeout(timer);
  timer = setTimeout(step, wait);
}

function ping() {
  if (!isOpen()) return;
  socket.send(JSON.stringify({ key: "" }));
  next(miss, patience);
}

// One missed deadline may be a hiccup, which a new socket mends before anyone need be told.
function miss() {
  if (++missed > 1) handlers.lost();
  next(miss, PROBE_EVERY_MS);
  probe();
}

// Browsers hold back a WebSocket for longer after each one that fails, so the table is looked for over plain HTTP.
async function probe() {
  const [silent, began, limit] = [socket, performance.now(), new AbortController()];
  setTimeout(() => limit.abort(), PROBE_MS);
  const response = await fetch(HEALTH, { cache: "no-store", signal: limit.signal }).catch(() => null);
  if (!response?.ok || socket !== silent || !missed || turnedAway) return;
  // The table is there, so the silence may have been a long message on a slow network.
  if (isOpen()) patience = Math.min(2 * patience, LONGEST_ANSWER_MS);
  open(performance.now() - began);
}

function open(roundTrip) {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const address = new URL(`live${location.search}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  address.searchParams.set("after", version);
  if (loaded) address.searchParams.set("loaded", loaded);
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  next(miss, ANSWER_MS + Math.max(1000, 3 * roundTrip));
  socket.onopen = () => {
    next(miss, patience);
    for (const { text } of unanswered.values()) socket.send(text);
    handlers.opened();
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(new TextDecoder().decode(data)));
  socket.onclose = ({ code, reason }) => {
    if (code === UNREADABLE) giveUp(reason);
    turnedAway = code === TURNED_AWAY;
    turnedAway ? clearTimeout(timer) : next(miss, missed ? PROBE_EVERY_MS : 100);
    handlers.lost(turnedAway ? reason : undefined);
  };
}

// Sending it again would only end the next connection too.
function giveUp(detail) {
  for (const { resolve } of unanswered.values()) resolve({ problem: { detail } });
  unanswered.clear();
}

function receive(frame) {
  missed = 0;
  loaded = null;
  next(ping, QUIET_MS);
  // The host has gone back to a backup, so this page shows moves that never happened.
  if (frame.version < version) return location.reload();
  const changed = frame.version > version || frame.regions || frame.pointers;
  version = frame.version;
  if (changed) handlers.frame(frame);
  handlers.heard();
  for (const reply of frame.replies ?? []) {
    unanswered.get(reply.key)?.resolve(reply);
    unanswered.delete(reply.key);
  }
  if (!unanswered.size) patience = ANSWER_MS;
}
