// Shows the latest HTML that the table has sent for each region, and tells the table which folds are open.
//
// An outermost region is an element whose id is its path. One inside it has data-region="KEY", and the path "OUTER/KEY".
// Drawing a region strips whatever a script has added to it, so a "drawn" event follows.

import { request } from "./connection.js";
import { refresh } from "./forms.js";
import { morph } from "./morph.js";
import { isShowing } from "./tabs.js";

const RETRY_MS = 1000;
// By path. Each is a new object, so that one which is sent again is shown again.
const drawings = new Map();
const shown = new WeakMap();
const outermost = [...document.querySelectorAll(".region")];
const sheets = document.getElementById("sheets");
let reported = "{}";

const around = (inner) => inner.parentNode.closest("[data-region], .region");
const pathOf = (element) => (element.dataset.region ? `${pathOf(around(element))}/${element.dataset.region}` : element.id);

// The table does not send again what the page was loaded with.
for (const element of document.querySelectorAll(".region, .region [data-region]:not([data-lazy=closed])")) {
  const drawing = { html: element.innerHTML };
  drawings.set(pathOf(element), drawing);
  shown.set(element, drawing);
}

// What is in a closed fold, or on the Sheets tab while that is out of sight, stays as it was, with all that was typed in it.
function fill(element, path, found) {
  if (element.dataset.lazy) {
    const open = !element.closest("details:not([open])") && !found.hiddenPane?.contains(element);
    if (open !== (element.dataset.lazy === "open")) found.folds[path] = open;
    if (open && !drawings.has(path) && !element.firstChild) element.setAttribute("aria-busy", "true");
    else element.removeAttribute("aria-busy");
    if (!open) return;
  }
  const drawing = drawings.get(path);
  if (drawing && drawing !== shown.get(element)) {
    shown.set(element, drawing);
    morph(element, drawing.html);
    const outer = element.closest("form");
    for (const form of outer ? [outer] : element.querySelectorAll("form")) found.forms.add(form);
  }
  const isChild = (inner) => around(inner) === element;
  for (const child of [...element.querySelectorAll("[data-region]")].filter(isChild)) fill(child, `${path}/${child.dataset.region}`, found);
}

// Takes HTML by path. A form is refreshed only once all of its regions are in place, or its draft would lose choices.
export function showRegions(changed = {}) {
  for (const [path, html] of Object.entries(changed)) if (html !== null) drawings.set(path, { html });
  const hiddenPane = isShowing("sheets") ? null : sheets;
  const found = { folds: {}, forms: new Set(), hiddenPane };
  for (const element of outermost) fill(element, element.id, found);
  found.forms.forEach(refresh);
  dispatchEvent(new Event("drawn"));
  report(found.folds);
}

async function report(folds) {
  if (JSON.stringify(folds) === reported) return;
  reported = JSON.stringify(folds);
  const { problem } = await request({ folds });
  if (problem) setTimeout(reportFoldsAgain, RETRY_MS);
}

// A new connection knows nothing of the folds.
export function reportFoldsAgain() {
  reported = null;
  showRegions();
}

for (const event of ["tab", "toggle", "resize"]) addEventListener(event, () => showRegions(), true);
