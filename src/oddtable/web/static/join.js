// The join page. An invite lets someone take a new seat or ask for their old one; a one-time link goes straight to its seat.

import { join, keys } from "./keys.js";
import { _ } from "./messages.js";
import { call, clearRefusals, markBusy, refuse, Refused } from "./notices.js";
import { load, save } from "./storage.js";

const [form, waysIn, waiting, namesake, uninvited, told] = ["join", "ways-in", "waiting", "namesake", "uninvited", "told-why"].map(
  (id) => document.getElementById(id),
);
const MUST_ASK = 403;
const NAME_TAKEN = 409;
const ASK_EVERY_MS = 1000;
const invite = keys.get("invite");
const post = (address, body) => call(address, { method: "POST", body: JSON.stringify({ invite, ...body }) });
const tell = (card, { message }) => Object.assign(card, { hidden: false, textContent: message });
// What this page is waiting to be let in as. It outlasts a reload.
let asking = load("asking");

function setAsking(wanted) {
  save("asking", (asking = wanted));
  waysIn.hidden = Boolean(wanted);
  waiting.hidden = true;
}

async function showWaysIn() {
  const seats = await (await post("invite")).text();
  waysIn.replaceChildren(form);
  waysIn.insertAdjacentHTML("beforeend", seats);
  waysIn.classList.toggle("with-names", Boolean(waysIn.querySelector("[data-above]")));
  setAsking(null);
  // A keyboard would cover the names.
  if (!waysIn.matches(".with-names")) form.elements.name.focus();
  requestAnimationFrame(() => setTimeout(() => document.head.append(document.getElementById("table-files").content)));
}

function turnAway(error) {
  waysIn.hidden = told.hidden = true;
  tell(uninvited, error);
}

function showNumber(name, claim) {
  waiting.querySelector("h2").textContent = _("Waiting to be let in as {name}…", { name });
  waiting.querySelector("output").value = claim;
  if (!waiting.hidden) return;
  waiting.hidden = false;
  waiting.querySelector("h2").focus();
}

// It goes on asking through an outage or a restart, until there is an answer.
async function ask(wanted, again = false) {
  setAsking(wanted);
  while (asking === wanted) {
    try {
      const { claim } = await (await post("claim", { ...wanted, waiting: again })).json();
      if (!claim) {
        save("asking", null);
        return location.replace("./");
      }
      told.hidden = true;
      if (asking === wanted) showNumber(wanted.name, claim);
      again = true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (told.hidden || told.textContent !== error.message) tell(told, error);
      if (waiting.hidden || error.problem.status < 500) {
        setAsking(null);
        return showWaysIn().catch(turnAway);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

async function takeSeat(wanted) {
  const release = markBusy(form);
  clearRefusals(form);
  try {
    await join({ invite, ...wanted });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    release();
    if (error.problem.status === MUST_ASK) return ask(wanted);
    namesake.hidden = error.problem.status !== NAME_TAKEN;
    if (namesake.hidden) refuse(form, error.problem);
    else namesake.querySelector("b").textContent = error.message;
    namesake.scrollIntoView({ block: "nearest" });
  }
}

form.addEventListener("input", () => (namesake.hidden = true));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [name, button] = [form.elements.name.value, event.submitter?.name];
  if (button === "mine") ask({ name });
  else if (!form.hasAttribute("aria-busy")) takeSeat({ name, namesake: button === "namesake" });
});

waysIn.addEventListener("click", ({ target }) => {
  const { seat, name } = target.closest("[data-seat]")?.dataset ?? {};
  if (seat) ask({ seat, name });
});

waiting.querySelector("button").addEventListener("click", async () => {
  setAsking(null);
  await call("claim", { method: "DELETE" });
  await showWaysIn().catch(turnAway);
});

if (keys.has("seat")) join({ invite: keys.get("seat") }).catch(turnAway);
else if (!invite) uninvited.hidden = false;
else if (asking) ask(asking, true);
else showWaysIn().catch(turnAway);
