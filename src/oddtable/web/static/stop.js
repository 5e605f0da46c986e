// The button on the host's page that stops the server.

import { call } from "./notices.js";

const button = document.getElementById("stop");

button.addEventListener("click", async () => {
  if (!confirm(button.dataset.warning)) return;
  await call("stop", { method: "POST" });
  document.body.replaceChildren(document.getElementById("stopped").content);
  document.querySelector("h1").focus();
});
