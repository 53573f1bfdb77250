// The list of one agent's folders, each with a bar for its chain.

import { limitKeys, limitMark, limitsOf, lostTokens, scaleOf, segment } from "./bars.js";
import { count, el, number } from "./dom.js";

/** @import { Agent, Chain, Project } from "./types.js" */

/**
 * Returns the chain of the nearest folder above dir that has one. For the root, that is its own.
 * @param {Map<string, Chain>} byDir
 * @param {string} dir
 */
export function chainAbove(byDir, dir) {
  const parts = dir.split("/");
  while (parts.pop() !== undefined) {
    const chain = byDir.get(parts.join("/") || ".");
    if (chain) return chain;
  }
  return undefined;
}

/**
 * Returns a radio button for each chain.
 * @param {Chain[]} chains In the order to show.
 * @param {string} group The buttons' name.
 */
export function folderRows(chains, group) {
  const byDir = new Map(chains.map((chain) => [chain.dir, chain]));
  const scale = chains.reduce((most, chain) => Math.max(most, scaleOf(chain)), 1);
  return chains.map((chain) => {
    const above = chain.dir === "." ? undefined : chainAbove(byDir, chain.dir);
    const inherited = new Set(above?.files.map((step) => step.path));
    const bar = el("span", "bar");
    for (const step of chain.files) {
      const classes = inherited.has(step.path) ? "inherited" : "own";
      if (step.tokens) bar.append(segment(classes, step.tokens / scale, `${step.path}: ${number(step.tokens)}`));
      if (step.lost) bar.append(segment("lost", step.lost / scale, `${step.path}: ${number(step.lost)} cut off`));
    }
    bar.append(...limitsOf(chain).map((limit) => limitMark(limit, scale)));
    bar.ariaHidden = "true";

    const radio = Object.assign(el("input", ""), { type: "radio", name: group, value: chain.dir });
    const cut = lostTokens(chain) > 0 && el("small", "error", ` + ${number(lostTokens(chain))} cut`);
    const name = el("code", "", chain.dir === "." ? "project root" : `${chain.dir}/`);
    return el("label", "folder", radio, name, el("span", "num", number(chain.tokens), cut), bar);
  });
}

/** @param {Chain[]} chains */
export function folderLegend(chains) {
  const cut = chains.some((chain) => lostTokens(chain) > 0);
  const limits = chains.flatMap((chain) => limitsOf(chain));
  return [
    el("span", "", el("i", "inherited"), "from above"),
    el("span", "", el("i", "own"), "added here"),
    ...limitKeys(limits, cut),
  ];
}

/**
 * Returns lists of the guidance that is in none of an agent's chains.
 * @param {Project} project
 * @param {Agent} agent
 */
export function otherFiles(project, agent) {
  const chained = new Set(agent.chains.flatMap((chain) => chain.files.map((step) => step.path)));
  const rest = project.files.filter((file) => !chained.has(file.path));
  const later = rest.filter((file) => file.agents.includes(agent.agent));
  const never = rest.filter((file) => !file.agents.includes(agent.agent));
  const offers = agent.offers.filter((offer) => offer.tokens > 0);
  return [
    fileList(
      `${count(offers.length, "description")} of skills and the like: ${count(agent.offered, "token")}`,
      offers.map((offer) => ({ ...offer, reason: offer.kind })),
    ),
    fileList(`${count(later.length, "guide")} that it loads only when needed`, later),
    fileList(
      `${count(never.length, "guide")} that only other agents load`,
      never.map((file) => ({ ...file, reason: "" })),
    ),
  ].flat();
}

/**
 * @param {string} summary
 * @param {{ path: string, reason: string, tokens: number }[]} files
 */
function fileList(summary, files) {
  if (files.length === 0) return [];
  const list = el("ul", "sizes");
  for (const file of files.toSorted((a, b) => b.tokens - a.tokens)) {
    const name = el("span", "", el("code", "", file.path), " ", el("small", "", file.reason));
    list.append(el("li", "", name, el("span", "num", number(file.tokens))));
  }
  return [el("details", "", el("summary", "", summary), list)];
}
