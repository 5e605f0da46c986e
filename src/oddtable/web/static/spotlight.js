// Brings what is new into view: a step of play, a question, a scene or a handout.

const BEING_EDITED = "#now :is(textarea, input:not([type=radio], [type=checkbox]))";
const [now, prompt, curtain, scene, handouts, latest, bar] = ["now", "prompt", "curtain", "scene", "handouts", "latest", "handed"].map((id) => document.getElementById(id));
const keyOf = (element) => element?.dataset.key ?? "";
const questions = () => [...now.getElementsByClassName("urgent")].map(keyOf);
const cards = () => [...scene.children, ...handouts.children].filter(keyOf);
const place = () => [curtain.firstElementChild, scene.firstElementChild, prompt.querySelector("form")].map(keyOf).join();

const seen = new Set(cards().map(keyOf));
let asked = questions();
let step = place();
let leftAt = null;
let offered = null;

// Only a roll's result stays above a question. That is settled as it is asked, so that its buttons never move.
const placeLatest = () => latest.classList.toggle("leads", Boolean(latest.querySelector(".die")));
placeLatest();

// Styles could ask these with :has(), but then every change would have the whole page restyled.
function markPage() {
  now.classList.toggle("asking", asked.length > 0);
  document.body.classList.toggle("newcomer", Boolean(prompt.querySelector(":scope > .unmade")));
}
markPage();

// Called once a frame is applied. Scrolling lays the page out, so it waits for the browser to do that anyway.
export function spotlight() {
  const before = { asked, step };
  [asked, step] = [questions(), place()];
  markPage();
  const question = asked.some((key) => !before.asked.includes(key));
  const [card] = cards().filter((one) => !seen.has(keyOf(one)));
  if (card) for (const one of cards()) seen.add(keyOf(one));
  if (question) placeLatest();
  if (question && !card) foldScene();
  const editing = document.activeElement.matches(BEING_EDITED);
  if (!editing && (question || step !== before.step)) requestAnimationFrame(() => (now.scrollTop = 0));
  const busy = editing || (asked.length > 0 && now.contains(card ?? null));
  if (card && !busy) requestAnimationFrame(() => reveal(card));
  if (card?.parentNode === handouts && (busy || document.body.dataset.tab !== "now")) offer(card);
  else if (offered && !offered.isConnected) offer(null);
  return { waiting: asked.length > 0, question, news: question || Boolean(card) };
}

async function reveal(card) {
  // A picture has no height until it has come.
  await card.querySelector("img")?.decode().catch(() => {});
  card.scrollIntoView({ block: card.parentNode === handouts ? "start" : "nearest" });
  leftAt = now.scrollTop;
}

// Someone who is busy keeps their place, and a bar leads to the handout.
function offer(card) {
  offered = card;
  Object.assign(bar ?? {}, { hidden: !card, textContent: card && `A handout: ${card.firstElementChild.textContent}` });
}

bar?.addEventListener("click", () => {
  if (!offered) return;
  offered.open = true;
  requestAnimationFrame(reveal.bind(null, offered));
  offer(null);
});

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
