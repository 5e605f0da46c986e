// Fingers and mice on a picture: a tap points, a drag draws or pans, and a pinch or the wheel zooms.

import { isDrawing, Line, point } from "./actions.js";
import { look, spotAt } from "./surface.js";

export const TAP_PIXELS = 8;
const PIXELS_TO_DOUBLE = 300;
const PIXELS_PER_LINE = 30;

// The pointers that are down, and what they are doing. Only full screen can it be zoomed and panned.
const down = new Map();
let gesture;

export const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const mean = (events, axis) => events.reduce((sum, event) => sum + event[axis], 0) / events.length;
const middle = (events) => ({ clientX: mean(events, "clientX"), clientY: mean(events, "clientY") });
const spread = ([one, other]) => (other ? Math.max(distance(one, other), 1) : 1);

document.addEventListener("pointerdown", (event) => {
  const surface = event.target.closest("[data-canvas]");
  if (!surface || event.target.closest("[data-character]") || event.button > 1) return;
  if (event.isPrimary) down.clear();
  gesture?.line?.discard();
  down.set(event.pointerId, event);
  surface.setPointerCapture(event.pointerId);
  // A second finger, or the middle button, moves the picture even while the pen is on.
  const alone = down.size === 1 && !event.button;
  const line = alone && isDrawing(surface) ? new Line(surface, spotAt(surface, event)) : null;
  gesture = { surface, line, tap: alone && !line ? event : null };
});

document.addEventListener("pointermove", (event) => {
  if (!down.has(event.pointerId)) return;
  const { surface, line, tap } = gesture;
  if (line) return line.extend(spotAt(surface, event));
  if (tap && distance(tap, event) < TAP_PIXELS) return;
  gesture.tap = null;
  const before = [...down.values()];
  const after = [...down.set(event.pointerId, event).values()];
  if (surface.closest("#viewer")) look(surface, spread(after) / spread(before), spotAt(surface, middle(before)), middle(after));
});

function lift(event) {
  if (!down.delete(event.pointerId)) return;
  const { surface, line, tap } = gesture;
  gesture = { surface };
  if (event.type === "pointercancel") return line?.discard();
  line?.end();
  if (tap) point(surface, spotAt(surface, tap));
}

for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, lift);

export function zoomByWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
  // A pinch on a trackpad arrives as a slow wheel with Ctrl held.
  const factor = 2 ** ((-pixels * (event.ctrlKey ? 3 : 1)) / PIXELS_TO_DOUBLE);
  look(event.currentTarget, factor, spotAt(event.currentTarget, event), event);
}
