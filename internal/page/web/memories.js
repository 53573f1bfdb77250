// The memories, of which only those that are shown become elements.

import { el, find } from "./dom.js";
import { startFilter } from "./filter.js";

/** @import { Memory } from "./types.js" */

/**
 * @param {HTMLElement} article
 * @param {Memory[]} memories
 */
export function startMemories(article, memories) {
  startFilter(find(article, ".memories", HTMLElement), {
    items: memories,
    textOf: (memory) => `${memory.title}\n${memory.path}\n${memory.content}`,
    menus: { type: (memory) => memory.type, kind: (memory) => memory.kind },
    draw: memoryCard,
    first: 12,
  });
}

/**
 * @param {Memory} memory
 * @param {string[]} words
 */
function memoryCard(memory, words) {
  const lines = memory.end_line > memory.start_line ? `${memory.start_line}-${memory.end_line}` : memory.start_line;
  return el(
    "div",
    "card memory",
    el("div", "heading", el("h3", "", ...marked(memory.title, words)), el("span", "badge", memory.type)),
    el("small", "", el("code", "", ...marked(memory.path, words), `:${lines}`), ` · ${memory.kind}`),
    el("pre", "", ...marked(unpadded(memory.content), words)),
  );
}

/**
 * Takes the padding out of tables, whose rows would wrap into noise.
 * @param {string} content
 */
function unpadded(content) {
  return content.replace(/^\|.*/gm, (row) => row.replace(/ {2,}/g, " ").replace(/-{4,}/g, "---"));
}

/**
 * Returns a text with the words in it marked.
 * @param {string} text
 * @param {string[]} words
 */
function marked(text, words) {
  if (words.length === 0) return [text];
  const any = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.split(new RegExp(`(${any})`, "i")).map((part, i) => (i % 2 ? el("mark", "", part) : part));
}
