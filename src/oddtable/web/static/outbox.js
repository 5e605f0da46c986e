// The commands that the table has not answered. They outlast a reload, and are sent again under the same key.
//
// An item has its `command`, the `source` that sent it, a `label` for people, and a form's `draft` as it was then.

import { newKey, request } from "./connection.js";
import { keyOf } from "./drafts.js";
import { call } from "./notices.js";
import { load, save } from "./storage.js";

const OVERDUE_MS = 1000;
const MESSAGE_LIMIT = 900_000;
// Kept by token holder: a GM's commands follow them to a player's page, and a seat taken later inherits none.
const NAME = `outbox ${document.body.dataset.holder}`;
export const unsent = load(NAME) ?? [];
const overdue = new Set(unsent);

export const sourceOf = (element) => (element.matches("form") ? keyOf(element) : `${document.body.dataset.seat} ${element.dataset.send}`);
export const unsentFrom = (element) => unsent.filter(({ source }) => source === sourceOf(element));

function markUnsent() {
  const sources = new Set([...overdue].map(({ source }) => source));
  for (const element of document.querySelectorAll(sources.size ? "form, [data-send]" : ".unsent")) {
    element.classList.toggle("unsent", sources.has(sourceOf(element)));
  }
}

addEventListener("drawn", markUnsent);

function changed() {
  save(NAME, unsent);
  dispatchEvent(new Event("outbox"));
}

export function add(item) {
  unsent.push(Object.assign(item, { key: newKey() }));
  changed();
}

// A long adventure is more than the live connection takes, and would hold up all that follows it there.
function transmit({ command, key }) {
  const body = JSON.stringify(command);
  if (new TextEncoder().encode(body).length <= MESSAGE_LIMIT) return request({ command }, key);
  return call("commands", { method: "POST", headers: { "idempotency-key": key }, body }).catch((refused) => refused);
}

// Resolves with the problem, if the table refuses it.
export async function deliver(item) {
  const late = setTimeout(() => {
    overdue.add(item);
    markUnsent();
  }, OVERDUE_MS);
  const { problem } = await transmit(item);
  clearTimeout(late);
  unsent.splice(unsent.indexOf(item), 1);
  if (overdue.delete(item)) markUnsent();
  changed();
  return problem;
}
