// Dragging an unplayed scene by its grip, with a mouse or a finger. Its arrow button serves the keyboard.

import { post } from "./commands.js";

const EDGE_PIXELS = 60;
const panel = document.getElementById("panel");
let drag;

const movable = () => [...panel.querySelectorAll(".scenes > [data-movable]")];

// The scene that the pointer is nearest to, and whether it is over that scene's lower half.
function placeAt(y) {
  const rows = movable();
  const row = rows.find((one) => y < one.getBoundingClientRect().bottom) ?? rows.at(-1);
  const { top, height } = row.getBoundingClientRect();
  return { row, after: y > top + height / 2 };
}

function mark(place) {
  for (const row of movable()) {
    row.classList.toggle("dragged", Boolean(place) && row.dataset.key === drag);
    row.classList.toggle("drop-before", row === place?.row && !place.after);
    row.classList.toggle("drop-after", row === place?.row && place.after);
  }
}

// A scene joins the chapter of the one that it is dropped on.
function drop({ row, after }) {
  const rows = movable();
  const from = rows.findIndex((one) => one.dataset.key === drag);
  const gap = rows.indexOf(row) + Number(after);
  const places = gap - from - Number(gap > from);
  const { chapter } = row.dataset;
  if (from < 0 || !(places || chapter !== rows[from].dataset.chapter)) return;
  post(rows[from], { type: "move_scene", scene: drag, places, chapter }, rows[from].querySelector("b").textContent);
}

panel.addEventListener("pointerdown", ({ target, pointerId }) => {
  if (!target.matches(".grip")) return;
  drag = target.closest("li").dataset.key;
  target.setPointerCapture(pointerId);
});

panel.addEventListener("pointermove", ({ clientY }) => {
  if (!drag) return;
  const { top, bottom } = panel.getBoundingClientRect();
  panel.scrollBy(0, (Math.max(0, clientY - bottom + EDGE_PIXELS) - Math.max(0, top + EDGE_PIXELS - clientY)) / 4);
  mark(placeAt(clientY));
});

for (const ending of ["pointerup", "pointercancel"]) {
  panel.addEventListener(ending, ({ clientY }) => {
    if (!drag) return;
    if (ending === "pointerup") drop(placeAt(clientY));
    mark(null);
    drag = null;
  });
}
