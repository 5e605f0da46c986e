// Keeps the Now pane on what matters: a new question or step of play first, and then the news.

import { collectNews, forgetNews, showNews } from "./news.js";

const BEING_EDITED = "#now :is(textarea, input:not([type=radio], [type=checkbox]))";
// The body has each class while the page has that part. Styles could ask with :has(), but then each change would restyle the page.
const PAGE_CLASSES = {
  awaiting: "#waiting li",
  "in-scene": "#scene .scene:not(.premise)",
  newcomer: "#prompt > .unmade",
  "on-hold": "#pause > *",
  "stage-taken": ".takes-stage",
  "under-way": ".as-screen :is(.scene:not(.premise), .closing, .takes-stage, #log .die)",
};
const [now, prompt, choices, interlude, scene, latest] = ["now", "prompt", "choices", "interlude", "scene", "latest"]
  .map((id) => document.getElementById(id));
const keyOf = (element) => element?.dataset.key ?? element?.dataset.region ?? "";
const questions = () => [...now.querySelectorAll(".urgent:not([data-lazy] *)")].map(keyOf);
// A lazy region stands for its forms, so that opening a fold is not a new step.
const place = () => [interlude.firstElementChild, scene.firstElementChild, prompt.querySelector("form, [data-lazy]")].map(keyOf).join();

let asked = questions();
let step = place();
let rolled = false;
addEventListener("rolled", () => (rolled = true));

// Only a roll or bad news stays above a question. That is settled as it is asked, so that its buttons never move.
const placeLatest = () => latest.classList.toggle("leads", Boolean(latest.querySelector(".die, .line.bad")));
placeLatest();

function markPage() {
  for (const part of [now, scene, latest]) part.classList.toggle("asking", asked.length > 0);
  for (const [name, selector] of Object.entries(PAGE_CLASSES)) {
    document.body.classList.toggle(name, Boolean(document.querySelector(selector)));
  }
}
markPage();

// Called once a frame is applied. Scrolling lays the page out, so it waits for the browser to do that anyway.
export function spotlight() {
  const before = { asked, step };
  [asked, step] = [questions(), place()];
  markPage();
  const question = asked.some((key) => !before.asked.includes(key));
  foldOldHandouts();
  const cards = collectNews();
  if (question) placeLatest();
  // Folding would move the buttons of a question that is being answered.
  if ((question && !cards.length) || (rolled && !asked.length)) foldScene();
  rolled = false;
  const editing = document.activeElement.matches(BEING_EDITED);
  if (!editing && (question || step !== before.step)) requestAnimationFrame(rewind);
  // Someone who is typing, or has a question to answer, keeps their place.
  const inReach = cards.filter((card) => !now.contains(card) || !(editing || asked.length));
  // What came of a scene is read first. A handout that comes with it waits in the bar.
  const outcome = inReach.find((card) => card.matches(".telling"));
  showNews(outcome ? [outcome] : inReach);
  return { waiting: asked.length > 0, question, news: question || cards.some((card) => now.contains(card)) };
}

// A handout stays open until the next scene or adventure begins. One that nobody has looked at is news until the next adventure.
let latestScene = keyOf(scene.firstElementChild);

function foldOldHandouts() {
  const key = keyOf(scene.firstElementChild);
  if (key && key !== latestScene) {
    for (const one of now.querySelectorAll("details.handout")) one.open = false;
    if (key === "premise") forgetNews(".handout");
  }
  latestScene = key;
}

// A pane that is out of sight cannot scroll, so it goes to the top when its tab is next chosen.
let rewindDue = false;

function rewind() {
  rewindDue = !now.clientHeight;
  now.scrollTop = 0;
}
addEventListener("tab", () => rewindDue && rewind());

let answeredIn;
for (const part of [prompt, choices]) part?.addEventListener("click", () => (answeredIn = keyOf(scene.firstElementChild)));

// Once play has moved on from a scene's text, a player's page keeps only its first lines.
// With no GM nobody has read it aloud, so it stays until this player has acted on it.
export function foldScene() {
  if (document.body.matches(".no-gm") && answeredIn !== keyOf(scene.firstElementChild)) return;
  scene.querySelector("details.scene")?.removeAttribute("open");
}
