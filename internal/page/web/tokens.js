// The choice of an agent and a folder.

import { lostTokens, uncutSize } from "./bars.js";
import { chainView } from "./chain.js";
import { count, find, onLink } from "./dom.js";
import { chainAbove, folderLegend, folderRows, otherFiles } from "./folders.js";

/** @import { Agent, Project } from "./types.js" */

/**
 * @param {HTMLElement} article
 * @param {Project} project
 */
export function startTokens(article, project) {
  const agents = find(article, ".agents", HTMLElement);
  const folders = find(article, ".folders", HTMLElement);
  const order = find(article, ".order", HTMLSelectElement);
  const view = find(article, ".chain", HTMLElement);

  // It opens on the largest chain of an agent that loses guidance to a cap, or else of the one that reads most.
  let agent = project.agents.find(losesGuidance) ?? project.agents.reduce((a, b) => (b.loaded > a.loaded ? b : a));
  let dir = largestFirst(agent)[0]?.dir ?? ".";

  function showChain() {
    // An agent to which the chosen folder adds nothing shows the one above. The choice stays for the next agent.
    const byDir = new Map(agent.chains.map((chain) => [chain.dir, chain]));
    const chain = byDir.get(dir) ?? chainAbove(byDir, dir) ?? agent.chains[0];
    view.replaceChildren(...chainView(project, agent, chain));
    return check(folders, chain.dir);
  }

  function showAgent() {
    check(agents, agent.agent);
    const chains = order.value === "size" ? largestFirst(agent) : agent.chains;
    folders.replaceChildren(...folderRows(chains, `${article.id}-folder`));
    find(article, ".folder-count", HTMLElement).textContent = count(chains.length, "folder");
    find(article, ".folder-legend", HTMLElement).replaceChildren(...folderLegend(chains));
    find(article, ".others", HTMLElement).replaceChildren(...otherFiles(project, agent));
    folders.scrollTop = (showChain()?.parentElement?.offsetTop ?? 0) - folders.clientHeight / 2;
  }

  /** @param {string | undefined} name */
  function chooseAgent(name) {
    agent = project.agents.find((candidate) => candidate.agent === name) ?? agent;
    showAgent();
  }

  agents.addEventListener("change", () => chooseAgent(find(agents, ":checked", HTMLInputElement).value));
  order.addEventListener("change", showAgent);
  folders.addEventListener("change", () => {
    dir = find(folders, ":checked", HTMLInputElement).value;
    showChain();
  });
  onLink(article, "data-agent", (data) => {
    dir = data.dir ?? ".";
    chooseAgent(data.agent);
  });
  showAgent();
}

/** @param {Agent} agent */
function losesGuidance(agent) {
  return agent.chains.some((chain) => lostTokens(chain) > 0);
}

/** @param {Agent} agent */
function largestFirst(agent) {
  return agent.chains.toSorted((a, b) => uncutSize(b.files) - uncutSize(a.files));
}

/**
 * Checks the radio button that has a value, and returns it.
 * @param {HTMLElement} group
 * @param {string} value
 */
function check(group, value) {
  const radio = [...group.querySelectorAll("input")].find((input) => input.value === value);
  if (radio) radio.checked = true;
  return radio;
}
