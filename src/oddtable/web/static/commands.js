// Sends what a form or a button stands for, once.

import { request } from "./connection.js";
import { arrange, place, read } from "./fields.js";
import { call, forgive, occupy, refuse, Refused, toast } from "./notices.js";
import { drawing } from "./sketch.js";

const DOUBLE_TAP_MS = 400;
const MESSAGE_LIMIT = 900_000;
let last = { text: "", at: 0 };

async function send(source, compose) {
  if (source.ariaBusy) return false;
  const form = source.matches("form") ? source : null;
  const release = occupy(source);
  try {
    const command = { acting_for: document.body.dataset.acting, ...(await compose()) };
    const text = JSON.stringify(command);
    if (new TextEncoder().encode(text).length > MESSAGE_LIMIT) throw new Refused({ detail: "That is too long: the table takes up to 900 KB at once." });
    if (form && text === last.text && performance.now() - last.at < DOUBLE_TAP_MS) return false;
    last = { text, at: performance.now() };
    if (form) forgive(form);
    const { problem } = await request({ command });
    if (problem) throw new Refused(problem);
    return true;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    last = { text: "", at: 0 };
    if (form) forgive(form);
    refuse(form, error.problem);
    return false;
  } finally {
    release();
  }
}

async function upload(picture) {
  const response = await call("pictures", { method: "POST", body: picture });
  return (await response.json()).picture;
}

async function textOf(field) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await field.files[0].arrayBuffer());
  } catch {
    throw new Refused({ detail: field.dataset.unreadable, field: field.name });
  }
}

async function commandOf(form, button) {
  const command = { type: form.dataset.command, ...read(form), ...JSON.parse(button?.dataset.fields ?? "{}") };
  for (const field of form.querySelectorAll("[type=file]")) {
    if (field.files.length) place(command, field.name, await (field.dataset.as === "text" ? textOf(field) : upload(field.files[0])));
    else if (field.required) throw new Refused({ detail: "Choose a file first.", field: field.name });
  }
  for (const pad of form.querySelectorAll("[data-sketch]")) place(command, pad.dataset.sketch, await upload(await drawing(pad)));
  return command;
}

function clear(form) {
  const options = [...form.querySelectorAll("[data-sticky] :is([type=radio], [type=checkbox], option)")];
  const chosen = new Set(form.querySelectorAll(":checked"));
  form.reset();
  for (const one of options) one[one.matches("option") ? "selected" : "checked"] = chosen.has(one);
  for (const one of options.filter((one) => chosen.has(one))) (one.closest("select") ?? one).dispatchEvent(new Event("input", { bubbles: true }));
  arrange(form);
}

// Whoever cares that something was accepted reads its classes.
const accepted = (...sources) => dispatchEvent(new CustomEvent("accepted", { detail: sources.filter(Boolean) }));

async function submit(form, button) {
  const typed = JSON.stringify(read(form));
  if (!(await send(form, () => commandOf(form, button)))) return;
  if ("keep" in form.dataset) toast("Saved.");
  if (JSON.stringify(read(form)) === typed || !form.matches(".chat, .autosave")) clear(form);
  if (form.matches(".folds")) form.closest("details")?.removeAttribute("open");
  accepted(button, form);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, event.submitter);
});

let saving;
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".autosave")) return;
  const save = () => (form.ariaBusy ? (saving = setTimeout(save, 200)) : send(form, () => commandOf(form)));
  clearTimeout(saving);
  saving = setTimeout(save, 700);
});

function warningOf(button) {
  const awaited = button.matches(".moves-on") && document.querySelector("#waiting li span");
  return awaited ? `${awaited.textContent}. Move on anyway?` : button.dataset.confirm;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const submits = button.type === "submit" && button.form;
  // The second half of a double tap may land on whatever has taken the first button's place.
  if (event.detail > 1 && (submits || button.dataset.send)) return event.preventDefault();
  const warning = warningOf(button);
  if (!button.dataset.send || (warning && !confirm(warning))) return;
  if (await send(button, () => JSON.parse(button.dataset.send))) accepted(button);
});

// Enter may only be choosing a word, as in Japanese. Safari says so by the key code alone.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input") && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
