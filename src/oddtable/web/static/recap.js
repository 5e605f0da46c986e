// The recap that greets a table after a break. Once put away, it stays away until the next break.

import { morph, parse } from "./morph.js";
import { call } from "./notices.js";
import { load, save } from "./storage.js";

const recap = document.getElementById("recap");
let latestRequest;

recap.hidden = load("recap") >= Number(recap.dataset.after);
recap.querySelector("button").addEventListener("click", () => {
  save("recap", Number(recap.dataset.after));
  recap.hidden = true;
  document.getElementById("now").focus();
});
for (const event of ["rolled", "opened"]) addEventListener(event, () => (recap.hidden = true));

addEventListener("undone", async () => {
  if (recap.hidden) return;
  const request = (latestRequest = call(`recap${location.search}`));
  const panel = parse(await (await request).text());
  if (request === latestRequest) morph(recap.querySelector(".recap"), panel.querySelector(".recap").innerHTML);
});
