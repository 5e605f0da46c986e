// Sentences for people, each one whole and with named blanks. Babel finds them by the name `_`.

// A blank with no value stays open.
export const _ = (template, values = {}) => template.replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);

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
