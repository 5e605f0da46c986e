// Enter sends a chat message or a form, unless it is only choosing a word, as in Japanese. In chat, Shift+Enter breaks the line.

// Safari says so by the key code alone.
const isChoosingAWord = (event) => event.isComposing || event.keyCode === 229;
const box = document.querySelector(".chat textarea");

box?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  if (!isChoosingAWord(event)) box.form.querySelector("button").click();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input") && isChoosingAWord(event)) event.preventDefault();
});
