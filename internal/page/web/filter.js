// A list that is filtered by words and by menus, and shown a page at a time.

import { find, number } from "./dom.js";

/**
 * @template T
 * @typedef {object} Filtered
 * @property {T[]} items
 * @property {(item: T) => string} textOf What the words are looked for in.
 * @property {Record<string, (item: T) => string>} menus An item's value for each menu, by the menu's class.
 * @property {(item: T, words: string[]) => HTMLElement} draw
 * @property {number} first How many are shown at first.
 */

const morePerClick = 100;

/**
 * Starts the filters of a section, and returns a function that sets its menus and clears its words.
 * @template T
 * @param {HTMLElement} section
 * @param {Filtered<T>} filtered
 */
export function startFilter(section, { items, textOf, menus, draw, first }) {
  const input = find(section, ".text", HTMLInputElement);
  const list = find(section, ".list", HTMLElement);
  const more = find(section, ".more", HTMLButtonElement);
  const texts = items.map((item) => textOf(item).toLowerCase());
  const selects = Object.entries(menus).map(([name, read]) => {
    const select = find(section, `select.${name}`, HTMLSelectElement);
    addOptions(select, items.map(read));
    return { name, select, read };
  });
  let words = /** @type {string[]} */ ([]);
  let matches = items;

  /** @param {number} amount */
  function showMore(amount) {
    const from = list.childElementCount;
    const added = matches.slice(from, from + amount).map((item) => draw(item, words));
    list.append(...added);
    const left = matches.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show ${left > morePerClick ? `${morePerClick} of ` : ""}the other ${number(left)}`;
    return added;
  }

  function update() {
    words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    matches = items.filter(
      (item, i) =>
        selects.every(({ select, read }) => !select.value || select.value === read(item)) &&
        words.every((word) => texts[i]?.includes(word)),
    );
    const found = matches.length === 0 ? "None" : number(matches.length);
    find(section, "output", HTMLOutputElement).value = `${found} of ${number(items.length)}`;
    list.replaceChildren();
    showMore(first);
  }

  find(section, ".filters", HTMLElement).addEventListener("input", update);
  more.addEventListener("click", () => {
    const [next] = showMore(morePerClick);
    if (!next) return;
    next.tabIndex = -1; // The keyboard goes on from the first new item, since the button moves or goes.
    next.focus({ preventScroll: true });
  });
  update();

  return (/** @type {DOMStringMap} */ values) => {
    input.value = "";
    for (const { name, select } of selects) select.value = values[name] ?? "";
    update();
  };
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} values With repeats, which are counted.
 */
function addOptions(select, values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const value of [...counts.keys()].sort()) {
    select.add(new Option(`${value} (${number(counts.get(value) ?? 0)})`, value));
  }
}
