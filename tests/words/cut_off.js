// The words that a narrow phone cuts off at the side, on each tab of the page. Words that end in "…" by design are whole enough.
() => {
  function isCut(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const outside = (box) => text.left < box.left - 2 || text.right > box.right + 2;
    for (let around = node.parentElement; around; around = around.parentElement) {
      const style = getComputedStyle(around);
      // A row of faces or seats is meant to be swiped. A whole pane is not.
      const swiped = style.overflowX === "auto" && !around.matches("html, body, .pane, #scroll, dialog, #panel");
      if (style.textOverflow === "ellipsis" || swiped || style.clipPath === "inset(50%)") return false;
      if ((style.overflowX !== "visible" || around.matches("button")) && outside(around.getBoundingClientRect())) return true;
    }
    return outside({ left: 0, right: innerWidth });
  }

  function cutOff() {
    const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
      const shown = node.data.trim() && parent.checkVisibility({ visibilityProperty: true }) && !parent.closest(".unseen, option, textarea");
      if (shown && isCut(node)) found.push(`“${node.data.trim().slice(0, 50)}” in ${parent.closest("[class]").className}`);
    }
    return found;
  }

  const own = document.body.dataset.tab;
  if (!own || document.querySelector("dialog[open]")) return cutOff();
  const found = ["sheets", "story", "now"].flatMap((tab) => ((document.body.dataset.tab = tab), cutOff()));
  document.body.dataset.tab = own;
  return found;
}
