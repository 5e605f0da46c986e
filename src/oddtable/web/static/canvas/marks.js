// Keeps the strokes and faces that the table has sent. The scripts that show them are not loaded for someone
// who is still choosing a character, until a picture comes into view.

// HTML by canvas, then by layer, then by id.
const canvases = new Map();
let surfaces;
let stale = false;

export function marksOn(canvas) {
  if (!canvases.has(canvas)) canvases.set(canvas, { strokes: new Map(), faces: new Map() });
  return canvases.get(canvas);
}

function keep(marks) {
  for (const { canvas, layer, id, html } of marks) html ? marksOn(canvas)[layer].set(id, html) : marksOn(canvas)[layer].delete(id);
}

// If the table has moved on, a new connection sends every mark again, and says nothing of those that went meanwhile.
export function expectAllMarks() {
  stale = true;
}

async function load() {
  sightings.disconnect();
  // A browser never tries a failed import again. The first frame after an outage looks for pictures afresh.
  if (!document.getElementById("offline").hidden) return;
  [surfaces] = await Promise.all([import("./surface.js"), document.getElementById("viewer") && import("./controls.js")]);
  surfaces.render();
}

const sightings = new IntersectionObserver((pictures) => pictures.some(({ isIntersecting }) => isIntersecting) && load());

export function showMarks() {
  if (surfaces) surfaces.render();
  else if (!document.body.matches(".newcomer")) load();
  else for (const picture of document.querySelectorAll("[data-canvas]")) sightings.observe(picture);
}

export function receiveMarks({ marks = [] }, isNewer) {
  const replaced = stale && isNewer;
  stale = false;
  if (replaced) canvases.clear();
  keep(marks);
  if (replaced || marks.length) showMarks();
}

export async function showPointers({ pointers = [] }) {
  if (pointers.length && !surfaces) await load();
  for (const pointer of pointers) surfaces?.showPointer(pointer);
}

keep(JSON.parse(document.body.dataset.marks));
delete document.body.dataset.marks;
addEventListener("drawn", showMarks);
