// Puts off work that the eye is not waiting for.

// A page in the background paints nothing, so there the work is done at once.
export function afterPaint(work) {
  document.hidden ? work() : requestAnimationFrame(() => setTimeout(work));
}
