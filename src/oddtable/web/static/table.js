// A table's page: applies what the table sends.

import { askAll } from "./answers.js";
import "./autosave.js";
import "./commands.js";
import { connect } from "./connection.js";
import "./controls.js";
import { refresh } from "./forms.js";
import { join, keys } from "./keys.js";
import { append, rolledSinceOpening } from "./log.js";
import { morph } from "./morph.js";
import { forgiveStale } from "./notices.js";
import { markUnsent } from "./outbox.js";
import { showPanel } from "./panels.js";
import { foldScene, spotlight } from "./spotlight.js";
import { heard, lost } from "./status.js";
import { flagTab, summon } from "./tabs.js";
import "./view-as.js";

// When one of these regions changes, what the table refused a moment ago may now be allowed.
const STATE_OF_PLAY = ["pause", "prompt", "undo"];
const byId = (id) => document.getElementById(id);
const { body } = document;

function seat(order) {
  const cast = byId("cast");
  for (const card of [...cast.children]) if (!order.includes(card.id)) card.remove();
  order.forEach((id, at) => {
    const card = byId(id) ?? Object.assign(document.createElement("div"), { id, className: "region" });
    if (cast.children[at] !== card) cast.insertBefore(card, cast.children[at] ?? null);
  });
}

function apply({ version, regions, cast, log, gap }) {
  const focused = document.activeElement;
  if (cast) seat(cast);
  for (const [id, html] of Object.entries(regions)) {
    const region = byId(id);
    if (!region) continue;
    morph(region, html);
    for (const form of region.form ? [region.form] : region.querySelectorAll("form")) refresh(form);
  }
  markUnsent();
  if (log) append(log, gap);
  if (log?.includes('class="entry talk')) flagTab("story");
  if (regions.waiting !== undefined) summon();
  if (version !== Number(body.dataset.version) && STATE_OF_PLAY.some((id) => id in regions)) forgiveStale();
  const { waiting, question, news } = spotlight();
  if (news) flagTab("now");
  if (question && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  // A keyboard user whose button has gone carries on from the top of the next question.
  if (!focused.isConnected) (document.querySelector("dialog[open] #panel-title") ?? byId("now")).focus({ preventScroll: true });
  document.title = `${waiting ? "● " : ""}${byId("title").textContent}`;
  askAll(version);
  body.dataset.version = version;
}

for (const event of ["input", "shown"]) addEventListener(event, () => askAll());

if (rolledSinceOpening()) foldScene();
[...document.forms].forEach(refresh);
connect({ frame: apply, opened: showPanel, heard, lost });

if (keys.has("seat") && confirm("This browser already has a seat at this table. Give it up, and take the one in the link?")) {
  join({ invite: keys.get("seat") });
}
