// A phone shows one pane at a time.

const { body } = document;
// As in table.css.
export const wide = matchMedia("(min-width: 60rem)");

export const isShowing = (tab) => wide.matches || body.dataset.tab === tab;

export function showTab(tab) {
  body.dataset.tab = tab;
  for (const button of document.querySelectorAll(".tabs [data-show]")) {
    button.setAttribute("aria-current", button.dataset.show === tab);
    if (button.dataset.show === tab) button.classList.remove("news");
  }
  dispatchEvent(new CustomEvent("tab", { detail: tab }));
}

export function flagTab(tab) {
  if (body.dataset.tab !== tab) document.querySelector(`.tabs [data-show="${tab}"]`)?.classList.add("news");
  if (tab === "story") document.getElementById("fold-log").classList.add("news");
}

// On the other tabs, a button says what the table wants of this seat.
export function summon() {
  const wanted = document.querySelector("#waiting .yours span")?.textContent;
  Object.assign(document.getElementById("summons") ?? {}, { hidden: !wanted, textContent: wanted });
}

document.addEventListener("click", ({ target }) => target.dataset.show && showTab(target.dataset.show));
