// The way in: a name for an invite, or straight to the seat that a one-time link is for.

import { join, keys } from "./keys.js";
import { call, forgive, occupy, refuse, Refused } from "./notices.js";

const form = document.getElementById("join");
const uninvited = document.getElementById("uninvited");
const namesake = document.getElementById("namesake");
const NAME_TAKEN = 409;

if (keys.has("invite")) history.replaceState({ invite: keys.get("invite") }, "");
const invite = history.state?.invite;

if (keys.has("seat")) {
  join({ invite: keys.get("seat") }).catch(({ message }) => Object.assign(uninvited, { hidden: false, textContent: message }));
} else {
  (invite ? form : uninvited).hidden = false;
  form.elements.name.focus();
}

form.addEventListener("input", () => (namesake.hidden = true));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const release = occupy(form);
  forgive(form);
  try {
    // A code that is scanned twice opens two tabs, and the other may have taken a seat by now.
    const seated = await call("log?before=0").catch(() => false);
    seated ? location.reload() : await join({ invite, name: form.elements.name.value, namesake: event.submitter?.name === "namesake" });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    namesake.hidden = error.problem.status !== NAME_TAKEN;
    if (namesake.hidden) refuse(form, error.problem);
    else namesake.querySelector("b").textContent = error.message;
    namesake.scrollIntoView({ block: "nearest" });
    release();
  }
});
