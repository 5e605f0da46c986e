// A form that edits something stored lists what it will change, and sends only that.

import { applies, gather, isEmptyRow, labelOf, leadOf, lookUp, nameOfRow, originalOf, place, read, stateOf } from "./fields.js";
import { shorten } from "./notices.js";

const rowOf = (field) => field.closest("[data-row]");

function editedIn(part) {
  const fields = [...part.querySelectorAll("[name]:not([type=hidden])")].filter(applies);
  // A number that is left empty stays as it is, and a radio's change is told by the one that is now checked.
  const counts = (field) => !["number", "radio"].includes(field.type) || stateOf(field);
  return fields.filter((field) => stateOf(field) !== originalOf(field) && counts(field));
}

// The fields outside rows that were edited, and the rows that were. A spare row that is still empty is no edit.
function edits(form) {
  const fields = editedIn(form);
  const rows = [...new Set(fields.map(rowOf))].filter((row) => row && (nameOfRow(row).was || !isEmptyRow(row)));
  return { fields: fields.filter((field) => !rowOf(field)), rows };
}

// As table/patches.py reads it.
function rowEdit(row, list, values) {
  const named = nameOfRow(row);
  if (isEmptyRow(row)) return named;
  const path = leadOf(row).name.split(".", list.split(".").length + 1).join(".");
  if (!named.was) return { now: lookUp(values, path) };
  const changed = {};
  for (const { name } of editedIn(row)) place(changed, name, lookUp(values, name));
  return { ...named, now: lookUp(changed, path) };
}

// The command's fields that were edited. Each is whole, except the one that the table takes as a patch.
export function changesIn(form) {
  const [{ fields, rows }, values, whole] = [edits(form), gather(form), read(form)];
  const changes = JSON.parse(form.dataset.fixed);
  const { patch } = form.querySelector(".changes").dataset;
  if (patch) changes[patch] = {};
  for (const edit of [...fields, ...rows]) {
    const name = edit.name ?? edit.closest("[data-list]").dataset.list;
    const [top] = name.split(".");
    if (top !== patch) changes[top] = whole[top];
    else place(changes, name, edit.name ? lookUp(values, name) : [...(lookUp(changes, name) ?? []), rowEdit(edit, name, values)]);
  }
  return changes;
}

const chipOf = (field) => field?.closest("label").textContent ?? "none";

function spell(field, state) {
  if (field.type === "radio") return chipOf([...field.closest("fieldset").elements].find(state));
  if (field.type === "checkbox") return state(field) ? "yes" : "no";
  if (field.matches("select")) return [...field.options].find((option) => option.value === state(field)).text;
  return field.type === "number" ? state(field) || "none" : `“${shorten(state(field))}”`;
}

function describe(field) {
  const label = field.type === "checkbox" && !field.dataset.as ? `${labelOf(field)}, ${chipOf(field)}` : labelOf(field);
  if (field.matches("textarea") && originalOf(field)) return `${label}: ${field.value ? "rewritten" : "emptied"}`;
  return `${label}: ${spell(field, originalOf)} → ${spell(field, stateOf)}`;
}

function describeRow(row) {
  const lead = leadOf(row);
  const [was, now] = [spell(lead, originalOf), spell(lead, stateOf)];
  if (isEmptyRow(row)) return `Remove ${was}`;
  if (!originalOf(lead)) return `Add ${now}`;
  return editedIn(row).map((field) => (field === lead ? `Rename ${was} to ${now}` : `${was}, ${describe(field)}`));
}

export function showChanges(form) {
  const box = form.querySelector(".changes");
  if (!box) return;
  const { fields, rows } = edits(form);
  const lines = [...fields.map(describe), ...rows.flatMap(describeRow)];
  box.hidden = !lines.length;
  box.querySelector("ul").replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
}
