// Making and finding elements. A string only ever becomes a text node, so a user's text stays text.

/**
 * Makes an element. Children that are false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string | false)} children
 */
export function el(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.filter((child) => child !== false));
  return element;
}

/**
 * Returns an element that the templates are known to hold.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Calls back when a link that has a data attribute is followed.
 * @param {HTMLElement} parent
 * @param {string} attribute
 * @param {(data: DOMStringMap) => void} follow
 */
export function onLink(parent, attribute, follow) {
  for (const link of parent.querySelectorAll("a")) {
    if (link.hasAttribute(attribute)) link.addEventListener("click", () => follow(link.dataset));
  }
}

/** @param {number} n */
export function number(n) {
  return n.toLocaleString("en-US");
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}
