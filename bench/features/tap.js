// Starts a stopwatch at the next key press. `window.tapped` gives the milliseconds until a frame is painted
// in which what `selector` matches has changed: its visible text, or which entry of the log it is.
(selector) => {
  const showing = () => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility()).map((one) => one.dataset.number + one.textContent).join();
  const before = showing();
  window.tapped = new Promise((resolve, reject) => {
    let pressed, due;
    const look = () => {
      if (showing() === before) return;
      changes.disconnect();
      // This is the first task after the frame is painted.
      scheduler.postTask(() => resolve(performance.now() - pressed), { priority: "user-blocking" });
    };
    const changes = new MutationObserver(() => {
      cancelAnimationFrame(due);
      due = requestAnimationFrame(look);
    });
    changes.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open", "data-tab"] });
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { capture: true, once: true });
    setTimeout(() => reject(new Error(`${selector} did not change.`)), 20_000);
  });
}
