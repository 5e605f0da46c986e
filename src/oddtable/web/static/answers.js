// Keeps the odds that a form asks for in step with the form and the table.

import { request } from "./connection.js";
import { lookUp, place, read } from "./fields.js";
import { refresh } from "./forms.js";
import { morph } from "./morph.js";
import { inView } from "./notices.js";
import { afterPaint } from "./paint.js";

const asked = new WeakMap();
const busy = new WeakSet();

export function askAll() {
  // Finding out what is in view lays the page out, so it waits until the dice are painted.
  afterPaint(() => document.querySelectorAll("[data-ask]").forEach(ask));
}

async function ask(box) {
  if (busy.has(box) || !inView(box)) return;
  const question = JSON.parse(box.dataset.ask);
  const form = box.closest("form");
  const values = form && read(form);
  for (const name of JSON.parse(box.dataset.uses)) {
    if (lookUp(values, name) !== undefined) place(question, name, lookUp(values, name));
  }
  const asking = JSON.stringify([document.body.dataset.version, question]);
  if (asked.get(box) === asking) return;
  asked.set(box, asking);
  busy.add(box);
  const { html, problem } = await request({ question });
  busy.delete(box);
  morph(box, problem ? '<p class="hint"></p>' : html);
  if (problem) box.firstChild.textContent = problem.detail;
  if (form) refresh(form);
  ask(box);
}

for (const event of ["input", "reset", "toggle", "tab", "shown", "accepted"]) addEventListener(event, askAll, true);
