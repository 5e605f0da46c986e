// A GM's preparing: pasted pictures, adventures with pictures, the shelf and simulation.

import "./dragging-scenes.js";
import { read } from "./fields.js";
import { _ } from "./messages.js";
import { call, clearRefusals, refuse, Refused, toast, whileBusy } from "./notices.js";
import { closePanel, showPanel } from "./panels.js";

const panel = document.getElementById("panel");

// A picture that is pasted or dropped anywhere on a panel goes into its picture field.
function takePicture(event, { files }) {
  const field = [...panel.querySelectorAll("[data-as=picture]")].find((one) => one.getClientRects().length);
  if (!field || !files[0]?.type.startsWith("image/")) return;
  event.preventDefault();
  field.files = files;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.scrollIntoView({ block: "nearest" });
  toast(_("The picture is attached. Save to keep it."));
}

document.addEventListener("paste", (event) => takePicture(event, event.clipboardData));
document.addEventListener("drop", (event) => takePicture(event, event.dataTransfer));
document.addEventListener("dragover", (event) => panel.querySelector("[data-as=picture]") && event.preventDefault());

async function post(form, address, body, { closes = false } = {}) {
  clearRefusals(form);
  try {
    await call(address, { method: "POST", body });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return refuse(form, error.problem);
  }
  form.reset();
  if (closes) closePanel();
  toast(_("Added to this table."));
}

// These forms carry pictures, so they are not sent as commands. The listener captures, so that commands.js never sees them.
addEventListener("submit", (event) => {
  const form = event.target;
  const file = form.dataset.command === "load_adventure" && form.elements.file.files[0];
  const zip = file && /\.zip$/i.test(file.name);
  if (!(zip || form.dataset.posts)) return;
  event.preventDefault();
  event.stopPropagation();
  whileBusy(form, () => {
    if (zip) return post(form, "adventure", file);
    if (event.submitter?.matches("[data-whole]")) return post(form, form.dataset.posts, "{}", { closes: true });
    return post(form, form.dataset.posts, JSON.stringify(read(form)));
  });
}, true);

async function simulate(button) {
  const [progress, figures] = [panel.querySelector("progress"), panel.querySelector(".figures")];
  figures.replaceChildren();
  progress.hidden = false;
  try {
    for (let players = 1; players <= button.dataset.simulate && button.getClientRects().length; players++) {
      progress.value = players - 1;
      figures.insertAdjacentHTML("beforeend", await (await call(`simulation?players=${players}`)).text());
    }
  } finally {
    progress.hidden = true;
  }
}

async function shelve() {
  await call("shelf", { method: "POST" });
  await showPanel();
}

panel.addEventListener("click", ({ target }) => {
  if (target.matches("[data-simulate]")) whileBusy(target, () => simulate(target));
  if (target.matches("[data-shelve]")) whileBusy(target, shelve);
});
