// The buttons on a picture, and the full-screen viewer.

import { _ } from "../messages.js";
import { mayDraw, moveFace, placeFace, removeFace, send, takeBack } from "./actions.js";
import "./dragging.js";
import { zoomByWheel } from "./gestures.js";
import { forget } from "./history.js";
import { ZOOM_STEP } from "./keyboard.js";
import { marksOn } from "./marks.js";
import { fit, look, onSheet, render, reset, SIDE, stateOf, surfacesOf } from "./surface.js";

const FACES_IN_A_ROW = 5;
const FACE_GAP = SIDE / 8;
const viewer = document.getElementById("viewer");
const [viewed, picture] = [viewer.querySelector("[data-canvas]"), viewer.querySelector("img")];
const addressIn = (surface) => surface.querySelector("img").getAttribute("src");
// The picture's address on the page, whether its large size has been asked for, and whether the pen is on.
let address, enlarged;
let pen = false;

function open(surface) {
  [address, enlarged] = [addressIn(surface), false];
  const title = surface.getAttribute("aria-label");
  viewed.dataset.canvas = surface.dataset.canvas;
  viewed.setAttribute("aria-label", title);
  Object.assign(picture, { alt: title, hidden: !address }, address && { src: address });
  reset(viewed);
  viewer.showModal();
  viewed.focus();
  render();
  fit(viewed);
}

// The small size stays on show until the large one is ready.
viewed.addEventListener("fitted", async ({ detail: width }) => {
  const blurred = picture.complete && width * devicePixelRatio > picture.naturalWidth;
  if (enlarged || !blurred || !address?.startsWith("pictures/")) return;
  enlarged = true;
  const [small, large] = [address, Object.assign(new Image(), { src: `${address}?size=large` })];
  enlarged = await large.decode().then(() => true, () => false);
  if (enlarged && address === small) picture.src = large.src;
});

viewed.addEventListener("wheel", zoomByWheel, { passive: false });

viewer.addEventListener("close", () => {
  if (viewer.open) return;
  [viewed.dataset.canvas, pen] = ["", false];
  render();
});

// A question or the X-card must not go unseen behind the picture.
addEventListener("summoned", () => viewer.close());

const TOOLS = {
  open,
  close: () => viewer.close(),
  "zoom-in": (surface) => look(surface, ZOOM_STEP, stateOf(surface).centre),
  "zoom-out": (surface) => look(surface, 1 / ZOOM_STEP, stateOf(surface).centre),
  pen: () => {
    pen = !pen;
    render();
  },
  "take-back": takeBack,
  clear: (surface, { dataset }) => {
    if (!confirm(dataset.warning)) return;
    forget(surface.dataset.canvas);
    send(surface, { type: "clear_canvas" }, _("Clear the picture"));
  },
};

// A tap on a face in the tray puts it near the middle of the view, clear of those before it, or takes it off again.
function toggleFace(character) {
  const [{ faces }, { centre, zoom }] = [marksOn(viewed.dataset.canvas), stateOf(viewed)];
  if (faces.has(character)) return removeFace(viewed, character);
  const [column, row] = [((faces.size + 2) % FACES_IN_A_ROW) - 2, Math.floor(faces.size / FACES_IN_A_ROW)];
  moveFace(viewed, character, onSheet({ x: centre.x + (column * FACE_GAP) / zoom, y: centre.y + (row * FACE_GAP) / zoom }));
  placeFace(viewed, character);
}

document.addEventListener("click", ({ target }) => {
  const [tool, face] = [target.closest(".canvas [data-tool]"), target.closest(".canvas-tray [data-character]")];
  if (tool) TOOLS[tool.dataset.tool](tool.closest(".canvas").querySelector("[data-canvas]"), tool);
  if (face) toggleFace(face.dataset.character);
});

addEventListener("canvases", () => {
  const { canvas } = viewed.dataset;
  pen &&= mayDraw();
  document.body.classList.toggle("may-draw", mayDraw());
  for (const box of document.querySelectorAll(".canvas")) {
    const button = box.querySelector("[data-tool=pen]");
    button?.setAttribute("aria-pressed", pen);
    box.classList.toggle("drawing", pen && button !== null);
  }
  for (const face of viewer.querySelectorAll(".canvas-tray button")) {
    face.setAttribute("aria-pressed", marksOn(canvas).faces.has(face.dataset.character));
  }
  // A picture that has been hidden or replaced is not left on show.
  if (viewer.open && !surfacesOf(canvas).some((surface) => surface !== viewed && addressIn(surface) === address)) viewer.close();
});
