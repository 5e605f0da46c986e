// Synthesised sounds, and the button that mutes them. Nothing here waits for a frame, so a background tab is heard.

import { _ } from "./messages.js";

// A TV is often a second window on the GM's laptop, and one of the two should be able to keep quiet.
const MUTED = document.body.matches(".as-screen") ? "screen muted" : "muted";
const LATE_MS = 1000;
const IDLE_MS = 3000;
// When each bounce of the dice comes, in seconds.
const BOUNCES = [0, 0.09, 0.2, 0.29, 0.4, 0.48, 0.55, 0.6, 0.64];
const CHIME_HERTZ = [659, 988];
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
  context ??= new AudioContext();
  wake();
  draw();
}

async function play(sound, delay = 0) {
  if (!isOn()) return;
  const asked = performance.now();
  const awake = await wake();
  // A browser that holds sound back lets it go at the next tap, when it is no longer news.
  if (awake && isOn() && performance.now() - asked < LATE_MS) sound(context.currentTime + delay);
}

function fadingOut(start, volume, seconds) {
  const fader = new GainNode(context, { gain: 0 });
  fader.gain.setValueAtTime(0, start);
  fader.gain.linearRampToValueAtTime(volume, start + 0.003);
  fader.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  fader.connect(context.destination);
  return fader;
}

// Each bounce is a burst of noise, at a pitch of its own.
function rattle(start) {
  const buffer = new AudioBuffer({ length: Math.round(context.sampleRate / 10), sampleRate: context.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  for (const after of BOUNCES) {
    const at = start + after + 0.02 * Math.random();
    const noise = new AudioBufferSourceNode(context, { buffer });
    const pitch = new BiquadFilterNode(context, { type: "bandpass", frequency: 1400 + 1800 * Math.random(), Q: 3 });
    noise.connect(pitch).connect(fadingOut(at, 1.4 * (1 - after), 0.07));
    noise.start(at);
  }
}

function chime(start) {
  for (const [nth, frequency] of CHIME_HERTZ.entries()) {
    const at = start + 0.14 * nth;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    note.connect(fadingOut(at, 0.25, 0.8));
    note.start(at);
    note.stop(at + 0.8);
  }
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

// The button is left to do what it says.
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
