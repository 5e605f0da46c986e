// Reads a form as the JSON that it stands for, and shows only the parts of it that apply.

const isTick = (field) => field.type === "radio" || field.type === "checkbox";
export const isText = (field) => field.type === "text" || field.type === "textarea";
export const applies = (element) => !element.closest("[data-when][hidden]");
export const labelOf = (field) => field.closest(".field")?.querySelector(".label")?.textContent ?? field.getAttribute("aria-label");

// What a field holds now, and what the table drew it with.
export const stateOf = (field) => (isTick(field) ? field.checked : field.value);

export function originalOf(field) {
  if (isTick(field)) return field.defaultChecked;
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  // A field of one line drops the line breaks that a file or a script may have put in its text.
  return field.type === "text" ? field.defaultValue.replace(/[\r\n]/g, "") : field.defaultValue;
}

// Fills a field in as if by hand.
export function enter(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export const leadOf = (row) => row.querySelector("[name]:not([type=hidden])");
export const isEmptyRow = (row) => row && !leadOf(row).value.trim();
export const withoutIndex = (path) => path.replace(/\.\d+(?![\w-])/g, "");

// A row is known by what its first field was drawn with, since its place changes as other rows come and go.
export function nameOfRow(row) {
  const nameOf = (one) => leadOf(one).dataset.english ?? leadOf(one).defaultValue ?? originalOf(leadOf(one));
  const alike = [...row.parentNode.querySelectorAll(":scope > [data-row]")].filter((one) => nameOf(one) === nameOf(row));
  return { was: nameOf(row), nth: alike.indexOf(row) };
}

const counts = (element) => applies(element) && !isEmptyRow(element.closest("[data-row]"));

function valueOf(field) {
  if (field.dataset.as === "switch") return field.checked;
  if (field.dataset.as === "faces") return field.value.trim() ? facesIn(field) : undefined;
  if (field.type === "file" || field.dataset.as === "sketch") return undefined;
  if (field.type === "number" || field.type === "range") return field.value === "" ? undefined : Number(field.value);
  if (isTick(field)) return field.checked ? JSON.parse(field.value) : undefined;
  if (field.type === "hidden" || field.matches("select")) return field.value ? JSON.parse(field.value) : undefined;
  // The table knows shipped text by its English, so that is sent for a translation that nobody has edited.
  const drawn = field.value === originalOf(field) ? field : [...(field.list?.options ?? [])].find((one) => one.value === field.value);
  return drawn?.dataset.english ?? wellFormed(field.value);
}

// Half an emoji, as a bad paste can leave, cannot be sent.
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

// A game's dice have one digit each, so "356" is three of them. A free roll's, and those of a `data-spaced` box, may have more.
export function facesIn(field) {
  const spaced = field.form.elements.dice || "spaced" in field.dataset;
  const parts = wellFormed(field.value).normalize("NFKC").match(spaced ? /[^\s,.;]+/gu : /[^\s,.;]/gu) ?? [];
  return parts.map((part) => (/^-?\d+$/.test(part) ? Number(part) : part));
}

export function place(object, name, value) {
  const path = name.split(".");
  const last = path.pop();
  path.reduce((parent, part, at) => (parent[part] ??= /^\d+$/.test(path[at + 1] ?? last) ? [] : {}), object)[last] = value;
}

export const lookUp = (object, name) => name.split(".").reduce((parent, part) => parent?.[part], object);

// Rows that were left out leave holes in their list.
function closeGaps(value) {
  if (Array.isArray(value)) return value.filter(() => true).map(closeGaps);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, closeGaps(one)]));
}

// As `read`, but each row is still at the place that its fields' names give.
export function gather(form) {
  const values = JSON.parse(form.dataset.fixed ?? "{}");
  for (const list of form.querySelectorAll("[data-list]")) {
    if (counts(list)) place(values, list.dataset.list, []);
  }
  for (const field of form.querySelectorAll("[name]")) {
    const value = counts(field) ? valueOf(field) : undefined;
    if (value === undefined) continue;
    if (field.type === "checkbox" && !field.dataset.as) lookUp(values, field.name).push(value);
    else place(values, field.name, value);
  }
  return values;
}

export const read = (form) => closeGaps(gather(form));

function worth(form) {
  const times = (field) => (field.type === "number" ? Number(field.value) : Number(field.checked));
  const fields = [...form.querySelectorAll("[data-worth]")].filter(applies);
  return fields.reduce((sum, field) => sum + field.dataset.worth * times(field), 0);
}

export function arrange(form) {
  let values;
  for (const part of form.querySelectorAll("[data-when]")) {
    values ??= { ...gather(form), worth: worth(form) };
    const wanted = Object.entries(JSON.parse(part.dataset.when));
    const hidden = !wanted.every(([name, one]) => [one].flat().includes(lookUp(values, name)));
    if (part.hidden === hidden) continue;
    part.hidden = hidden;
    if (part.querySelector("[name]")) values = undefined;
  }
  // Alternative `when` parts may share a radio's name, and the browser checks one radio among them all.
  const radios = [...form.querySelectorAll("[data-when] [type=radio]")].filter(applies);
  for (const radio of radios.filter((one) => one.defaultChecked)) {
    if (!radios.some((one) => one.name === radio.name && one.checked)) radio.checked = true;
  }
  for (const list of form.querySelectorAll(".rows")) {
    const rows = [...list.querySelectorAll(":scope > [data-row]")];
    const firstEmpty = rows.find(isEmptyRow);
    for (const row of rows) row.hidden = isEmptyRow(row) && row !== firstEmpty && !row.contains(document.activeElement);
  }
}
