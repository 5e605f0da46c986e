// Plays the sounds, in a background tab too, and works the button that mutes them.

import { _ } from "./messages.js";
import { afterPaint } from "./paint.js";
import { chime, rattle } from "./synth.js";

// A TV is often a second window on the GM's laptop, and one of the two should be able to keep quiet.
const MUTED = document.body.matches(".as-screen") ? "screen muted" : "muted";
const LATE_MS = 1000;
const IDLE_MS = 3000;
const button = document.getElementById("sound");

let muted = localStorage.getItem(MUTED) === "true";
let context, idle;

const isOn = () => Boolean(context) && !muted;

function draw() {
  button.classList.toggle("off", !isOn());
  button.title = button.lastElementChild.textContent = isOn() ? _("Mute") : _("Turn sound on");
}

// A running context drains a phone's battery even in silence.
function wake() {
  clearTimeout(idle);
  idle = setTimeout(() => context.suspend(), IDLE_MS);
  // A phone refuses during a call, and the table plays on in silence.
  return context.resume().then(() => true, () => false);
}

// Browsers allow sound only from a context that was first started in a tap or a key press.
function unlock() {
  if (muted || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  const first = !context;
  context ??= new AudioContext();
  wake();
  if (first) draw();
}

async function play(sound, delay = 0) {
  if (!isOn()) return;
  const asked = performance.now();
  await new Promise(afterPaint);
  const awake = await wake();
  // A browser that holds sound back lets it go at the next tap, when it is no longer news.
  if (awake && isOn() && performance.now() - asked < LATE_MS) sound(context, context.currentTime + delay);
}

export const playDice = () => play(rattle);
export const playYourTurn = (delay) => play(chime, delay);

button.addEventListener("click", () => {
  muted = isOn();
  unlock();
  draw();
  playDice();
  localStorage.setItem(MUTED, muted);
});

// Any gesture unlocks the sound, except one on the button, which has its own listener.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, ({ target }) => button.contains(target) || unlock(), true);
}

// Another tab has been muted, or unmuted.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== MUTED) return;
  muted = newValue === "true";
  draw();
});

draw();
