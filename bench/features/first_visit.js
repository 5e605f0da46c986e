// Runs first in each page. `window.usable` gives the time of day, in milliseconds, at which the page was first painted
// with a form for one's name or with a live table.
window.usable = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("body[data-live], #ways-in:not([hidden])")) return;
    observer.disconnect();
    const painted = () => resolve(performance.timeOrigin + performance.now());
    requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-live", "hidden"] });
});
addEventListener("keydown", ({ timeStamp }) => sessionStorage.setItem("pressed", performance.timeOrigin + timeStamp), true);
