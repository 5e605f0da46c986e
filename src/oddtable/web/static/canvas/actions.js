// What a pointer or a key can do to a picture.

import { post } from "../commands.js";
import { request } from "../connection.js";
import { _ } from "../messages.js";
import { parse } from "../morph.js";
import { toast } from "../notices.js";
import { record, takeLatest } from "./history.js";
import { marksOn } from "./marks.js";
import { addPassing, isOnSheet, moving, onSheet, render, sheetOf, SIDE } from "./surface.js";

// As in table/canvases.py.
const POINT_LIMIT = 250;
const LEAST_STEP_PIXELS = 3;
const ERASE = { type: "erase_stroke" };

export const mayDraw = () => document.querySelector("#viewer [data-tool=pen]") !== null;
export const isDrawing = (surface) => surface.closest(".canvas").classList.contains("drawing");
export const send = (surface, command, label) => post(surface, { ...command, canvas: surface.dataset.canvas }, label);

async function change(surface, command, reverse, label) {
  const { canvas } = surface.dataset;
  if (await send(surface, command, label)) record(canvas, reverse);
}

// Takes back this tab's latest change or, when there are no more, an older stroke.
export const takeBack = (surface) => send(surface, takeLatest(surface.dataset.canvas) ?? ERASE, _("Take back"));

// Unlike a command, it is not kept through an outage: by then it would point at nothing.
export async function point(surface, spot) {
  if (!isOnSheet(spot) || !("live" in document.body.dataset)) return;
  const { problem } = await request({ point: { canvas: surface.dataset.canvas, ...onSheet(spot) } });
  if (problem) toast(problem.detail);
}

// A line that shows here as it is drawn, and is sent when it ends. A long one is sent in several strokes.
export class Line {
  constructor(surface, spot) {
    this.surface = surface;
    this.begin(onSheet(spot));
  }

  begin({ x, y }) {
    this.points = [[x, y]];
    const layer = this.surface.querySelector(".canvas-strokes").cloneNode();
    layer.classList.add("unsent-stroke");
    layer.innerHTML = `<polyline points="${x},${y} ${x},${y}"/>`;
    this.element = layer.firstChild;
    this.discard = addPassing(this.surface, layer);
  }

  extend(spot) {
    const [{ x, y }, [lastX, lastY]] = [onSheet(spot), this.points.at(-1)];
    const { offsetWidth, offsetHeight } = sheetOf(this.surface);
    if (Math.hypot((x - lastX) * offsetWidth, (y - lastY) * offsetHeight) < LEAST_STEP_PIXELS * SIDE) return;
    if (this.points.length === POINT_LIMIT) {
      this.end();
      this.begin({ x: lastX, y: lastY });
    }
    this.points.push([x, y]);
    this.element.setAttribute("points", this.points.join(" "));
  }

  end() {
    change(this.surface, { type: "draw_stroke", points: this.points }, ERASE, _("A stroke")).finally(this.discard);
  }
}

const keyOf = (surface, character) => `${surface.dataset.canvas} ${character}`;

export const movingTo = (surface, character) => moving.get(keyOf(surface, character));

// On this page alone, until `placeFace`.
export function moveFace(surface, character, spot) {
  moving.set(keyOf(surface, character), onSheet(spot));
  render();
}

// The command that would leave a face as it is now.
function restoring(surface, character) {
  const html = marksOn(surface.dataset.canvas).faces.get(character);
  if (!html) return { type: "remove_face", character };
  const { x, y } = parse(html).firstElementChild.dataset;
  return { type: "place_face", character, x: Number(x), y: Number(y) };
}

const changeFace = (surface, command) => change(surface, command, restoring(surface, command.character), _("Moving a face"));

export async function placeFace(surface, character) {
  const [key, spot] = [keyOf(surface, character), movingTo(surface, character)];
  await changeFace(surface, { type: "place_face", character, ...spot });
  if (moving.get(key) === spot) moving.delete(key);
  render();
}

export const removeFace = (surface, character) => changeFace(surface, { type: "remove_face", character });
