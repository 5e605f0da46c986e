// Refusals beside the field that they are about, toasts, and the busy state of a form or button.

import { labelOf } from "./fields.js";
import { _, quoted } from "./messages.js";

const SLOW_MS = 300;
const busyCounts = new WeakMap();

export const isBusy = (source) => busyCounts.get(source) > 0;
export const inView = (element) => !element.closest("details:not([open])") && element.getClientRects().length > 0;
export const shorten = (text) => (text.length > 40 ? `${[...text].slice(0, 39).join("")}…` : text);

// Gives a function that ends the busy state. The state is drawn only after SLOW_MS, since drawing it delays a quick reply.
export function markBusy(source) {
  busyCounts.set(source, (busyCounts.get(source) ?? 0) + 1);
  source.setAttribute("aria-busy", "true");
  const slow = setTimeout(() => source.classList.add("slow"), SLOW_MS);
  return () => {
    busyCounts.set(source, busyCounts.get(source) - 1);
    clearTimeout(slow);
    if (isBusy(source)) return;
    source.removeAttribute("aria-busy");
    source.classList.remove("slow");
  };
}

// Does the work unless `source` is already busy.
export async function whileBusy(source, work) {
  if (isBusy(source)) return;
  const release = markBusy(source);
  await work().finally(release);
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const passing = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  passing.setAttribute("role", "alert");
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(passing);
  setTimeout(() => passing.remove(), 2500 + 50 * text.length);
}

// Forms that were refused because of the state of play, and not because a field was invalid.
const refusedByState = new Set();

export const clearStaleRefusals = () => refusedByState.forEach(clearRefusals);

export function clearRefusals(form) {
  refusedByState.delete(form);
  for (const refusal of form.querySelectorAll(".refusal")) refusal.remove();
  form.querySelectorAll("[aria-invalid]").forEach(clearFault);
}

function clearFault(field) {
  document.getElementById(field.getAttribute("aria-describedby"))?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

// A rule may be met in another field than the one that it names, so any change clears it. A field's own fault waits for that field.
document.addEventListener("input", ({ target }) => {
  if (refusedByState.has(target.form)) clearRefusals(target.form);
  else target.closest(".field")?.querySelectorAll("[aria-invalid]").forEach(clearFault);
});

let refusals = 0;

export function refuse(form, { detail, field: name, errors = [] }) {
  if (!form || !inView(form)) return toast(detail);
  if (!errors.length) refusedByState.add(form);
  const faults = errors.map(({ field: path, sentence }) => [fieldAt(form, path), path, sentence]);
  const labelled = faults.length && faults.every(([field]) => field && labelOf(field));
  // A field is told of one fault, however many of its entries share it.
  const texts = new Map(labelled ? faults.map((fault) => [fault[0], wordFault(...fault)]) : [[fieldAt(form, name), detail]]);
  const notices = [...texts].map(([field, text]) => notice(form, field, text));
  notices[0].scrollIntoView({ block: "center" });
}

const within = (path, outer) => `${path}.`.startsWith(`${outer}.`);
// A refusal's path may start inside the command's one big value: "damage" for the field "rules.damage".
const namesOf = (field) => [field.name, field.name.replace(/^(sheet|rules)\./, "")];

// The field at a path, the first one inside it, or the one whose text lists it.
function fieldAt(form, path) {
  const about = (field) => namesOf(field).some((name) => within(name, path) || within(path, name));
  return [...form.querySelectorAll("[name]:not([type=hidden])")].find((field) => about(field) && !field.closest("[hidden]"));
}

// `sentence` comes from the server, with the blank {field} open.
function wordFault(field, path, sentence) {
  const label = labelOf(field);
  if (!field.value.trim()) return _("Fill in “{label}” first.", { label });
  if (field.dataset.as === "faces") return _("Type one number for each die, such as 6 5 1.");
  const listed = namesOf(field).some((name) => path.startsWith(`${name}.`));
  return _(sentence, { field: listed ? _("Each entry in “{label}”", { label }) : quoted(label) });
}

function notice(form, field, text) {
  const refusal = Object.assign(document.createElement("p"), { className: "refusal", id: `refusal-${++refusals}`, textContent: text });
  refusal.setAttribute("role", "alert");
  const beside = field?.closest(".field");
  beside ? beside.after(refusal) : form.append(refusal);
  for (let fold = refusal; (fold = fold.closest("details:not([open])")); ) fold.open = true;
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", refusal.id);
  return refusal;
}

export class Refused extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

// Like fetch, but anything short of success is a Refused.
export async function call(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Refused({ detail: _("The table cannot be reached. Check the Wi-Fi, and that the host is still running.") });
  });
  if (response.ok) return response;
  // An answer that is not our own comes from a proxy or a tunnel.
  const { status } = response;
  const detail = status === 413 ? _("That is too large to send over this link.") : _("The table answered {status}. Try again.", { status });
  throw new Refused(await response.json().catch(() => ({ detail })));
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});
