// The small buttons beside fields: lower, raise, inspire and copy. And a search box, which filters a list by name.

import { enter } from "./fields.js";
import { _ } from "./messages.js";
import { call, toast } from "./notices.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-step], [data-inspire], [data-copy]");
  const field = button?.closest(".field").querySelector("input, textarea, output");
  if (!field) return;
  if (button.dataset.step) {
    field.value ||= field.placeholder;
    field.stepUp(Number(button.dataset.step));
    enter(field, field.value);
  } else if (button.dataset.inspire) {
    const showing = new URLSearchParams({ unlike: field.value.slice(0, 300) });
    const list = button.dataset.inspire.replace(/\{(.+)\}/, (_braced, name) => JSON.parse(field.form.elements[name].value));
    enter(field, await (await call(`inspiration/${list}?${showing}`)).text());
  } else {
    // Pages on plain HTTP have no clipboard API.
    field.select();
    toast(document.execCommand("copy") ? _("Copied.") : _("The link is selected. Copy it from there."));
  }
});

const plainly = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

addEventListener("input", ({ target: box }) => {
  if (!box.dataset.filters) return;
  for (const item of document.getElementById(box.dataset.filters).querySelectorAll("[data-name]")) {
    item.hidden = !plainly(item.dataset.name).includes(plainly(box.value));
  }
});
