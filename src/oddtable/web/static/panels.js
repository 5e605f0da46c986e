// The tools that open over the page. The table keeps an open one up to date.

import { request } from "./connection.js";
import { morph } from "./morph.js";
import { call, refuse } from "./notices.js";

const dialog = document.getElementById("tools");
let trail = [];

// Resolves when the panel at the end of the trail is drawn. One that reads the whole log is fetched, and again after an undo.
export async function showPanel() {
  const panel = trail.at(-1);
  if (!panel) return;
  if (!panel.fetched) return request({ panel });
  const [response] = await Promise.all([call(panel.name + location.search), request({ panel: null })]);
  const html = await response.text();
  if (panel === trail.at(-1)) morph(document.getElementById("panel"), html);
  return {};
}

export const closePanel = () => go([]);

async function go(panels, section) {
  trail = panels;
  if (!trail.length) {
    if (dialog?.open) request({ panel: null });
    return dialog?.close();
  }
  const { problem } = await showPanel();
  if (problem) return refuse(null, problem);
  if (trail !== panels) return;
  dialog.dataset.showing = trail.at(-1).name;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[data-back]").hidden = trail.length < 2;
  document.getElementById("panel").scrollTop = 0;
  document.getElementById("panel-title").focus();
  document.getElementById(`rule-${section}`)?.scrollIntoView();
  dispatchEvent(new Event("shown"));
}

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-panel], [data-term]");
  if (opener && dialog) {
    event.preventDefault();
    const { panel = "reference", id = "", term, fetched } = opener.dataset;
    const earlier = dialog.open ? trail : [];
    go([...earlier, fetched === undefined ? { name: panel, id } : { name: panel, fetched: true }], term);
  } else if (event.target.closest("[data-back]")) go(trail.slice(0, -1));
  else if (event.target.closest("[data-close]") || (event.target === dialog && event.offsetX < 0)) closePanel();
});

dialog?.addEventListener("cancel", closePanel);
addEventListener("undone", () => trail.at(-1)?.fetched && showPanel());

addEventListener("accepted", ({ detail: sources }) => {
  if (sources.some((source) => source.matches(".closes"))) closePanel();
  else if (sources.some((source) => source.matches(".returns"))) go(trail.slice(0, -1));
});
