// Brings what is new into view: a step of play, a question, a scene or a handout.

const BEING_EDITED = "#now :is(textarea, input:not([type=radio], [type=checkbox]))";
const [now, prompt, curtain, scene, handouts, latest] = ["now", "prompt", "curtain", "scene", "handouts", "latest"].map((id) => document.getElementById(id));
const keyOf = (element) => element?.dataset.key ?? "";
const questions = () => [...now.getElementsByClassName("urgent")].map(keyOf);
const cards = () => [...scene.children, ...handouts.children].filter(keyOf);
const place = () => [curtain.firstElementChild, scene.firstElementChild, prompt.querySelector("form")].map(keyOf).join();

const seen = new Set(cards().map(keyOf));
let asked = questions();
let step = place();
let leftAt = null;

// Only a roll's result stays above a question. That is settled as it is asked, so that its buttons never move.
const placeLatest = () => latest.classList.toggle("leads", Boolean(latest.querySelector(".die")));
placeLatest();

// Called once a frame is applied. Scrolling lays the page out, so it waits for the browser to do that anyway.
export function spotlight() {
  const before = { asked, step };
  [asked, step] = [questions(), place()];
  const question = asked.some((key) => !before.asked.includes(key));
  const [card] = cards().filter((one) => !seen.has(keyOf(one)));
  if (card) for (const one of cards()) seen.add(keyOf(one));
  if (question) placeLatest();
  if (question && !card) foldScene();
  if (!document.activeElement.matches(BEING_EDITED)) {
    if (question || step !== before.step) requestAnimationFrame(() => (now.scrollTop = 0));
    if (card && !(asked.length && now.contains(card))) requestAnimationFrame(() => reveal(card));
  }
  return { waiting: asked.length > 0, question, news: question || Boolean(card) };
}

function reveal(card) {
  card.scrollIntoView({ block: "nearest" });
  leftAt = now.scrollTop;
}

// Once play has moved on from a scene's text, a player's page keeps only its first lines.
export function foldScene() {
  scene.querySelector("details.scene")?.removeAttribute("open");
}

addEventListener("rolled", () => {
  // Folding would move the buttons of a question that is being answered.
  if (!asked.length) foldScene();
  // A page that nobody has scrolled since, such as a TV's, goes back to the action.
  if (leftAt !== null && now.scrollTop === leftAt) now.scrollTop = 0;
  leftAt = null;
});
