// A TV's page. Nobody scrolls it, so whatever is too tall for its box is drawn smaller. A box has data-fit, and one child.

const HALVINGS = 7;

function fit(box) {
  const content = box.firstElementChild;
  const fitsAt = (scale) => {
    content.style.setProperty("--scale", scale);
    return content.offsetHeight * scale <= box.clientHeight;
  };
  if (fitsAt(1)) return;
  // Smaller content is also wider, and so has fewer lines. That is why the scale is searched for.
  let [fits, overflows] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (fits + overflows) / 2;
    if (fitsAt(middle)) fits = middle;
    else overflows = middle;
  }
  fitsAt(fits || overflows);
}

const boxes = [...document.querySelectorAll("[data-fit]")];
let due;

// A handout with a picture goes on the stage, where there is room to read it.
function placeHandouts() {
  const handouts = document.getElementById("handouts");
  const neighbour = document.getElementById(handouts.querySelector(".handout[open] img") ? "faces" : "waiting");
  if (handouts.nextElementSibling !== neighbour) neighbour.before(handouts);
}

function fitAll() {
  cancelAnimationFrame(due);
  due = requestAnimationFrame(() => {
    placeHandouts();
    boxes.forEach(fit);
  });
}

const resized = new ResizeObserver(fitAll);
for (const box of boxes) resized.observe(box);
new MutationObserver(fitAll).observe(document.body, {
  childList: true,
  characterData: true,
  subtree: true,
  attributeFilter: ["open", "class"],
});
// A picture has no height until it has loaded.
document.addEventListener("load", fitAll, true);

// Nobody can fold a handout away on a TV, so it goes with its scene.
addEventListener("opened", () => {
  for (const handout of document.querySelectorAll(".handout[open]")) handout.open = false;
});
