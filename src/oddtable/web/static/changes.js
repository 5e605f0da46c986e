// A form that edits something stored lists what it will change, and sends only that.

import { applies, gather, isEmptyRow, labelOf, leadOf, lookUp, nameOfRow, originalOf, place, read, stateOf } from "./fields.js";
import { _, quoted } from "./messages.js";
import { shorten } from "./notices.js";

const rowOf = (field) => field.closest("[data-row]");

function editedIn(part) {
  const fields = [...part.querySelectorAll("[name]:not([type=hidden])")].filter(applies);
  // A number that is left empty stays as it is, and of a group of radios only the checked one counts.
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

const chipOf = (field) => field?.closest("label").textContent ?? _("none");

function spell(field, state) {
  if (field.type === "radio") return chipOf([...field.closest("fieldset").elements].find(state));
  if (field.type === "checkbox") return state(field) ? _("yes") : _("no");
  if (field.matches("select")) return [...field.options].find((option) => option.value === state(field)).text;
  return field.type === "number" ? state(field) || _("none") : quoted(shorten(state(field)));
}

function describe(field) {
  const label = field.type === "checkbox" && !field.dataset.as ? `${labelOf(field)}, ${chipOf(field)}` : labelOf(field);
  if (field.type === "file") return _("{label}: {value}", { label, value: field.files[0].name });
  if (field.matches("textarea") && originalOf(field)) {
    return field.value ? _("{label}: rewritten", { label }) : _("{label}: emptied", { label });
  }
  return _("{label}: {was} → {now}", { label, was: spell(field, originalOf), now: spell(field, stateOf) });
}

function describeRow(row) {
  const lead = leadOf(row);
  const [was, now] = [spell(lead, originalOf), spell(lead, stateOf)];
  if (isEmptyRow(row)) return _("Remove {name}", { name: was });
  if (!originalOf(lead)) return _("Add {name}", { name: now });
  return editedIn(row).map((field) => (field === lead ? _("Rename {was} to {now}", { was, now }) : `${was}, ${describe(field)}`));
}

export function show(form) {
  const box = form.querySelector(".changes");
  const { fields, rows } = edits(form);
  const lines = [...fields.map(describe), ...rows.flatMap(describeRow)];
  box.hidden = !lines.length;
  box.querySelector("ul").replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
}
