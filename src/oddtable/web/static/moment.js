// Makes a moment of a roll, and of a question for this seat. It only decorates: the page already holds the result.

import { parse } from "./morph.js";
import { unsent } from "./outbox.js";
import { playDice, playYourTurn } from "./sound.js";

const RATTLE_SECONDS = 0.9;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let catchingUp = true;
let card;

// The first frame on each connection holds what the page has missed, which is no longer happening.
export function expectBacklog() {
  catchingUp = true;
}

// Called once a frame is applied, with its log entries and whether it asks a new question of this seat.
export function markMoment(log, question) {
  const roll = log && !catchingUp && [...parse(log).querySelectorAll(".entry:not(.undone) .die")].at(-1)?.closest(".entry");
  catchingUp = false;
  if (roll) playDice();
  // Someone whose own tap has led to the next question is already looking.
  if (question && !unsent.length) playYourTurn(roll ? RATTLE_SECONDS : 0);
  if (log?.includes("data-undoes")) card?.remove();
  if (roll && !document.hidden && !lessMotion.matches) requestAnimationFrame(() => tumble(roll));
}

// The dice tumble where they can be seen. If that is nowhere, a card shows them over whatever is open.
function tumble(roll) {
  card?.remove();
  const copies = () => [...document.querySelectorAll(`.entry[data-number="${roll.dataset.number}"]`)];
  const inSight = copies().filter(isInSight);
  for (const entry of inSight) entry.classList.add("tumbling");
  // A class that stayed would play again whenever its tab was shown.
  animationsEnded(inSight).then(() => copies().forEach((entry) => entry.classList.remove("tumbling")));
  if (!inSight.length) showCard(roll);
}

function animationsEnded(elements) {
  return Promise.allSettled(elements.flatMap((element) => element.getAnimations({ subtree: true })).map(({ finished }) => finished));
}

function isInSight(entry) {
  const { left, top, width, height } = entry.querySelector(".die").getBoundingClientRect();
  return width > 0 && entry.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

function showCard(roll) {
  const shown = Object.assign(document.createElement("div"), { className: "roll-card tumbling" });
  shown.setAttribute("aria-hidden", "true");
  for (const dice of roll.querySelectorAll(".throws")) {
    const words = (dice.parentNode.querySelector("summary") ?? dice.nextElementSibling).textContent;
    const line = dice.parentNode.cloneNode();
    line.append(dice, Object.assign(document.createElement("p"), { textContent: words }));
    shown.append(line);
  }
  // An open dialog covers everything that is outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shown);
  animationsEnded([shown]).then(() => shown.remove());
  card = shown;
}
