// Brings part of the page up to date in place, so that typing, focus, open folds and scrolling stay.

import { leadOf, withoutIndex } from "./fields.js";

const PAGES_OWN = ["open", "aria-busy", "aria-invalid", "aria-describedby"];
const HIDDEN_BY_SCRIPT = "[data-when], [data-row], [data-name]";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export const morph = (element, html) => children(element, parse(html));

// Two nodes with the same identity are the same thing, before and after.
function identity(node) {
  const name = node.nodeName;
  if (node.nodeType !== Node.ELEMENT_NODE) return name;
  if (node.hasAttribute("data-row")) return `row ${leadOf(node).defaultValue}`;
  const field = name === "LABEL" || node.classList.contains("field") ? node.querySelector("[name]") : node;
  const isOption = name === "OPTION" || ((name === "LABEL" || name === "INPUT") && ["radio", "checkbox"].includes(field?.type));
  const path = node.getAttribute("data-when") ?? field?.getAttribute("name");
  const key = node.id || node.dataset.key || node.dataset.region || node.dataset.ask || (path && withoutIndex(path));
  return `${name} ${key ?? node.classList[0]} ${isOption && field.value}`;
}

// Most children are still in their places, and most of those have not changed.
function children(old, wanted) {
  let [shown, next] = [old.firstChild, wanted.firstChild];
  for (; shown && next; shown = shown.nextSibling, next = next.nextSibling) {
    if (shown.isEqualNode(next)) continue;
    if (identity(shown) !== identity(next)) break;
    update(shown, next);
  }
  if (shown || next) rearrange(old, onward(shown), onward(next));
}

function onward(node) {
  const nodes = [];
  for (; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

function rearrange(parent, shown, wanted) {
  const spare = new Map();
  for (const node of shown.filter((one) => !one.classList?.contains("refusal"))) {
    const key = identity(node);
    spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
  }
  const nodes = wanted.map((node) => {
    const match = spare.get(identity(node))?.shift();
    if (match && !match.isEqualNode(node)) update(match, node);
    return match ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  const kept = new Set(nodes);
  let cursor = shown.find((node) => node.parentNode) ?? null;
  for (const node of nodes) {
    while (cursor && cursor !== node && (!kept.has(cursor) || (cursor.nodeType === Node.TEXT_NODE && node.parentNode === parent))) {
      cursor = cursor.nextSibling;
    }
    if (cursor === node) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

const isPagesOwn = (element, name) => PAGES_OWN.includes(name) || (name === "hidden" && element.matches(HIDDEN_BY_SCRIPT));

function update(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of [...old.getAttributeNames(), ...wanted.getAttributeNames()]) {
    const value = wanted.getAttribute(name);
    if (value === old.getAttribute(name) || isPagesOwn(old, name)) continue;
    value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
    // A radio that another has unchecked no longer follows its attribute. A draft is put back afterwards.
    if (name === "checked" && value !== null) old.checked = true;
  }
  // An answer and an inner region are each filled by a message of their own.
  if (!(old.dataset.ask || old.dataset.region)) children(old, wanted);
}
