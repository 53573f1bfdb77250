// The DSH plugin that "lore sessions plugin install" puts in place. It serves the bridge on a socket, so that lore can
// write through the running DSH, and it runs lore itself: after start-up, and for the tool opencode_sync.

import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { describe, serve } from "./bridge.mjs";

/**
 * @import { Socket } from "node:net"
 * @import { Config, Context, Outcome, ToolArguments } from "./types.d.ts"
 */

export const name = "lore-opencode-sync";
export const inject = ["tools", "sessionPersistence"];

/** A Unix socket's path has at most 103 bytes on macOS, and 107 on Linux. */
const MAX_SOCKET_PATH = 103;

/** The flag of lore for each setting. One that the config lacks keeps lore's default. */
const FLAGS = {
  dbPath: "db",
  importLimit: "limit",
  includeChildren: "children",
  onlyExistingDirectories: "existing-only",
  titlePrefix: "title-prefix",
  agentPreset: "agent-preset",
  includeReasoning: "reasoning",
  includeToolCalls: "tool-calls",
  maxToolResultChars: "max-chars",
  createMissingWorkspaces: "create-workspaces",
  workspace: "workspace",
  sessionIds: "session",
};

const TOOL = {
  name: "opencode_sync",
  description:
    "Copies OpenCode's chat history into DeepSeek Harness as native sessions. " +
    "list shows each OpenCode session and what an import would do, and changes nothing. " +
    "import adds new sessions and appends new turns; it never duplicates. " +
    "status shows what has been imported, and the last run's report.",
  parameters: {
    type: "object",
    properties: {
      action: { type: "string", enum: ["list", "import", "status"], description: "The default is list." },
      dryRun: { type: "boolean", description: "With import: show the plan, and write nothing." },
      workspace: {
        type: "string",
        description: "Only sessions below this absolute path, or whose path has this text.",
      },
      sessionIds: { type: "array", items: { type: "string" }, description: "Only these OpenCode sessions (ses_...)." },
      includeChildren: { type: "boolean", description: "Include the sessions of subagents." },
      limit: { type: "integer", description: "At most this many sessions, newest first." },
    },
    additionalProperties: false,
  },
  timeoutMs: 30 * 60 * 1000,
  output: {
    schema: {
      type: "object",
      properties: { ok: { type: "boolean" }, report: { type: "string" } },
      required: ["ok", "report"],
      additionalProperties: false,
    },
    render: (/** @type {unknown} */ _args, /** @type {Outcome} */ { report }) => [{ type: "text", text: report }],
  },
};

/**
 * Nothing here may throw, now or later: DSH stops when a plugin does.
 * @param {Context} ctx
 * @param {Config} [config]
 */
export function apply(ctx, config = {}) {
  if (config.enabled === false) return;
  const home = dshHome();
  const stopping = new AbortController();
  ctx.effect(() => () => stopping.abort());

  /** @type {(args: ToolArguments, signal?: AbortSignal) => Promise<Outcome>} */
  const run = (args, signal = stopping.signal) =>
    runLore(config, commandLine(home, config, args), AbortSignal.any([signal, stopping.signal]));

  try {
    listen(ctx, home, stopping.signal);
    ctx.tools.register({ ...TOOL, execute: (args, { signal }) => run(args, signal) });
  } catch (error) {
    warn(error);
    return;
  }
  if (config.autoSyncOnStart !== false) {
    const sync = () => run({ action: "import" }).then(({ ok, report }) => ok || warn(report), warn);
    const timer = setTimeout(sync, config.autoSyncDelayMs ?? 4000).unref();
    ctx.effect(() => () => clearTimeout(timer));
  }
}

/** Finds DSH's home as DSH does, so that a copy of a home never answers for the original. */
function dshHome() {
  const named = process.env.DSH_HOME;
  return resolve(named?.trim() ? named.replace(/^~(?=$|[/\\])/, homedir) : join(homedir(), ".dsh"));
}

/**
 * Serves the bridge, to this user alone, at <home>/lore/<random>.sock. Where that cannot be a socket, it is a file that
 * holds the address. Each DSH has its own, so that lore can tell when two run on one home.
 * @param {Context} ctx
 * @param {string} home
 * @param {AbortSignal} signal
 */
function listen(ctx, home, signal) {
  const id = randomBytes(4).toString("hex");
  const entry = join(home, "lore", `${id}.sock`);
  mkdirSync(join(home, "lore"), { recursive: true, mode: 0o700 });
  const leftovers = [entry];
  let address = entry;
  if (process.platform === "win32") {
    address = `\\\\.\\pipe\\lore-${id}`;
  } else if (Buffer.byteLength(entry) > MAX_SOCKET_PATH) {
    const folder = mkdtempSync(join(tmpdir(), "lore-"));
    leftovers.push(folder);
    address = join(folder, "sock");
  }

  /** @type {Set<Socket>} */
  const clients = new Set();
  const server = createServer((socket) => {
    clients.add(socket);
    socket.on("close", () => clients.delete(socket));
    socket.on("error", () => {}); // lore was killed.
    serve(ctx, socket, socket).catch(() => socket.destroy());
  });
  server.on("error", warn).unref().listen(address);
  signal.addEventListener("abort", () => {
    server.close();
    for (const socket of clients) socket.destroy();
    for (const path of leftovers) rmSync(path, { recursive: true, force: true });
  });
  if (process.platform !== "win32") chmodSync(address, 0o600);
  if (address !== entry) writeFileSync(entry, address, { mode: 0o600 });
}

/**
 * @param {string} home
 * @param {Config} config
 * @param {ToolArguments} args
 */
function commandLine(home, config, { action = "list", dryRun, workspace, sessionIds, includeChildren, limit }) {
  const common = ["sessions", `--dsh-home=${home}`, "--settings="]; // Only the plugin's config steers its runs.
  if (action === "status") return [...common, "status"];
  /** @type {Record<string, unknown>} */
  const settings = {
    ...config,
    workspace,
    sessionIds,
    includeChildren: includeChildren ?? config.includeChildren,
    importLimit: limit ?? config.importLimit,
  };
  // Each value is joined to its flag, so that none can pass for another.
  const flags = Object.entries(FLAGS).flatMap(([key, flag]) =>
    [settings[key] ?? []].flat().map((v) => `--${flag}=${v}`),
  );
  return [...common, ...(action === "import" ? ["sync", `--apply=${!dryRun}`] : ["list"]), ...flags];
}

/**
 * @param {Config} config
 * @param {string[]} args
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
function runLore({ command }, args, signal) {
  const program = command && existsSync(command) ? command : "lore"; // An update may have moved it.
  return new Promise((done) => {
    execFile(program, args, { signal, maxBuffer: 64 << 20, windowsHide: true }, (error, stdout, stderr) => {
      const silence = `cannot run lore: ${describe(error)}; run "lore sessions plugin" to check the install`;
      done({ ok: error === null, report: `${stdout}${stderr}`.trim() || silence });
    });
  });
}

/** @param {unknown} problem */
function warn(problem) {
  console.warn(`${name}: ${describe(problem)}`);
}
