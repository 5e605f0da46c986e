// A table's page: applies what the table sends.

import { askAll } from "./answers.js";
import "./autosave.js";
import { expectAllMarks, receiveMarks, showMarks, showPointers } from "./canvas/marks.js";
import "./commands.js";
import { connect } from "./connection.js";
import "./controls.js";
import "./enter-key.js";
import { refresh } from "./forms.js";
import { join, keys } from "./keys.js";
import { append, rolledSinceOpening } from "./log.js";
import { _ } from "./messages.js";
import { expectBacklog, markMoment } from "./moment.js";
import { clearStaleRefusals } from "./notices.js";
import { afterPaint } from "./paint.js";
import { showPanel } from "./panels.js";
import "./pause.js";
import "./picking.js";
import { reportFoldsAgain, showRegions } from "./regions.js";
import { foldScene, spotlight } from "./spotlight.js";
import { heard, lost } from "./status.js";
import { flagTab, summon } from "./tabs.js";

// When one of these regions changes, what the table refused a moment ago may now be allowed.
const STATE_OF_PLAY = ["pause", "prompt", "undo"];
const byId = (id) => document.getElementById(id);
const { body } = document;

function apply(frame) {
  const isNewer = frame.version !== Number(body.dataset.version);
  receiveMarks(frame, isNewer);
  if (frame.regions || frame.log) showPlay(frame, isNewer);
  showPointers(frame);
  body.dataset.version = frame.version;
  askAll();
}

function showPlay({ regions = {}, log, gap }, isNewer) {
  const focused = document.activeElement;
  const changed = new Set(Object.keys(regions).map((path) => path.split("/")[0]));
  showRegions(regions);
  const entries = log ? append(log, gap) : [];
  if (entries.some((entry) => entry.matches(".talk"))) flagTab("story");
  if (changed.has("waiting")) summon();
  if (isNewer && STATE_OF_PLAY.some((id) => changed.has(id))) clearStaleRefusals();
  const { waiting, question, news } = spotlight();
  if (news) flagTab("now");
  if (question || regions.pause) dispatchEvent(new Event("summoned"));
  if (question && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  markMoment(entries, question);
  if (!focused.isConnected) afterPaint(refocus);
  const title = `${waiting ? "● " : ""}${byId("title").textContent}`;
  if (document.title !== title) document.title = title;
}

// A keyboard user whose button has gone carries on from the top of the next question. Focusing lays the page out.
function refocus() {
  if (document.activeElement !== body) return;
  (document.querySelector("dialog[open] #panel-title") ?? byId("now")).focus({ preventScroll: true });
}

function opened() {
  expectBacklog();
  expectAllMarks();
  showPanel();
  reportFoldsAgain();
}

if (rolledSinceOpening()) foldScene();
[...document.forms].forEach(refresh);
showMarks();
connect({ frame: apply, opened, heard, lost });

if (keys.has("seat") && confirm(_("This browser already has a seat at this table. Give it up, and take the one in the link?"))) {
  join({ invite: keys.get("seat") });
}
