// The host's switches for who can reach the server, and the hint for when nobody does.

import { call, isBusy, whileBusy } from "./notices.js";

const OVERDUE_MS = 60_000;
const { body } = document;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-network]");
  if (!button || isBusy(button) || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  await whileBusy(button, () => call("../../network", { method: "POST", body: button.dataset.network }));
});

// The address that has been on show with nobody here, and the timer that began when it appeared.
let waitingAt, timer;

function watchForOverdue() {
  const address = document.querySelector("[data-overdue]")?.dataset.overdue;
  if (address === waitingAt) return;
  waitingAt = address;
  clearTimeout(timer);
  body.classList.remove("nobody-came");
  if (address) timer = setTimeout(() => body.classList.add("nobody-came"), OVERDUE_MS);
}

for (const id of ["invite", "panel"]) {
  const changes = { childList: true, subtree: true, attributeFilter: ["data-overdue"] };
  new MutationObserver(watchForOverdue).observe(document.getElementById(id), changes);
}
watchForOverdue();
