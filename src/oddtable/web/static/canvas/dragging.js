// Dragging a face onto a picture, across it, or off it.

import { mayDraw, moveFace, placeFace, removeFace } from "./actions.js";
import { distance, TAP_PIXELS } from "./gestures.js";
import { isOnSheet, spotAt } from "./surface.js";

let drag;
// Letting go of a dragged face is not also a tap on it.
let dropped = false;

document.addEventListener("pointerdown", (event) => {
  dropped = false;
  const source = event.target.closest("[data-character]");
  if (source && event.isPrimary && !event.button && mayDraw()) drag = { source, start: event, from: source.closest("[data-canvas]") };
});

function ghostOf(source) {
  const ghost = Object.assign(source.querySelector("img").cloneNode(), { className: "canvas-ghost" });
  return (source.closest("dialog") ?? document.body).appendChild(ghost);
}

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.start.pointerId || (!drag.ghost && distance(drag.start, event) < TAP_PIXELS)) return;
  drag.ghost ??= ghostOf(drag.source);
  Object.assign(drag.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
});

function drop({ source, from }, event) {
  const { character } = source.dataset;
  const surface = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-canvas]");
  if (surface && isOnSheet(spotAt(surface, event))) {
    moveFace(surface, character, spotAt(surface, event));
    placeFace(surface, character);
  } else if (from) removeFace(from, character);
}

function letGo(event) {
  if (event.pointerId !== drag?.start.pointerId) return;
  const ended = drag;
  drag = null;
  ended.ghost?.remove();
  dropped = Boolean(ended.ghost) && event.type === "pointerup";
  if (dropped) drop(ended, event);
}

for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, letGo);

addEventListener("click", (event) => {
  if (!dropped || !event.detail) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// The browser would drag the face's image away instead.
document.addEventListener("dragstart", (event) => drag && event.preventDefault());
