// Players come close to scan a QR code, so a GM's page shows either the code or its secrets, and never both.

import { load, save } from "./storage.js";

const invite = document.getElementById("invite");
const code = () => invite.querySelector("details[open]");

function mark() {
  document.body.classList.toggle("lobby", Boolean(code()));
  save("code hidden", Boolean(invite.querySelector("details:not([open])")));
}

function hideCode() {
  code()?.removeAttribute("open");
}

if (load("code hidden")) hideCode();
new MutationObserver(mark).observe(invite, { childList: true, subtree: true, attributeFilter: ["open"] });
mark();

// What the GM has to deal with comes before the code, unless they then ask for the code again.
const dealtWith = new WeakSet();

function makeWay() {
  for (const part of document.querySelectorAll(".ends-lobby")) {
    if (!dealtWith.has(part)) hideCode();
    dealtWith.add(part);
  }
}

const observer = new MutationObserver(makeWay);
for (const id of ["prompt", "board"]) observer.observe(document.getElementById(id), { childList: true, subtree: true });
makeWay();

// Any fold or panel may hold a secret.
addEventListener("shown", hideCode);
document.addEventListener("click", ({ target }) => {
  if (target.closest(".leaves-lobby")) return hideCode();
  const fold = target.closest("main summary")?.parentNode;
  if (!fold || fold.open) return;
  if (!invite.contains(fold)) return hideCode();
  for (const other of document.querySelectorAll("main details[open]")) other.open = false;
});
