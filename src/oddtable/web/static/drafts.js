// Keeps unsent text in this tab, so that it outlasts a reload, a closed panel or a form that goes and comes back.

// A whisper keeps its listener. Notes save themselves, and real dice belong to the moment.
const KEPT = "form:not(.autosave) :is(textarea, input:not([type], [data-as]))[name], .chat select";
const SHELF = `drafts ${location.pathname} ${document.body.dataset.seat}`;
const drafts = JSON.parse(sessionStorage.getItem(SHELF)) ?? {};
const met = new WeakSet();
let sent;

const original = (field) => field.defaultValue ?? field.options[0].value;
// An edit is not put back over a text that has changed since.
const keyOf = (field) => `${field.name} ${original(field)}`;

function keep(form, draft) {
  drafts[form.dataset.key] = draft;
  try {
    sessionStorage.setItem(SHELF, JSON.stringify(drafts));
  } catch {
    // With no room for it, a draft lasts as long as the page.
  }
}

export function restore(form) {
  if (met.has(form)) return;
  met.add(form);
  const draft = drafts[form.dataset.key];
  if (!draft || (sent?.ariaBusy && sent.dataset.key === form.dataset.key)) return;
  const fields = [...form.querySelectorAll(KEPT)].filter((field) => keyOf(field) in draft);
  for (const field of fields) field.value = draft[keyOf(field)];
  // Its listener has left, and a whisper must not become a shout.
  if (fields.some((field) => field.selectedIndex < 0)) return form.reset();
  for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(KEPT)) return;
  const changed = [...target.form.querySelectorAll(KEPT)].filter((field) => field.value !== original(field));
  keep(target.form, Object.fromEntries(changed.map((field) => [keyOf(field), field.value])));
});
document.addEventListener("submit", ({ target }) => (sent = target));
addEventListener("accepted", ({ detail: sources }) => {
  for (const source of sources) if (drafts[source.dataset.key]) keep(source, undefined);
});
