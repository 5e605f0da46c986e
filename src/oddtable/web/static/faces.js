// Real dice: a row of faces to tap, and a box that shows all that were tapped or typed.

import { enter, facesIn } from "./fields.js";

// A free roll has a key for each face of its largest die. Past the last key, faces are typed.
function fitKeys(keys, dice) {
  const sides = [...dice.normalize("NFKC").replace(/%/g, "100").matchAll(/d\s*(\d+)/gi)].map(([, number]) => Number(number));
  const most = sides.length ? Math.max(...sides) : 6;
  for (const key of keys) key.hidden = Number(key.dataset.face) > most || most > keys.length;
}

export function showFaces(form) {
  for (const box of form.querySelectorAll("[data-as=faces]")) {
    // The box is as tall as this unseen copy of its text.
    box.parentNode.dataset.text = box.value;
    if (form.elements.dice) fitKeys(box.closest(".faces").querySelectorAll("[data-face]"), form.elements.dice.value);
  }
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-face], [data-erase]");
  if (!key) return;
  const box = key.closest(".faces").querySelector("[name]");
  const faces = facesIn(box);
  enter(box, (key.dataset.face ? [...faces, key.dataset.face] : faces.slice(0, -1)).join(" "));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.dataset.as !== "faces") return;
  event.preventDefault();
  event.target.form.querySelector("button.primary").click();
});
