// The host's page: start, resume, export, import or delete a table, and look after the shelf.

import { call, clearRefusals, markBusy, refuse, Refused, whileBusy } from "./notices.js";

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

async function create(game, start, adventure) {
  const headers = { "idempotency-key": `${visit} ${game} ${start} ${adventure}` };
  const response = await call("api/tables", { method: "POST", headers, body: JSON.stringify({ game, start, adventure }) });
  return (await response.json()).id;
}

async function download(table) {
  const response = await call(`api/tables/${table}/export`);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const address = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function importTable(file) {
  const response = await call("api/imports", { method: "POST", body: file });
  sessionStorage.setItem("imported", (await response.json()).id);
  history.scrollRestoration = "manual";
}

const shelve = (file) => call("api/adventures", { method: "POST", body: file });

async function upload(form, send, file) {
  clearRefusals(form);
  try {
    await send(file);
    location.reload();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refuse(form, error.problem);
  }
}

// The button of each of these forms asks for a file, which is sent as soon as it is chosen.
for (const [form, send] of [[document.getElementById("import"), importTable], [document.getElementById("shelve"), shelve]]) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    form.querySelector("input").click();
  });
  form?.addEventListener("change", async ({ target: { files: [file] } }) => {
    if (file) await whileBusy(form, () => upload(form, send, file));
    form.reset();
  });
}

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
  const { game, start, adventure, unshelve, resume: saved, export: wanted, delete: unwanted, confirm: warning } = button?.dataset ?? {};
  if (event.detail > 1) return;
  if (game) {
    await enter(button, () => create(game, start, adventure));
  } else if (saved) {
    await enter(button, () => saved);
  } else if (wanted) {
    await whileBusy(button, () => download(wanted));
  } else if ((unwanted || unshelve) && confirm(warning)) {
    await call(unwanted ? `api/tables/${unwanted}` : `api/adventures/${unshelve}`, { method: "DELETE" });
    location.reload();
  }
});
