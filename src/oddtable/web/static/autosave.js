// Notes save themselves: after a pause in the typing, and at once when the page is hidden or left.

import { saveNotes } from "./commands.js";
import { unsentFrom } from "./outbox.js";

const PAUSE_MS = 700;
let due, timer;

function save() {
  clearTimeout(timer);
  if (due) saveNotes(due);
  due = null;
}

// One save at a time, so that a long outage does not pile them up.
function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => (unsentFrom(due).length ? saveSoon() : save()), PAUSE_MS);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".autosave")) return;
  due = form;
  saveSoon();
});
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", save);
