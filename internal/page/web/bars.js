// The bars of chains, and the marks of their limits.

import { el } from "./dom.js";

/** @import { Chain, Step } from "./types.js" */
/** @typedef {{ at: number, label: string, kind: "cap" | "budget" }} Limit A place on a chain's bar, in tokens. */

/**
 * Returns the size of some files as if no cap cut them.
 * @param {Step[]} steps
 */
export function uncutSize(steps) {
  return steps.reduce((sum, step) => sum + step.tokens + step.lost, 0);
}

/** @param {Chain} chain */
export function lostTokens(chain) {
  return uncutSize(chain.files) - chain.tokens;
}

/**
 * Returns the limits on a whole chain.
 * @param {Chain} chain
 * @returns {Limit[]}
 */
export function limitsOf(chain) {
  return chain.caps.flatMap(({ at, limit, unit }) =>
    at ? [{ at, label: limit, kind: unit === "token" ? "budget" : "cap" }] : [],
  );
}

/**
 * Returns the tokens that a bar's whole width stands for, so that the chain and its limits fit.
 * @param {Chain} chain
 */
export function scaleOf(chain) {
  return Math.max(1, uncutSize(chain.files), ...limitsOf(chain).map((limit) => limit.at));
}

/**
 * @param {string} classes
 * @param {number} share Of the bar's width, from 0 to 1.
 * @param {string} [title]
 */
export function segment(classes, share, title) {
  const element = el("i", classes);
  element.style.width = `${100 * share}%`;
  if (title) element.title = title;
  return element;
}

/**
 * @param {Limit} limit
 * @param {number} scale
 */
export function limitMark(limit, scale) {
  const mark = el("u", limit.kind);
  mark.style.left = `${(100 * limit.at) / scale}%`;
  mark.title = limit.label;
  return mark;
}

/**
 * Returns the entries of a legend.
 * @param {Limit[]} limits
 * @param {boolean} cut
 */
export function limitKeys(limits, cut) {
  const kinds = new Map(limits.map((limit) => [limit.label, limit.kind]));
  const keys = [...kinds].map(([label, kind]) => el("span", "", el("u", kind), label));
  return cut ? [el("span", "", el("i", "lost"), "cut off"), ...keys] : keys;
}
