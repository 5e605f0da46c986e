// Brings what has just happened into view, on any tab and over any panel.
//
// A template marks an element with data-news="KIND", and with data-for if it is news to some seats only. When a card
// appears, the page scrolls to it, unless the user is busy. News that is out of sight is listed in the bar until it is seen.

import { wordsOf } from "./log.js";
import { _ } from "./messages.js";
import { closePanel } from "./panels.js";
import { showTab } from "./tabs.js";

const ENOUGH_PIXELS = 100;
const PASSING = '[data-news="dice"], .entry.play:not(.private, [data-news="add_boundary"])';
const [bar, dialog, viewer, now] = ["told", "tools", "viewer", "now"].map((id) => document.getElementById(id));
const emblem = bar?.nextElementSibling;
const marked = () => [...document.querySelectorAll("[data-news]")];
const isMine = ({ dataset }) => dataset.for?.split(" ").includes(document.body.dataset.seat) ?? true;
const isCard = (element) => !element.matches(".entry");
const isCovered = (element) => viewer?.open || (dialog?.open && !dialog.contains(element));

const known = new WeakSet(marked());
// The latest of each kind that has not been seen, newest first.
let unseen = [];
let revealedAt = null;

// Called once a frame is applied. Gives the cards that have appeared.
export function collectNews() {
  const fresh = marked().filter((element) => !known.has(element) && isMine(element));
  for (const element of fresh) {
    known.add(element);
    unseen = [element, ...unseen.filter((other) => other.dataset.news !== element.dataset.news)];
    if (element.matches("details")) element.open = true;
  }
  return fresh.filter(isCard);
}

// Scrolling lays the page out, so it waits for the browser to do that anyway.
export function showNews(cardsToScrollTo) {
  if (!unseen.length) return;
  requestAnimationFrame(() => {
    cardsToScrollTo.filter((card) => unseen.includes(card)).forEach(reveal);
    watch();
  });
}

function reveal(element) {
  if (element.matches("details")) {
    for (const alike of document.querySelectorAll(`details[data-news="${element.dataset.news}"]`)) alike.open = alike === element;
  }
  scrollToNews(element);
  // A picture has no height until it has loaded.
  const picture = element.querySelector("img");
  if (picture) picture.decode().then(() => scrollToNews(element), () => {});
}

function scrollToNews(element) {
  element.scrollIntoView({ block: element.matches(".handout, #sheets .scene") ? "start" : "nearest" });
  if (now.contains(element)) revealedAt = now.scrollTop;
}

// A step of play is also seen in its copy, under "Just now". A whisper waits to be read in the log, where it is answered.
function placesOf(element) {
  return element.matches(".entry.play") ? [...document.querySelectorAll(`[data-number="${element.dataset.number}"]`)] : [element];
}

const observer = new IntersectionObserver(
  (sightings) => {
    const seen = sightings.filter(isReadable).map(({ target }) => target);
    unseen = unseen.filter((element) => !placesOf(element).some((place) => seen.includes(place)));
    drawBar();
  },
  { threshold: [0, 0.25, 0.5, 0.75, 1] },
);

function isReadable({ target, isIntersecting, intersectionRatio, intersectionRect }) {
  return isIntersecting && !isCovered(target) && (intersectionRatio >= 0.75 || intersectionRect.height >= ENOUGH_PIXELS);
}

// The observer reports on each place at once, and again whenever it moves into view.
function watch() {
  observer.disconnect();
  unseen = unseen.filter((element) => element.isConnected && !element.matches(".undone"));
  for (const place of unseen.flatMap(placesOf)) observer.observe(place);
  if (!unseen.length) drawBar();
}

let told = [];

function drawBar() {
  if (!bar) return;
  const neighbour = dialog.open ? dialog.querySelector("[data-close]") : emblem;
  if (bar.nextElementSibling !== neighbour) neighbour.before(bar);
  if (told.length === unseen.length && told.every((element, at) => element === unseen[at])) return;
  told = unseen;
  bar.replaceChildren(...told.map(buttonFor));
}

function buttonFor(element) {
  const button = Object.assign(document.createElement("button"), { type: "button", onclick: () => goTo(element) });
  button.append(Object.assign(document.createElement("span"), { textContent: element.dataset.says ?? wordsOf(element) }));
  // A GM's lobby shows no secret, so there it says only that a whisper has come.
  if (element.dataset.news === "say" && document.querySelector(".lobby-code")) {
    button.className = "leaves-lobby";
    button.append(Object.assign(document.createElement("b"), { className: "lobby-only", textContent: _("Read a whisper") }));
  }
  return button;
}

function goTo(element) {
  const pane = element.closest(".pane");
  if (pane) {
    closePanel();
    showTab(pane.id);
  }
  unseen = unseen.filter((other) => other !== element);
  element.closest("[tabindex]").focus({ preventScroll: true });
  requestAnimationFrame(() => reveal(element));
  watch();
}

// What a panel holds as it opens is not news.
addEventListener("shown", () => {
  unseen = unseen.filter((element) => !dialog.contains(element));
  watch();
});
for (const cover of [dialog, viewer]) cover?.addEventListener("close", watch);

export function forgetNews(selector) {
  unseen = unseen.filter((element) => !element.matches(selector));
  watch();
}

// A roll or a public step of play from before this scene is no longer news.
addEventListener("opened", () => forgetNews(PASSING));

// After a roll, the page goes back to the top, unless someone has scrolled it since the news was revealed.
addEventListener("rolled", () => {
  // Reading the scroll position lays the page out.
  if (revealedAt !== null && now.scrollTop === revealedAt) now.scrollTop = 0;
  revealedAt = null;
});
