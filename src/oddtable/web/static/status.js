// Says when the table cannot be reached, and what has not been sent.

import { _, quoted } from "./messages.js";
import { unsent } from "./outbox.js";

const { body } = document;
const banner = document.getElementById("offline");
const dialog = document.getElementById("tools");
const home = new Comment("offline");
const OVERDUE_MS = 15_000;
let final, lostAt;

function draw() {
  if (banner.hidden) return;
  const labels = [...new Set(unsent.map(({ label }) => quoted(label)))];
  const overdue = performance.now() - lostAt > OVERDUE_MS;
  const lines = [
    final ?? _("The table cannot be reached. Reconnecting…"),
    !final && overdue && _("If this lasts, ask for the invite again: the table may have a new address."),
    labels.length && _("Not sent yet: {commands}.", { commands: labels.join(", ") }),
    unsent.some(({ command }) => command.type === "pause") && _("Nobody has seen your X-card, so say it aloud."),
  ];
  const text = lines.filter(Boolean).join("\n");
  if (banner.textContent !== text) banner.textContent = text;
  // An open panel covers the page, and nothing outside it is read out.
  const before = dialog?.open ? dialog.firstElementChild : home;
  if (banner.previousSibling !== before) before.after(banner);
}

export function heard() {
  if ("live" in body.dataset) return;
  body.dataset.live = "";
  banner.hidden = true;
}

// With a reason, the table has turned this page away for good.
export function lost(reason) {
  if (banner.hidden) lostAt = performance.now();
  delete body.dataset.live;
  banner.hidden = false;
  final = reason;
  if (reason) {
    dialog?.close();
    for (const part of document.querySelectorAll("main, nav, .bar button, #summons")) part.toggleAttribute("inert", true);
  }
  draw();
}

banner.before(home);
for (const event of ["outbox", "shown"]) addEventListener(event, draw);
dialog?.addEventListener("close", draw);
