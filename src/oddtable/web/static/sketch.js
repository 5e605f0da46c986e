// Drawing with a finger. The strokes are the value of an unseen field, as an SVG path, so a drawing is a draft too.

import { enter } from "./fields.js";
import { _ } from "./messages.js";
import { Refused } from "./notices.js";

const padOf = (field) => field.form.querySelector("[data-sketch]");

export function show(form) {
  const strokes = form.querySelector("[data-as=sketch]");
  const pad = padOf(strokes);
  const pen = Object.assign(pad.getContext("2d"), { lineWidth: 7, lineCap: "round", lineJoin: "round" });
  pen.clearRect(0, 0, pad.width, pad.height);
  pen.stroke(new Path2D(strokes.value));
}

document.addEventListener("pointerdown", (down) => {
  const pad = down.target.closest("[data-sketch]");
  if (!pad) return;
  const strokes = pad.closest("form").querySelector("[data-as=sketch]");
  const at = ({ offsetX, offsetY }) => [offsetX, offsetY].map((offset) => Math.round((offset * pad.width) / pad.clientWidth));
  pad.setPointerCapture(down.pointerId);
  enter(strokes, `${strokes.value}M${at(down)}h.1`);
  pad.onpointermove = (move) => enter(strokes, `${strokes.value}L${at(move)}`);
  pad.onlostpointercapture = () => (pad.onpointermove = null);
});

export function drawing(strokes) {
  if (!strokes.value) throw new Refused({ detail: _("Draw something first.") });
  return new Promise((resolve) => padOf(strokes).toBlob(resolve));
}
