// The filters of the findings, which the template has written out so that they read without a script.

import { find, onLink } from "./dom.js";
import { startFilter } from "./filter.js";

/** @param {HTMLElement} article */
export function startFindings(article) {
  const section = find(article, ".findings", HTMLElement);
  const items = [...(section.querySelector(".list")?.querySelectorAll("details") ?? [])];
  if (items.length === 0) return;
  const choose = startFilter(section, {
    items,
    textOf: (item) => item.textContent,
    menus: { severity: (item) => item.dataset.severity ?? "", rule: (item) => item.dataset.rule ?? "" },
    draw: (item) => item,
    first: 15,
  });
  onLink(article, "data-rule", (data) => {
    choose(data);
    find(section, ".list details", HTMLDetailsElement).open = true;
  });

  const expand = find(section, ".expand", HTMLButtonElement);
  let open = false;
  expand.addEventListener("click", () => {
    open = !open;
    for (const item of items) item.open = open;
    expand.textContent = open ? "Collapse all" : "Expand all";
  });
}
