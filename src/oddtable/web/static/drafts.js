// A form's draft is all that was entered in it and is not yet accepted. The form shows its draft over the values that
// the table draws it with, so nothing entered is lost to a reload, a closed panel or tab, or a form that goes and comes back.
//
// A draft has an entry for each control that was changed: its `value`, and the value that it `was` drawn with then.

import { isText, nameOfRow, originalOf, stateOf, withoutIndex } from "./fields.js";
import { loadLasting, save } from "./storage.js";

const drafts = loadLasting("drafts");
const everDrafted = new WeakSet();

export const keyOf = (form) => `${document.body.dataset.seat} ${form.dataset.key}`;
export const draftOf = (key) => drafts[key] ?? {};

function keep(key, draft) {
  if (Object.keys(draft).length) drafts[key] = draft;
  else if (key in drafts) delete drafts[key];
  else return;
  save("drafts", drafts);
}

// What tells a part of a form from its siblings. Lists in a condition, such as every foe, are left out: they change in play.
function markOf(part) {
  if (part.matches("[data-row]")) return nameOfRow(part);
  return part.dataset.key ?? Object.values(JSON.parse(part.dataset.when)).filter((value) => !Array.isArray(value));
}

function idOf(field) {
  const id = [field.closest("[data-row]") ? withoutIndex(field.name) : field.name];
  if (field.type === "checkbox") id.push(field.value);
  const around = (inner) => inner.parentNode.closest("form, [data-key], [data-when], [data-row]");
  for (let part = around(field); part !== field.form; part = around(part)) id.push(markOf(part));
  return JSON.stringify(id);
}

// By id. A control is a list of fields: one, or a group of radios.
function controlsOf(form) {
  const controls = new Map();
  for (const field of form.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=file])")) {
    let id = idOf(field);
    while (field.type !== "radio" && controls.has(id)) id += "+";
    controls.set(id, [...(controls.get(id) ?? []), field]);
  }
  return controls;
}

const valueIn = (control, state) => (control[0].type === "radio" ? (control.find(state)?.value ?? null) : state(control[0]));

function show(control, { value, words }) {
  const [field] = control;
  if (valueIn(control, stateOf) === value) return;
  if (field.type === "radio") for (const radio of control) radio.checked = radio.value === value;
  else field[field.type === "checkbox" ? "checked" : "value"] = value;
  // A menu keeps a chosen option that has been removed. Falling back to another could send a whisper to everyone.
  if (field.selectedIndex < 0 && words) field.add(new Option(words, value, false, true));
}

// Takes the draft from what the form shows.
export function remember(form) {
  const draft = { ...draftOf(keyOf(form)) };
  // Going back to the text that is drawn is an edit too, while a later one may be on its way to the table.
  const autosaves = form.matches(".autosave");
  for (const [id, control] of controlsOf(form)) {
    const [[field], value, original] = [control, valueIn(control, stateOf), valueIn(control, originalOf)];
    const sticky = Boolean(field.closest("[data-sticky]")) && value !== "null";
    const words = field.selectedOptions?.[0]?.text;
    if (value === null || (value === original && !autosaves)) delete draft[id];
    else draft[id] = { value, was: id in draft ? draft[id].was : original, sticky, words };
  }
  everDrafted.add(form);
  keep(keyOf(form), draft);
}

// Makes the form show its draft. Gives the text fields whose edit was made from a text that has since been replaced.
export function restore(form) {
  const key = keyOf(form);
  if (!(key in drafts || everDrafted.has(form))) return [];
  everDrafted.add(form);
  const [draft, controls, overtaken] = [{ ...draftOf(key) }, controlsOf(form), []];
  for (const [id, { value, was }] of Object.entries(draft)) {
    const control = controls.get(id);
    if (!control) continue;
    const original = valueIn(control, originalOf);
    if (control[0].type === "radio" && !control.some((radio) => radio.value === value)) delete draft[id];
    else if (was === original) continue;
    else if (isText(control[0])) value !== original && overtaken.push(control[0]);
    // A correction to a number or a choice means nothing once play has changed what it corrected.
    else if (form.querySelector(".changes")) delete draft[id];
  }
  // Radios in alternative `when` parts share a name, so the drafted ones are checked last.
  for (const [id, control] of controls) if (!(id in draft)) show(control, { value: valueIn(control, originalOf) });
  for (const [id, control] of controls) if (id in draft) show(control, draft[id]);
  if (Object.keys(draft).length < Object.keys(draftOf(key)).length) keep(key, draft);
  return overtaken;
}

// Removes from a draft what the table has accepted. Later edits stay, and with `rebase` count as edits of what was sent.
export function settle(key, sent, { rebase = false } = {}) {
  const draft = { ...draftOf(key) };
  for (const [id, { value, sticky }] of Object.entries(sent)) {
    if (!(id in draft) || sticky) continue;
    if (draft[id].value === value) delete draft[id];
    else if (rebase) draft[id] = { ...draft[id], was: value };
  }
  keep(key, draft);
}

// Undoes `settle` for a message that was then refused. It goes in front of any that has been begun since.
export function giveBack(key, sent) {
  const draft = { ...draftOf(key) };
  for (const [id, entry] of Object.entries(sent)) {
    draft[id] = id in draft && !entry.sticky ? { ...entry, value: `${entry.value} ${draft[id].value}` } : entry;
  }
  keep(key, draft);
}

export const discard = (form) => keep(keyOf(form), {});
