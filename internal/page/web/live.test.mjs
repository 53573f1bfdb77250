// Uses a report in Chromium, as a reader would. ../live_test.go writes the report and sets the variables.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @param {string} name */
const variable = (name) => process.env[name] ?? assert.fail(`${name} is not set`);

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(import.meta.url)(variable("PLAYWRIGHT"));
const browser = await chromium.launch({ executablePath: variable("CHROMIUM") });
after(() => browser.close());
const address = pathToFileURL(variable("REPORT")).href;

/**
 * Adds a test that opens the report, and also fails on any console message, script error or request.
 * @param {string} name
 * @param {BrowserContextOptions & { hash?: string }} options
 * @param {(page: Page, project: Locator) => Promise<void>} use
 */
function scenario(name, { hash = "", ...options }, use) {
  test(name, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    /** @type {string[]} */
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    page.on("request", (request) => request.url().split("#")[0] === address || noise.push(request.url()));
    await page.goto(address + hash);
    assert.deepEqual(noise, []);
    await use(page, page.locator("article:visible"));
    assert.deepEqual(noise, []);
    await page.close();
  });
}

/** @param {Locator} project */
const chainOf = (project) => project.locator(".step .path").allTextContents();

/** @param {Locator} element */
const isFocused = (element) => element.evaluate((node) => node === document.activeElement);

scenario("the switch and the folders choose a chain, in load order", {}, async (_, project) => {
  await project.getByRole("radio", { name: "Codex" }).check();
  await project.getByRole("radio", { name: "api/billing/" }).check();
  assert.deepEqual(await chainOf(project), ["AGENTS.md", "api/AGENTS.md", "api/billing/AGENTS.md"]);
  assert.match(await project.locator(".chain").innerText(), /bytes left under Codex's cap/);

  await project.getByRole("radio", { name: "OpenCode", exact: true }).check();
  assert.deepEqual(await chainOf(project), ["api/billing/AGENTS.md", "api/AGENTS.md", "AGENTS.md"]);
  assert.equal(await project.locator(".picture .cap").count(), 0);

  // The folder adds nothing for Claude Code, so the root stands in.
  await project.getByRole("radio", { name: "Claude Code" }).check();
  assert.deepEqual(await chainOf(project), ["CLAUDE.md", "AGENTS.md"]);

  await project.getByRole("link", { name: "Gemini CLI" }).click();
  assert.match(await project.locator(".chain").innerText(), /Gemini CLI in the project root\s+It loads no guide/);
});

scenario("a cut leads to its chain, where the cap lies at the start of what is lost", {}, async (page, project) => {
  await page.locator(".compare a").last().click();
  await page.locator("#p2 .folder").first().waitFor();
  await project.getByRole("radio", { name: "Pi", exact: true }).check();
  await project.getByRole("link", { name: "long/AGENTS.md" }).click();
  assert.match(await project.locator(".chain").innerText(), /Codex in long\/.*Cut off from line \d+/s);
  const cap = await project.locator(".picture .cap").boundingBox();
  const lost = await project.locator(".picture .lost").boundingBox();
  assert.ok(cap && lost && Math.abs(cap.x - lost.x) < 3, `the cap is at ${cap?.x}, and the cut at ${lost?.x}`);

  await project.getByRole("button", { name: "Show all 150 sections" }).click();
  assert.equal(await project.locator(".step").last().locator(".sections li").count(), 150);
});

scenario("the findings are filtered, and quote both sides", {}, async (_, project) => {
  const findings = project.locator(".findings .list > *");
  const all = await findings.count();
  await project.getByLabel("Severity").selectOption("warning");
  assert.deepEqual(new Set(await findings.locator(".badge").allTextContents()), new Set(["warning"]));

  await project.getByRole("link", { name: "options that exclude each other" }).click();
  assert.equal(await project.locator(".findings output").innerText(), `1 of ${all}`);
  const sides = await findings.locator("mark:visible").allTextContents();
  assert.deepEqual(sides, ["Use pnpm to install dependencies.", "Use yarn to install dependencies."]);

  await project.getByLabel("Filter the findings").fill("no such words");
  assert.equal(await findings.count(), 0);
});

scenario("the memories are filtered by text, type and kind", {}, async (_, project) => {
  const memories = project.locator(".memory");
  await project.getByLabel("Filter the memories").fill("WEBHOOKS twice");
  assert.deepEqual(await memories.locator("mark").allTextContents(), ["webhooks", "twice"]);
  await project.getByLabel("Filter the memories").fill("(");
  await project.getByLabel("Filter the memories").fill("");

  await project.getByLabel("Type").selectOption("discovery");
  assert.deepEqual(new Set(await memories.locator(".badge").allTextContents()), new Set(["discovery"]));
  await project.getByLabel("Type").selectOption("");
  await project.getByLabel("Kind of file").selectOption("skill");
  const places = await memories.locator("small").allTextContents();
  assert.ok(places.length > 0 && places.every((place) => place.includes("SKILL.md")), places.join());
});

scenario("the keyboard reaches everything", {}, async (page, project) => {
  /** @param {Locator} target */
  async function tabTo(target) {
    for (let presses = 0; !(await isFocused(target)); presses++) {
      assert.ok(presses < 80, `Tab does not reach ${target}`);
      await page.keyboard.press("Tab");
    }
  }
  await tabTo(project.getByRole("link", { name: "Claude Code" }));
  await page.keyboard.press("Enter");
  await tabTo(project.getByRole("radio", { name: "Claude Code" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(project.getByRole("radio", { name: "project root" }));
  await page.keyboard.press("ArrowUp");
  assert.equal(await project.locator(".chain h3").innerText(), "Codex in web/");

  const last = project.locator(".findings .list > *").last();
  await tabTo(last.locator("summary"));
  assert.equal(await last.locator(".evidence").isVisible(), false);
  await page.keyboard.press("Enter");
  assert.equal(await last.locator(".evidence").isVisible(), true);

  const shown = await project.locator(".memory").count();
  await tabTo(project.locator(".memories .more"));
  await page.keyboard.press("Space");
  assert.ok(await isFocused(project.locator(".memory").nth(shown)));
});

scenario("markup in a guide or a name stays text", { hash: "#p2" }, async (page, project) => {
  const [markup, odd] = [variable("MARKUP"), variable("ODD_NAME")];
  await project.getByRole("radio", { name: odd }).check();
  await project.getByRole("button", { name: "Expand all" }).click();
  await project.getByLabel("Filter the memories").fill("onerror");
  assert.equal(await project.locator("h1").innerText(), odd);
  assert.deepEqual(await chainOf(project), ["AGENTS.md", `${odd}/AGENTS.md`]);
  assert.match(await project.locator(".sections").innerText(), /window\.ran/);
  for (const part of [".findings", ".memories"]) {
    assert.ok((await project.locator(part).innerText()).includes(`a⟨U+202E⟩b ${markup}`), part);
  }
  assert.equal(await page.locator("img, [onerror]").count(), 0);
  assert.equal(await page.locator("script").count(), 3); // Each project's data, and the page's own.
  assert.equal(await page.evaluate(() => "ran" in window), false);
});

for (const hash of ["#p1", "#p2"]) {
  const phone = { hash, viewport: { width: 320, height: 640 } };
  scenario(`${hash} fits a phone, and follows light and dark`, phone, async (page, project) => {
    await project.getByRole("button", { name: "Expand all" }).click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
    assert.ok((await red()) > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.ok((await red()) < 50);
  });
}

scenario("the overview and the findings read without scripts", { javaScriptEnabled: false }, async (page) => {
  assert.match(await page.locator("#p1").innerText(), /Cost at the start.*Use yarn to install dependencies/s);
});
