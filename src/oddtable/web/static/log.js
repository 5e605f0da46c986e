// The log: new entries, older ones on demand, and the latest shown and announced.

import { parse } from "./morph.js";
import { call } from "./notices.js";

const KEPT = 400;
const WORDS = ".line > p, summary, :is(.line, details) > blockquote";
const MARKS = ".die, .heading";
const [log, scroll, older, latest, announcer] = ["log", "scroll", "older", "latest", "announcer"].map((id) => document.getElementById(id));
let following = true;
let scrolledTo = 0;
let paneHeight = 0;

// Whether to follow new entries. A hidden pane cannot scroll, so this is remembered from when it was last visible.
// Only scrolling up stops the following, since the end also slips out of view when the pane shrinks.
// A pane that grows scrolls up by itself, which does not count.
scroll.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = scroll;
  if (!clientHeight) return;
  following = scrollHeight - scrollTop - clientHeight < 40 || (following && (scrollTop >= scrolledTo || clientHeight > paneHeight));
  scrolledTo = scrollTop;
  paneHeight = clientHeight;
});

function follow() {
  if (!following) return;
  scroll.scrollTop = scroll.scrollHeight;
  scrolledTo = scroll.scrollTop;
  paneHeight = scroll.clientHeight;
}

// The log comes into view as the page loads, when its tab is chosen, and when a tablet is turned on its side.
new ResizeObserver(follow).observe(scroll);

export const wordsOf = (entry) => [...entry.querySelectorAll(WORDS)].map((one) => one.textContent).join(" ");

// Gives the new entries.
export function append(html, gap) {
  const entries = [...parse(html).children];
  if (gap) log.replaceChildren();
  log.append(...entries);
  for (const { dataset: { undoes, redoes } } of entries) {
    log.querySelector(`[data-number="${undoes ?? redoes}"]`)?.classList.toggle("undone", Boolean(undoes));
  }
  if (gap || (following && log.children.length > KEPT)) older.hidden = false;
  while (following && log.children.length > KEPT) log.firstElementChild.remove();
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: entries.slice(-3).map(wordsOf).join(" ") }));
  if (entries.some(({ dataset }) => dataset.undoes ?? dataset.redoes)) dispatchEvent(new Event("undone"));
  const mark = entries.filter((entry) => entry.querySelector(MARKS)).at(-1);
  if (mark) dispatchEvent(new Event(mark.querySelector(".heading") ? "opened" : "rolled"));
  showLatest();
  requestAnimationFrame(follow);
  return entries;
}

export const rolledSinceOpening = () => [...log.querySelectorAll(MARKS)].at(-1)?.matches(".die");

// The latest step of play, and any talk since. A scene's opening has a card of its own.
function showLatest() {
  const told = [...log.children].filter((entry) => !entry.classList.contains("aside"));
  const shown = [...new Set([told.filter((entry) => entry.classList.contains("play")).at(-1), told.at(-1)])].filter(Boolean);
  // A heading closes whatever came before it.
  const isClosed = (entry) => [...entry.querySelectorAll(".line")].at(-1)?.matches(".heading") && !entry.querySelector(".die");
  const copies = shown.filter((entry) => !isClosed(entry)).map((entry) => entry.cloneNode(true));
  for (const copy of copies) {
    delete copy.dataset.news;
    for (const line of copy.querySelectorAll(".heading, .aside")) line.remove();
  }
  latest.replaceChildren(...copies.filter((copy) => copy.querySelector(".line")));
}

older.addEventListener("click", async () => {
  const first = log.firstElementChild;
  const address = new URL(`log${location.search}`, location.href);
  address.searchParams.set("before", first.dataset.number);
  const entries = [...parse(await (await call(address)).text()).children];
  if (first !== log.firstElementChild) return;
  const top = first.getBoundingClientRect().top;
  for (const entry of entries) delete entry.dataset.news;
  log.prepend(...entries);
  older.hidden = !entries.length;
  scroll.scrollTop += first.getBoundingClientRect().top - top;
});

showLatest();
