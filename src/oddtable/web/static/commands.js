// Sends the command of a form or a button. An accidental double tap sends it once.

import { draftOf, giveBack, keyOf, settle } from "./drafts.js";
import { place, read, wellFormed } from "./fields.js";
import { modules, refresh } from "./forms.js";
import { _ } from "./messages.js";
import { call, clearRefusals, isBusy, markBusy, refuse, Refused, shorten, toast } from "./notices.js";
import { add, deliver, sourceOf, unsent, unsentFrom } from "./outbox.js";

const DOUBLE_TAP_MS = 400;
const REPEAT_MS = 500;
const HEAD_BYTES = 200;
const SLASHED = /^[\s\p{Cf}]*[/／](\p{L}+)(.*)$/su;
const ROLL_WORD = /^(gm?)?r(oll)?$/i;
const DICE_COME_NEXT = /^\S*\s*\d*[dw](\d|%|f\b)/i;
let lastSubmitted = {};
// The latest taps on a repeatable button.
let run;

// A form may have been drawn afresh, or the page reloaded, since it was sent.
const formFor = ({ source }) => [...document.forms].find((form) => keyOf(form) === source);

function redraw(item) {
  const form = formFor(item);
  if (form) refresh(form);
}

// Resolves with whether the table accepted it.
async function conclude(item) {
  const problem = await deliver(item);
  const { source, draft, command, chat } = item;
  // A chat message was cleared from its box when it was sent, to make room for the next.
  if (!chat && !problem) settle(source, draft, { rebase: "replaces" in command });
  if (chat && problem) giveBack(source, draft);
  redraw(item);
  if (problem) {
    lastSubmitted = {};
    refuse(formFor(item), problem);
  }
  return !problem;
}

export function post(element, command, label, draft = {}) {
  const chat = element.matches(".chat");
  const item = { command: { acting_for: document.body.dataset.acting, ...command }, source: sourceOf(element), label, draft, chat };
  add(item);
  if (chat) {
    settle(item.source, draft);
    redraw(item);
  }
  const release = markBusy(element);
  return conclude(item).finally(release);
}

// The table merges notes with whatever another page has written since the text that they replace.
export function saveNotes(form) {
  const draft = draftOf(keyOf(form));
  const [edit] = Object.values(draft);
  if (!edit) return;
  clearRefusals(form);
  const replaces = unsentFrom(form).at(-1)?.command.text ?? edit.was;
  const command = { type: form.dataset.command, text: wellFormed(edit.value), replaces: wellFormed(replaces) };
  post(form, command, _("My notes"), draft);
}

async function upload(picture) {
  const response = await call("pictures", { method: "POST", body: picture });
  return (await response.json()).picture;
}

async function textOf(field) {
  // A zero byte means a binary file. Its first bytes are enough for the server to say what kind it is.
  const head = await field.files[0].slice(0, HEAD_BYTES).text();
  if (head.includes("\0")) return head;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await field.files[0].arrayBuffer());
  } catch {
    throw new Refused({ detail: field.dataset.unreadable, field: field.name });
  }
}

async function attachFiles(form, command) {
  for (const field of form.querySelectorAll("[type=file]")) {
    if (field.files.length) place(command, field.name, await (field.dataset.as === "text" ? textOf(field) : upload(field.files[0])));
    else if (field.required) throw new Refused({ detail: _("Choose a file first."), field: field.name });
  }
  for (const field of form.querySelectorAll("[data-as=sketch]")) {
    place(command, field.name, await upload(await modules.sketch.drawing(field)));
  }
}

// Listeners act on the classes of the form or button, such as `closes`.
const accepted = (...sources) => dispatchEvent(new CustomEvent("accepted", { detail: sources.filter(Boolean) }));
const isWaiting = (element) => isBusy(element) || unsentFrom(element).length > 0;
const wordsOn = (button) => button?.getAttribute("aria-label") ?? button?.firstChild.textContent.trim();

function isDoubleTap(command) {
  const before = lastSubmitted;
  lastSubmitted = { text: JSON.stringify(command), at: performance.now() };
  return lastSubmitted.text === before.text && lastSubmitted.at - before.at < DOUBLE_TAP_MS;
}

// After an edit, sending the same command again is deliberate.
addEventListener("input", () => (lastSubmitted = {}));

// "/roll 2d6" in the chat box is a roll. In a whisper, or as "/gmroll", it is a secret one.
// A slip such as "/gmrol 2d6" is no command at all, since saying it aloud could give a secret away.
function chatCommand(say) {
  const { text, to, ...rest } = say;
  const [, word = "", dice = ""] = SLASHED.exec(text) ?? [];
  const [isRoll, toGm] = ROLL_WORD.exec(word.normalize("NFKC")) ?? [];
  if (isRoll) return { ...rest, type: "roll", dice: dice.trim(), secret: Boolean(toGm || to) };
  return DICE_COME_NEXT.test((word + dice).normalize("NFKC")) ? null : say;
}

async function submit(form, button) {
  const chat = form.matches(".chat");
  if (isWaiting(form) && !(chat && form.elements.text.value)) return;
  const fields = form.querySelector(".changes") ? modules.changes.changesIn(form) : read(form);
  const command = { type: form.dataset.command, ...fields, ...JSON.parse(button?.dataset.fields ?? "{}") };
  const draft = draftOf(keyOf(form));
  clearRefusals(form);
  const release = markBusy(form);
  try {
    await attachFiles(form, command);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return refuse(form, error.problem);
  } finally {
    release();
  }
  if (!chat && isDoubleTap(command)) return;
  const label = shorten(chat ? command.text : wordsOn(button) ?? command.type);
  const meant = chat ? chatCommand(command) : command;
  if (!meant) return refuse(form, { detail: _("To roll, type /roll 2d6. For a secret roll, type /gmroll 2d6.") });
  if (!(await post(form, meant, label, draft))) return;
  for (const field of form.querySelectorAll("[type=file]")) field.value = "";
  if ("keep" in form.dataset) toast(_("Saved."));
  if (form.matches(".folds")) form.closest("details")?.removeAttribute("open");
  accepted(button, form);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.matches(".autosave") ? saveNotes(event.target) : submit(event.target, event.submitter);
});

function warningOf(button) {
  const awaited = button.matches(".moves-on") && document.querySelector("#waiting li span");
  return awaited ? _("{waiting}. Move on anyway?", { waiting: awaited.textContent }) : button.dataset.confirm;
}

// The result of a first tap can move a repeatable button. Quick taps on the place where it was still count for it.
function repeatedBy({ detail, timeStamp, clientX: x, clientY: y }) {
  // Not every phone counts taps in `detail`, and a key has none.
  if (!run || !(detail > 1 || (detail && timeStamp - run.at < REPEAT_MS))) return null;
  const { command, box } = run;
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) return null;
  return [...document.querySelectorAll(".repeatable:enabled")].find((button) => button.dataset.send === command);
}

async function press(button) {
  // After a button is pressed, sending the same form again is not a double tap.
  lastSubmitted = {};
  if (await post(button, JSON.parse(button.dataset.send), shorten(wordsOn(button)))) accepted(button);
}

// It captures, so that a repeated tap reaches nothing else.
document.addEventListener("click", (event) => {
  const repeated = repeatedBy(event);
  if (repeated) {
    event.preventDefault();
    event.stopPropagation();
    run.at = event.timeStamp;
    return press(repeated);
  }
  run = null;
  const button = event.target.closest("button");
  const command = button?.dataset.send;
  if (!(command || (button?.type === "submit" && button.form))) return;
  // The second half of a double tap may land on whatever has taken the first button's place.
  if (event.detail > 1) return event.preventDefault();
  if (button.matches(".repeatable")) run = { command, box: button.getBoundingClientRect(), at: event.timeStamp };
  const warning = warningOf(button);
  if (warning && !confirm(warning)) return event.preventDefault();
  if (command && (run || !unsentFrom(button).length)) press(button);
}, true);

unsent.forEach(conclude);
