// A table's page: applies what the table sends.

import { askAll } from "./answers.js";
import "./commands.js";
import { connect } from "./connection.js";
import "./controls.js";
import { restore } from "./drafts.js";
import { arrange } from "./fields.js";
import { join, keys } from "./keys.js";
import { append, rolledSinceOpening } from "./log.js";
import { morph } from "./morph.js";
import { forgiveStale } from "./notices.js";
import { showPanel } from "./panels.js";
import { foldScene, spotlight } from "./spotlight.js";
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

function ready(form) {
  restore(form);
  arrange(form);
}

function apply({ version, regions, cast, log, gap }) {
  const focused = document.activeElement;
  if (cast) seat(cast);
  for (const [id, html] of Object.entries(regions)) {
    const region = byId(id);
    if (!region) continue;
    morph(region, html);
    region.querySelectorAll("form").forEach(ready);
  }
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
  body.dataset.live = "";
  byId("offline").hidden = true;
}

function closed(reason) {
  delete body.dataset.live;
  byId("offline").hidden = false;
  if (!reason) return;
  byId("offline").textContent = reason;
  byId("tools")?.close();
  for (const part of document.querySelectorAll("main, nav, .bar button, #summons")) part.inert = true;
}

document.addEventListener("input", ({ target }) => {
  if (target.form) arrange(target.form);
  askAll();
});
addEventListener("shown", () => askAll());

if (rolledSinceOpening()) foldScene();
[...document.forms].forEach(ready);
connect({ frame: apply, opened: showPanel, closed });

if (keys.has("seat") && confirm("This browser already has a seat at this table. Give it up, and take the one in the link?")) {
  join({ invite: keys.get("seat") });
}
