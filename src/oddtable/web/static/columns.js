// On a laptop the stage leaves the Now pane for the middle of the page, and a GM's notes go beside it. The log can be folded.

import { load, save } from "./storage.js";
import { wide } from "./tabs.js";

const { body } = document;
const byId = (id) => document.getElementById(id);

function whenWide(id, move) {
  const part = byId(id);
  const home = new Comment(id);
  part.before(home);
  return () => (wide.matches ? move(part) : home.after(part));
}

const movers = [
  whenWide("stage", (part) => byId("now").after(part)),
  ...["latest", "board"].map((id) => whenWide(id, (part) => byId("stage").append(part))),
];
if (body.matches(".no-gm")) movers.push(whenWide("goal", (part) => byId("picture").after(part)));
if (body.matches(".as-gm")) {
  movers.push(
    ...["scene", "shortcuts"].map((id) => whenWide(id, (part) => byId("sheets").prepend(part))),
    whenWide("onward", (part) => byId("now").after(part)),
  );
}

function arrange() {
  for (const move of movers) move();
  // The browser would hold the sheets still, and leave the scene above them out of sight.
  requestAnimationFrame(() => (byId("sheets").scrollTop = 0));
}

wide.addEventListener("change", arrange);
if (wide.matches) arrange();

const toggle = byId("fold-log");

function foldLog(folded) {
  body.classList.toggle("log-folded", folded);
  toggle.setAttribute("aria-expanded", !folded);
  toggle.classList.remove("news");
}

function choose(folded) {
  foldLog(folded);
  save("log folded", folded);
}

toggle.addEventListener("click", () => choose(!body.matches(".log-folded")));
addEventListener("tab", ({ detail: tab }) => tab === "story" && foldLog(false));
// On a low screen, the GM's notes need the room.
foldLog(load("log folded") ?? (body.matches(".as-gm") && matchMedia("(max-height: 48rem)").matches));
