// Makes a moment of a roll, and of a question for this seat. It only decorates: the page already holds the result.

import { unsent } from "./outbox.js";
import { afterPaint } from "./paint.js";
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
export function markMoment(entries, question) {
  const roll = !catchingUp && entries.filter((entry) => !entry.matches(".undone") && entry.querySelector(".die")).at(-1);
  catchingUp = false;
  if (roll) playDice();
  // Someone whose own tap has led to the next question is already looking.
  if (question && !unsent.length) playYourTurn(roll ? RATTLE_SECONDS : 0);
  if (entries.some(({ dataset }) => dataset.undoes)) card?.remove();
  if (roll && !document.hidden && !lessMotion.matches) tumble(roll);
}

// The dice tumble where they can be seen. If that is nowhere, a card shows them over whatever is open.
async function tumble(roll) {
  const copies = () => [...document.querySelectorAll(`.entry[data-number="${roll.dataset.number}"]`)];
  const tumbleOnly = (entries) => copies().forEach((entry) => entry.classList.toggle("tumbling", entries.includes(entry)));
  tumbleOnly(copies());
  // Finding out what can be seen lays the page out.
  await new Promise(afterPaint);
  const inSight = copies().filter(isInSight);
  tumbleOnly(inSight);
  card?.remove();
  if (!inSight.length) showCard(roll.cloneNode(true));
  // A class that stayed would play again whenever its tab was shown.
  await animationsEnded(inSight);
  tumbleOnly([]);
}

function animationsEnded(elements) {
  return Promise.allSettled(elements.flatMap((element) => element.getAnimations({ subtree: true })).map(({ finished }) => finished));
}

// By where the first die will land.
function isInSight(entry) {
  const die = entry.querySelector(".die");
  const [{ left, top }, half] = [die.parentNode.getBoundingClientRect(), die.offsetHeight / 2];
  return half > 0 && entry.contains(document.elementFromPoint(left + half, top + half));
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
