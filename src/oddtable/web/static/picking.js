// A tap on a face on the stage chooses that character in a form: see `by_face` in ui.html.

import { inView } from "./notices.js";

const FACE = ".stage-face[data-character]";
// By form, the picker that the last tap filled in.
const latest = new Map();

const pickersOf = (form) => [...form.querySelectorAll("[data-by-face]")].filter(inView);
const choiceOf = (picker, id) => [...picker.querySelectorAll("option, input")].find((one) => one.value === JSON.stringify(id));
const isChosen = (choice) => Boolean(choice?.selected ?? choice?.checked);
const takesMany = (picker) => Boolean(picker.querySelector("[type=checkbox]"));

// The picker after the latest, if it offers them, and otherwise the first.
function pickerFor(form, id) {
  const pickers = pickersOf(form);
  const at = pickers.indexOf(latest.get(form));
  if (at >= 0 && !takesMany(pickers[at]) && isChosen(choiceOf(pickers[at], id))) return null;
  return [pickers[at + 1], pickers[0]].find((picker) => picker && choiceOf(picker, id));
}

function choose(form, picker, id) {
  const choice = choiceOf(picker, id);
  const field = choice.closest("select") ?? choice;
  if (field === choice) choice.checked = !(takesMany(picker) && choice.checked);
  else choice.selected = true;
  latest.set(form, picker);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if ("submits" in picker.dataset) {
    latest.delete(form);
    form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  }
}

function markFaces() {
  // A form that has taken a second face is the one that is meant, so a style may bring it forward.
  for (const form of document.forms) form.toggleAttribute("data-paired", latest.has(form) && pickersOf(form).indexOf(latest.get(form)) > 0);
  const pickers = [...document.querySelectorAll("[data-by-face]")].filter((one) => !one.closest("[hidden], details:not([open])"));
  for (const face of document.querySelectorAll(FACE)) {
    const offering = pickers.filter((picker) => choiceOf(picker, face.dataset.character));
    const chosenIn = offering.find((picker) => picker.dataset.byFace && isChosen(choiceOf(picker, face.dataset.character)));
    const marks = [["data-picked", chosenIn?.dataset.byFace], ["aria-pressed", chosenIn && "true"]];
    if (!face.matches("button")) marks.push(["role", offering[0] && "button"], ["tabindex", offering[0] && "0"]);
    for (const [name, value] of marks) {
      if (!value) face.removeAttribute(name);
      else if (face.getAttribute(name) !== value) face.setAttribute(name, value);
    }
  }
}

// It captures, so that a tap which chooses someone does not also open their tools.
document.addEventListener("click", (event) => {
  const id = event.target.closest(FACE)?.dataset.character;
  for (const form of id ? [...document.forms] : []) {
    const picker = pickerFor(form, id);
    if (!picker) continue;
    event.stopPropagation();
    choose(form, picker, id);
  }
}, true);

document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(`${FACE}[role=button]`)) return;
  event.preventDefault();
  event.target.click();
});

for (const type of ["drawn", "input", "reset"]) addEventListener(type, markFaces);

function unchoose(picker) {
  for (const choice of picker.querySelectorAll("option")) choice.selected = choice.defaultSelected;
  for (const choice of picker.querySelectorAll("input")) choice.checked = choice.defaultChecked;
  picker.querySelector("[name]")?.dispatchEvent(new Event("input", { bubbles: true }));
}

// The taps were meant for the form that was sent, so the other forms that they filled in let go of them.
addEventListener("accepted", ({ detail: sources }) => {
  const others = sources.some((source) => latest.has(source)) ? [...latest.keys()].filter((form) => !sources.includes(form)) : [];
  others.flatMap(pickersOf).filter((picker) => !picker.closest("[data-sticky]")).forEach(unchoose);
  latest.clear();
  markFaces();
});
