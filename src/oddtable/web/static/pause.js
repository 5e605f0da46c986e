// While the X-card holds play, the buttons that the table would refuse are disabled.

function commandOf(button) {
  if (button.dataset.send) return JSON.parse(button.dataset.send).type;
  return button.type === "submit" && (JSON.parse(button.dataset.fields ?? "{}").type ?? button.form?.dataset.command);
}

function holdPlay() {
  for (const button of document.querySelectorAll("[data-held]")) {
    button.disabled = false;
    delete button.dataset.held;
  }
  const banner = document.querySelector("[data-refuses]");
  if (!banner) return;
  const refused = JSON.parse(banner.dataset.refuses);
  for (const button of document.querySelectorAll("button:enabled")) {
    if (!refused.includes(commandOf(button))) continue;
    button.disabled = true;
    button.dataset.held = "";
  }
}

addEventListener("drawn", holdPlay);
holdPlay();
