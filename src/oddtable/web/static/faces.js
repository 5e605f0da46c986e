// Real dice: a row of faces to tap, and a box that shows all that were tapped or typed.

import { enter, facesIn } from "./fields.js";

// A free roll has a key for each face of its largest die. Past the last key, faces are typed.
function fitKeys(keys, dice) {
  const named = { "%": 100, f: 1, 66: 6 };
  const kinds = [...dice.normalize("NFKC").toLowerCase().matchAll(/(?:^|[^a-z])[dw]\s*(\d+|%|f)/g)].map(([, kind]) => kind);
  const most = kinds.length ? Math.max(...kinds.map((kind) => named[kind] ?? kind)) : 6;
  const least = kinds.includes("f") ? -1 : 1;
  const tooMany = most > keys[keys.length - 1].dataset.face;
  for (const key of keys) key.hidden = tooMany || key.dataset.face > most || key.dataset.face < least;
}

export function show(form) {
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
