// What a page shows, as lists of faults. It is evaluated to an object of functions.
() => {
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, option, textarea");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const named = (element) => element.textContent.trim().slice(0, 40) || element.outerHTML.slice(0, 60);

  function texts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim() && isShown(walker.currentNode.parentElement)) found.push(walker.currentNode);
    return found;
  }

  function rangeOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range;
  }

  const within = (inner, outer) =>
    inner.top >= outer.top - 2 && inner.left >= outer.left - 2 && inner.bottom <= outer.bottom + 2 && inner.right <= outer.right + 2;

  function isWhole(box, element) {
    for (let around = element; around; around = around.parentElement) {
      const bounds = getComputedStyle(around).overflow !== "visible" || around.matches("[data-fit]");
      if (bounds && !within(box, around.getBoundingClientRect())) return false;
    }
    return within(box, { top: 0, left: 0, bottom: innerHeight, right: innerWidth });
  }

  function isInReach(element) {
    const box = element.getBoundingClientRect();
    return isWhole(box, element.parentElement) && element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  }

  return {
    brokenWords: () =>
      texts().flatMap((node) =>
        [...node.data.matchAll(/\p{L}{2,}/gu)]
          .filter(({ 0: word, index }) => new Set([...rangeOf(node, index, index + word.length).getClientRects()].map((box) => box.top)).size > 1)
          .map(([word]) => word),
      ),

    cutOff: () => [
      ...texts().filter((node) => !isWhole(rangeOf(node).getBoundingClientRect(), node.parentElement)).map(named),
      ...shown("img, svg, .die").filter((one) => !isWhole(one.getBoundingClientRect(), one.parentElement)).map(named),
      ...shown("#picture img").filter((one) => Math.abs(one.width / one.height - one.naturalWidth / one.naturalHeight) > 0.03).map(named),
    ],

    smallestScale: () => Math.min(...shown("[data-fit] > *").map((one) => one.getBoundingClientRect().width / one.offsetWidth)),

    wholeCodes: () => shown(".qr").filter((code) => isInReach(code) && code.getBoundingClientRect().width >= 90).length,

    // The main button, or with none the first way to act, and the button that moves the story on.
    nextStepsOutOfReach() {
      const step = shown("#now .primary")[0] ?? shown(":is(#interlude, #prompt) :is(button, summary, input), .qr")[0];
      const steps = [step, ...shown("main .moves-on"), ...shown("#waiting button").slice(0, 1)].filter(Boolean);
      return steps.length ? steps.filter((one) => !isInReach(one)).map(named) : ["There is no next step."];
    },
  };
}
