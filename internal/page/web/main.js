// Shows the project that the address names, and starts its parts the first time.

import { find } from "./dom.js";
import { startFindings } from "./findings.js";
import { startMemories } from "./memories.js";
import { startTokens } from "./tokens.js";

/** @type {Set<HTMLElement>} */
const started = new Set();

function showProject() {
  const articles = [...document.querySelectorAll("article")];
  const target = document.getElementById(location.hash.slice(1));
  const chosen = target?.closest("article") ?? articles.find((article) => !article.hidden);
  if (!chosen) return;
  const appears = chosen.hidden || !started.has(chosen);
  for (const article of articles) article.hidden = article !== chosen;
  for (const link of document.querySelectorAll(".compare a")) {
    link.ariaCurrent = String(link.getAttribute("href") === `#${chosen.id}`);
  }
  if (!started.has(chosen)) {
    started.add(chosen);
    /** @type {import("./types.js").Project} */
    const project = JSON.parse(find(chosen, "script", HTMLScriptElement).text);
    startTokens(chosen, project);
    startFindings(chosen);
    startMemories(chosen, project.memories);
  }
  // The browser could not go to a place that was hidden.
  if (appears && target === chosen) find(chosen, "h1", HTMLElement).focus({ preventScroll: true });
  if (appears) target?.scrollIntoView();
}

// The scripts are joined into one, and the constants of those after this one are set only at its end.
queueMicrotask(showProject);
window.addEventListener("hashchange", showProject);
