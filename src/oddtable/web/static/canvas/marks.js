// Keeps the strokes and faces that the table has sent. The scripts that show them load once the page has a picture.

// HTML by canvas, then by layer, then by id.
const canvases = new Map();
let surfaces;
let stale = false;

export function marksOn(canvas) {
  if (!canvases.has(canvas)) canvases.set(canvas, { strokes: new Map(), faces: new Map() });
  return canvases.get(canvas);
}

// A new connection sends every mark again, and says nothing of those that went meanwhile.
export function expectAllMarks() {
  stale = true;
}

async function load() {
  if (document.getElementById("viewer")) await import("./controls.js");
  return import("./surface.js");
}

// Call it whenever regions have been drawn, since that wipes the pictures in them.
export async function showMarks({ marks = [], pointers = [] } = {}) {
  for (const { canvas, layer, id, html } of marks) html ? marksOn(canvas)[layer].set(id, html) : marksOn(canvas)[layer].delete(id);
  if (!surfaces && !document.querySelector("[data-canvas]:not([data-canvas=''])")) return;
  surfaces ??= await load();
  surfaces.render();
  pointers.forEach(surfaces.showPointer);
}

export function receiveMarks(frame) {
  if (stale) canvases.clear();
  stale = false;
  showMarks(frame);
}
