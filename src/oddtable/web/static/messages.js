// Sentences for people, each one whole and with named blanks. Babel finds them by the name `_`.

const translations = new Map(Object.entries(JSON.parse(document.getElementById("messages")?.textContent ?? "{}")));

// Words that run right to left must not reorder the sentence around them.
const isolated = (value) => (/[\u0590-\u08ff\ufb1d-\ufefc]/.test(value) ? `\u2068${value}\u2069` : value);

// A blank with no value stays open.
export const _ = (template, values = {}) =>
  (translations.get(template) ?? template).replace(/\{(\w+)\}/g, (blank, name) => isolated(values[name] ?? blank));

addEventListener("change", ({ target: menu }) => {
  if (!menu.dataset.language) return;
  document.cookie = `${menu.dataset.language}=${menu.value};path=/;max-age=31536000`;
  location.reload();
});

export const quoted = (text) => _("“{text}”", { text });

// Words that a style sheet shows, with `content: var(--words-unsent)`.
const STYLED = {
  drawing: _("(drawing)"),
  more: _("More below"),
  new: _("(new)"),
  paused: _("Paused: someone tapped the X-card."),
  undone: _("undone"),
  unsent: _("Not sent yet"),
};

for (const [name, words] of Object.entries(STYLED)) document.documentElement.style.setProperty(`--words-${name}`, JSON.stringify(words));
