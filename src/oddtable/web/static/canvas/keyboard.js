// Pointing, drawing, zooming and moving faces by keyboard.

import { isDrawing, Line, moveFace, movingTo, placeFace, point, removeFace } from "./actions.js";
import { look, onSheet, render, stateOf } from "./surface.js";

export const ZOOM_STEP = 1.5;
const STEP = 250;
const SHIFTED_STEP = 1000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

// The line whose pen is down, and the face that arrow keys are moving. A face is sent once the key is let go.
let line, nudged;

// Zoomed in, the steps are finer and the view follows.
function stepped(surface, { x, y }, { key, shiftKey }) {
  const [[across, down], step] = [ARROWS[key], (shiftKey ? SHIFTED_STEP : STEP) / stateOf(surface).zoom];
  const spot = onSheet({ x: Number(x) + across * step, y: Number(y) + down * step });
  look(surface, 1, spot);
  return spot;
}

function liftPen() {
  line?.end();
  line = null;
}

function settleFace() {
  if (nudged) placeFace(nudged.surface, nudged.character);
  nudged = null;
}

// These two give whether the key was theirs.
function onFace(surface, { dataset }, event) {
  const { character } = dataset;
  if (event.key in ARROWS) {
    moveFace(surface, character, stepped(surface, movingTo(surface, character) ?? dataset, event));
    nudged = { surface, character };
  } else if (["Delete", "Backspace"].includes(event.key)) {
    surface.focus();
    removeFace(surface, character);
  } else return false;
  return true;
}

function onSurface(surface, event) {
  const state = stateOf(surface);
  if (event.key in ARROWS) {
    state.cursor = stepped(surface, state.cursor, event);
    line?.extend(state.cursor);
    render();
  } else if (["Enter", " "].includes(event.key)) {
    if (event.repeat) return true;
    if (line) liftPen();
    else if (isDrawing(surface)) line = new Line(surface, state.cursor);
    else point(surface, state.cursor);
  } else return false;
  return true;
}

function onZoom(surface, { key }) {
  if (!(key in ZOOMS && surface?.closest("#viewer"))) return false;
  look(surface, ZOOMS[key], stateOf(surface).centre);
  return true;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const surface = target.closest(".canvas")?.querySelector("[data-canvas]");
  const used = target === surface ? onSurface(surface, event) : target.matches(".canvas-face") && onFace(surface, target, event);
  if (used || onZoom(surface, event)) event.preventDefault();
});

document.addEventListener("keyup", settleFace);
document.addEventListener("focusout", () => {
  liftPen();
  settleFace();
});
