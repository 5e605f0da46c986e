// The join page: an invite asks for a name, and a one-time link goes straight to its seat.

import { join, keys } from "./keys.js";
import { call, clearRefusals, markBusy, refuse, Refused } from "./notices.js";

const form = document.getElementById("join");
const uninvited = document.getElementById("uninvited");
const namesake = document.getElementById("namesake");
const NAME_TAKEN = 409;
const invite = keys.get("invite");

const turnAway = ({ message }) => Object.assign(uninvited, { hidden: false, textContent: message });

function askForName() {
  form.hidden = false;
  form.elements.name.focus();
}

form.addEventListener("input", () => (namesake.hidden = true));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const release = markBusy(form);
  clearRefusals(form);
  try {
    // A code that is scanned twice opens two tabs, and the other may have taken a seat by now.
    const seated = await call("log?before=0").catch(() => false);
    if (seated) location.reload();
    else await join({ invite, name: form.elements.name.value, namesake: event.submitter?.name === "namesake" });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    namesake.hidden = error.problem.status !== NAME_TAKEN;
    if (namesake.hidden) refuse(form, error.problem);
    else namesake.querySelector("b").textContent = error.message;
    namesake.scrollIntoView({ block: "nearest" });
    release();
  }
});

if (keys.has("seat")) join({ invite: keys.get("seat") }).catch(turnAway);
else if (invite) call("invite", { method: "POST", body: JSON.stringify({ invite }) }).then(askForName, turnAway);
else uninvited.hidden = false;
