// The host's page: start, resume, export, import or delete a table.

import { call, clearRefusals, markBusy, refuse, Refused } from "./notices.js";

let entering = false;

// From the press until the table's page has come, no other press starts or resumes a table.
async function enter(button, findTable) {
  if (entering) return;
  entering = true;
  const release = markBusy(button);
  try {
    const table = await findTable();
    await call(`t/${table}/resume`, { method: "POST" });
    location.assign(`t/${table}/`);
  } catch (error) {
    entering = false;
    release();
    throw error;
  }
}

// The Back button may bring this page back as it was left: busy, and without the new table.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// If a reply is lost, the next press of that button gets the table that the first one made.
const visit = crypto.getRandomValues(new Uint32Array(4)).join("-");

async function create(game, start) {
  const headers = { "idempotency-key": `${visit} ${game} ${start}` };
  const response = await call("api/tables", { method: "POST", headers, body: JSON.stringify({ game, start }) });
  return (await response.json()).id;
}

async function download(table) {
  const response = await call(`api/tables/${table}/export`);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const address = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function upload(form, file) {
  clearRefusals(form);
  try {
    const response = await call("api/imports", { method: "POST", body: file });
    sessionStorage.setItem("imported", (await response.json()).id);
    history.scrollRestoration = "manual";
    location.reload();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refuse(form, error.problem);
  }
}

async function busy(source, work) {
  if (source.hasAttribute("aria-busy")) return;
  const release = markBusy(source);
  await work().finally(release);
}

const importing = document.querySelector("#import");
importing?.addEventListener("submit", (event) => {
  event.preventDefault();
  importing.querySelector("input").click();
});
importing?.addEventListener("change", async ({ target: { files: [file] } }) => {
  if (file) await busy(importing, () => upload(importing, file));
  importing.reset();
});

const arrived = document.querySelector(`[data-table="${sessionStorage.getItem("imported")}"]`);
sessionStorage.removeItem("imported");
if (arrived) {
  arrived.querySelector(".arrived").hidden = false;
  arrived.querySelector("[data-resume]").focus();
}

// The browser knows which English, or which Spanish, its owner writes dates in.
const locale = navigator.languages.find((one) => one.startsWith(document.documentElement.lang)) ?? document.documentElement.lang;
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dataset.at * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  const { game, start, resume: saved, export: wanted, delete: unwanted, confirm: warning } = button?.dataset ?? {};
  if (event.detail > 1) return;
  if (game) {
    await enter(button, () => create(game, start));
  } else if (saved) {
    await enter(button, () => saved);
  } else if (wanted) {
    await busy(button, () => download(wanted));
  } else if (unwanted && confirm(warning)) {
    await call(`api/tables/${unwanted}`, { method: "DELETE" });
    location.reload();
  }
});
