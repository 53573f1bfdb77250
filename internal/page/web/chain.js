// One chain: a picture of its files and sections, and then each file in load order.

import { limitKeys, limitMark, limitsOf, lostTokens, scaleOf, segment } from "./bars.js";
import { count, el, number } from "./dom.js";

/** @import { Agent, Chain, Project, Section, SizeCap, Step } from "./types.js" */

const colours = 5; // As in tokens.css.
const largestShown = 5; // The sections of a file that are listed at first.

/**
 * @param {Project} project
 * @param {Agent} agent
 * @param {Chain} chain
 */
export function chainView(project, agent, chain) {
  const where = chain.dir === "." ? "the project root" : el("code", "", `${chain.dir}/`);
  const title = el("h3", "", `${agent.title} in `, where);
  if (chain.files.length === 0) return [title, el("p", "note", "It loads no guide when it starts here.")];

  const byPath = new Map(project.files.map((file) => [file.path, file.sections]));
  const sections = chain.files.map((step) => byPath.get(step.path) ?? []);
  const largest = sections.flat().reduce((most, section) => Math.max(most, section.tokens), 1);
  const lost = lostTokens(chain);
  const loaded = chain.files.filter((step) => step.tokens > 0 || step.lost === 0);
  const order = loaded.length > 1 ? ", in this order" : "";
  const limits = limitsOf(chain);
  const steps = el("ol", "steps");
  chain.files.forEach((step, i) => {
    const caps = chain.caps.filter((cap) => !cap.at && cap.path === step.path);
    steps.append(stepView(step, i, caps, sectionList(step, sections[i] ?? [], largest)));
  });
  return [
    title,
    el(
      "p",
      "note",
      `It loads ${count(chain.tokens, "token")} from ${count(loaded.length, "file")}${order}. `,
      lost > 0 && el("b", "error", `${number(lost)} more are cut off.`),
    ),
    picture(chain, sections),
    el("p", "legend", el("span", "", "Each file, above its sections"), ...limitKeys(limits, lost > 0)),
    ...chain.caps.filter((cap) => cap.at).map(capMeter),
    steps,
  ];
}

/**
 * Draws each file as wide as it is large, above its sections.
 * @param {Chain} chain
 * @param {Section[][]} sections Of each file.
 */
function picture(chain, sections) {
  const scale = scaleOf(chain);
  const strip = el("div", "picture");
  chain.files.forEach((step, i) => {
    const size = Math.max(1, step.tokens + step.lost);
    const parts = el("span", "parts");
    for (const section of sections[i] ?? []) {
      parts.append(segment("", section.tokens / size, `${headingOf(section)}: ${count(section.tokens, "token")}`));
    }
    const block = segment(`block colour${i % colours}`, size / scale, `${step.path}: ${count(size, "token")}`);
    block.append(el("b", "", size / scale > 0.14 ? `${i + 1}  ${step.path}` : `${i + 1}`), parts);
    if (step.lost) block.append(segment("lost", step.lost / size));
    strip.append(block);
  });
  strip.append(...limitsOf(chain).map((limit) => limitMark(limit, scale)));
  strip.ariaHidden = "true"; // The list below says the same.
  return strip;
}

/** @param {SizeCap} cap */
function capMeter(cap) {
  const over = cap.used > cap.most;
  const room = `${count(Math.abs(cap.most - cap.used), cap.unit)} ${over ? "past" : "left under"} ${cap.limit}`;
  const text = el("span", "", el("b", over ? "error" : "", `${Math.round((100 * cap.used) / cap.most)}% full`), ": ");
  text.append(room);
  if (cap.at) return el("p", "meter", text);
  const scale = Math.max(cap.used, cap.most);
  const bar = el("span", "bar", segment("inherited", Math.min(cap.used, cap.most) / scale));
  if (over) bar.append(segment("lost", (cap.used - cap.most) / scale));
  bar.append(limitMark({ at: cap.most, label: cap.limit, kind: "cap" }, scale));
  return el("p", "meter", bar, text);
}

/**
 * @param {Step} step
 * @param {number} index
 * @param {SizeCap[]} caps Those on this file alone.
 * @param {HTMLElement} sections
 */
function stepView(step, index, caps, sections) {
  const from = step.cut_at_line ? ` from line ${step.cut_at_line}` : "";
  const cut = `Cut off${step.tokens ? from : " whole"}: ${count(step.lost, "token")} lost.`;
  return el(
    "li",
    `step colour${index % colours}`,
    el("div", "heading", el("code", "path", step.path), el("b", "num", number(step.tokens))),
    el("p", "note", step.link ? `as ${step.link}, ${step.reason}` : step.reason),
    step.lost > 0 && el("p", "error", cut),
    ...caps.map(capMeter),
    sections,
  );
}

/**
 * Lists a file's largest sections, with a button for all of them.
 * @param {Step} step
 * @param {Section[]} sections
 * @param {number} scale
 */
function sectionList(step, sections, scale) {
  if (sections.length < 2) return el("div", "");
  const list = el("ul", "sections");
  const cutAt = step.cut_at_line ?? Number.POSITIVE_INFINITY;
  const partlyCut = step.cut_at_line && sections.findLast((section) => section.line <= cutAt);
  /** @param {Section[]} shown */
  const show = (shown) => {
    list.replaceChildren();
    for (const section of shown) {
      const lost = section.line >= cutAt;
      const fate = lost ? ", cut off" : section === partlyCut ? ", partly cut off" : "";
      const place = el("small", fate && "error", `line ${section.line}${fate}`);
      const bar = el("span", "bar", segment(lost ? "lost" : "", section.tokens / scale));
      list.append(
        el("li", "", el("span", "", headingOf(section), " ", place), bar, el("span", "num", number(section.tokens))),
      );
    }
  };
  if (sections.length <= largestShown + 1) {
    show(sections);
    return el("div", "", list);
  }
  const button = el("button", "link");
  /** @param {boolean} all */
  const expand = (all) => {
    show(all ? sections : sections.toSorted((a, b) => b.tokens - a.tokens).slice(0, largestShown));
    button.ariaExpanded = String(all);
    button.textContent = all ? "Show only the largest" : `Show all ${sections.length} sections, in order`;
  };
  button.addEventListener("click", () => expand(button.ariaExpanded !== "true"));
  expand(false);
  return el("div", "", list, button);
}

/** @param {Section} section */
function headingOf(section) {
  return section.heading.replaceAll("`", "") || "(no heading)";
}
