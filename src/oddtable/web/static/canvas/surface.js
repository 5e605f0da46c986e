// Fits each picture to its box, and shows its marks. A spot is {x, y}, each from 0 to SIDE across the picture.

import { morph, parse } from "../morph.js";
import { marksOn } from "./marks.js";

export const SIDE = 10_000;
const BLANK_SHAPE = 16 / 9;
const MOST_ZOOM = 12;
const POINTER_MS = 3500;
const SVG = "http://www.w3.org/2000/svg";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const sheetOf = (surface) => surface.firstElementChild;
export const surfacesOf = (canvas) => [...document.querySelectorAll("[data-canvas]")].filter(({ dataset }) => dataset.canvas === canvas);
// The full-screen viewer covers the rest.
const uncovered = () => [...(document.querySelector("#viewer[open]") ?? document).querySelectorAll("[data-canvas]")];
export const onSheet = ({ x, y }) => ({ x: Math.round(clamp(x, 0, SIDE)), y: Math.round(clamp(y, 0, SIDE)) });

// Where this page is moving a face to, by "CANVAS CHARACTER", until the table has answered.
export const moving = new Map();

const states = new WeakMap();

// `centre` is the spot in the middle of the box. `passing` has what is on the sheet for now: pointers, and unsent strokes.
export function stateOf(surface) {
  if (!states.has(surface)) reset(surface);
  return states.get(surface);
}

export function reset(surface) {
  const middle = { x: SIDE / 2, y: SIDE / 2 };
  states.get(surface)?.passing.forEach((element) => element.remove());
  for (const layer of surface.querySelectorAll(".canvas-strokes, .canvas-faces")) layer.replaceChildren();
  states.set(surface, { zoom: 1, centre: middle, cursor: middle, strokes: new Map(), faces: new Map(), passing: new Set() });
  resizes.observe(surface);
}

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) target.isConnected ? fit(target) : resizes.unobserve(target);
});

// It may be off the sheet.
export function spotAt(surface, { clientX, clientY }) {
  const { left, top, width, height } = sheetOf(surface).getBoundingClientRect();
  return { x: (SIDE * (clientX - left)) / width, y: (SIDE * (clientY - top)) / height };
}

export const isOnSheet = ({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) <= SIDE;

export function put(element, { x, y }) {
  Object.assign(element.style, { left: `${(100 * x) / SIDE}%`, top: `${(100 * y) / SIDE}%` });
}

// A sheet smaller than its box is centred. A larger one leaves no gap at either side.
const offset = (box, sheet, centre) => (sheet <= box ? (box - sheet) / 2 : clamp(box / 2 - (sheet * centre) / SIDE, box - sheet, 0));

export function fit(surface) {
  const [state, sheet, picture] = [stateOf(surface), sheetOf(surface), surface.querySelector("img")];
  const { clientWidth: boxWidth, clientHeight: boxHeight } = surface;
  if (!boxWidth || !surface.closest(".filling")) return;
  const shape = (!picture.hidden && picture.naturalWidth / picture.naturalHeight) || BLANK_SHAPE;
  const width = state.zoom * Math.min(boxWidth, boxHeight * shape);
  const height = width / shape;
  const [left, top] = [offset(boxWidth, width, state.centre.x), offset(boxHeight, height, state.centre.y)];
  if (width) state.centre = { x: (SIDE * (boxWidth / 2 - left)) / width, y: (SIDE * (boxHeight / 2 - top)) / height };
  for (const [name, pixels] of Object.entries({ left, top, width, height, "--sheet": Math.max(width, height) })) {
    sheet.style.setProperty(name, `${pixels}px`);
  }
  surface.dispatchEvent(new CustomEvent("fitted", { detail: width }));
}

// Zooms by a factor, and pans so that `spot` is at a place on the screen.
export function look(surface, factor, spot, place) {
  const state = stateOf(surface);
  state.zoom = clamp(state.zoom * factor, 1, MOST_ZOOM);
  if (!place) state.centre = spot;
  fit(surface);
  if (!place) return;
  const there = spotAt(surface, place);
  state.centre = { x: state.centre.x + spot.x - there.x, y: state.centre.y + spot.y - there.y };
  fit(surface);
}

// `shown` has the element and HTML of each mark in the layer.
function sync(layer, shown, wanted, create, fill) {
  for (const [id, { element }] of shown) {
    if (wanted.has(id) && element.parentNode === layer) continue;
    element.remove();
    shown.delete(id);
  }
  for (const [id, html] of wanted) {
    const element = shown.get(id)?.element ?? layer.appendChild(create());
    if (shown.get(id)?.html !== html) fill(element, html);
    shown.set(id, { element, html });
  }
}

// A pale halo goes under the ink. The first point is there twice, so that a stroke of one point is a dot.
function fillStroke(group, html) {
  group.innerHTML = html;
  const ink = group.firstElementChild;
  ink.setAttribute("points", ink.getAttribute("points").replace(/\S+/, "$& $&"));
  group.prepend(ink.cloneNode());
  group.firstChild.setAttribute("class", "halo");
}

function renderOne(surface) {
  const [state, { canvas }] = [stateOf(surface), surface.dataset];
  const [strokes, faces, cursor] = ["strokes", "faces", "cursor"].map((name) => surface.querySelector(`.canvas-${name}`));
  const marks = marksOn(canvas);
  sync(strokes, state.strokes, marks.strokes, () => document.createElementNS(SVG, "g"), fillStroke);
  sync(faces, state.faces, marks.faces, () => document.createElement("div"), morph);
  for (const [id, { element }] of state.faces) put(element, moving.get(`${canvas} ${id}`) ?? element.firstChild.dataset);
  for (const element of state.passing) if (!element.isConnected) sheetOf(surface).append(element);
  put(cursor, state.cursor);
  // Measuring lays the page out, so it is left to the observer unless a redraw has wiped the sheet's size.
  if (!sheetOf(surface).style.width && surface.closest(".filling") && !surface.closest("dialog:not([open])")) fit(surface);
}

export function render() {
  uncovered().forEach(renderOne);
  dispatchEvent(new Event("canvases"));
}

// Gives a function that removes it.
export function addPassing(surface, element) {
  const { passing } = stateOf(surface);
  passing.add(element);
  sheetOf(surface).append(element);
  return () => {
    passing.delete(element);
    element.remove();
  };
}

// By the name of whoever is pointing, the functions that remove their pointer.
const pointing = new Map();

export function showPointer(html) {
  const pointer = parse(html).firstChild;
  const [name, { on, says, x }] = [pointer.textContent, pointer.dataset];
  put(pointer, pointer.dataset);
  pointer.classList.toggle("leftward", x > SIDE / 2);
  pointing.get(name)?.forEach((remove) => remove());
  pointing.set(name, uncovered().filter(({ dataset }) => dataset.canvas === on).map((one) => addPassing(one, pointer.cloneNode(true))));
  for (const remove of pointing.get(name)) setTimeout(remove, POINTER_MS);
  document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: says }));
}

document.addEventListener("load", ({ target }) => target.matches?.(".canvas-sheet > img") && fit(target.closest("[data-canvas]")), true);
