// Keeps each form showing its draft, and all that follows from it, as the table redraws it and as it is filled in.

import { discard, draftOf, keyOf, remember, restore } from "./drafts.js";
import { arrange, originalOf } from "./fields.js";
import { _ } from "./messages.js";
import { markBusy } from "./notices.js";

// Few forms have these parts, so the module that shows each one loads with the first form that does.
const PARTS = { changes: ".changes", faces: "[data-as=faces]", sketch: "[data-as=sketch]" };
export const modules = {};

async function showPart(name, form) {
  modules[name] ??= await import(`./${name}.js`).finally(markBusy(form));
  modules[name].show(form);
}

// Shows a text that changed during an edit, before the edit replaces it. Notes need no warning: the table merges them.
function warnOfOverwriting(form, fields) {
  for (const warning of form.querySelectorAll(".overtaken")) warning.remove();
  for (const field of form.matches(".autosave") ? [] : fields) {
    const now = originalOf(field);
    const textContent = now
      ? _("While you were editing, this was changed to “{now}”.", { now })
      : _("While you were editing, this was emptied.");
    field.closest(".field").after(Object.assign(document.createElement("p"), { className: "overtaken notice typed", textContent }));
  }
}

function showSaved(form) {
  const status = form.querySelector(".saved");
  const text = Object.keys(draftOf(keyOf(form))).length ? _("Not saved yet.") : _("Saved.");
  if (status && status.textContent !== text) status.textContent = text;
}

export function refresh(form) {
  warnOfOverwriting(form, restore(form));
  arrange(form);
  for (const [name, selector] of Object.entries(PARTS)) if (form.querySelector(selector)) showPart(name, form);
  showSaved(form);
}

// It captures, so that every other listener finds the draft up to date.
document.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  arrange(form);
  remember(form);
  refresh(form);
}, true);

document.addEventListener("reset", (event) => {
  event.preventDefault();
  discard(event.target);
  refresh(event.target);
});
