// The bridge answers lore's requests, one JSON object a line, by calling DeepSeek Harness's own services. It converts
// nothing. It runs inside DSH (plugin.mjs), or by itself while DSH is stopped (runAlone).

import { createInterface } from "node:readline";

/**
 * @import { Context, Event, Header, Log, Persistence, Request, SessionModule } from "./types.d.ts"
 */

/** Raised whenever a request or an answer changes its meaning. client.go has the same number. */
const PROTOCOL = 1;

/** A session that DSH is using. Nothing is wrong, and the next sync tries again. */
class BusyError extends Error {}

/**
 * Answers requests until the input ends.
 * @param {Context} ctx
 * @param {NodeJS.ReadableStream} input
 * @param {NodeJS.WritableStream} output
 */
export async function serve(ctx, input, output) {
  for await (const line of createInterface({ input })) {
    const answer = await respond(ctx, line).then(
      (result) => ({ result }),
      (error) => ({
        error: describe(error) || "DSH gave no reason",
        busy: error instanceof BusyError || error?.name === "SessionAlreadyOwnedError",
      }),
    );
    output.write(`${JSON.stringify(answer)}\n`);
  }
}

/**
 * Starts the services that DSH would, with its default settings, and serves standard input and output. Without `write`
 * it starts only those that change nothing on disk.
 * @param {{ sessions: string, storages: string, write: boolean }} options
 */
export async function runAlone({ sessions, storages, write }) {
  process.on("SIGINT", () => {}); // lore ends the input on Ctrl-C, which lets a write finish.
  process.stdout.on("error", () => {}); // So it does when lore is killed.

  /** @type {Context} */
  const ctx = new (await load("cordis")).Context();
  /** @type {(name: string, config?: object) => Promise<void>} */
  const start = async (name, config) => {
    const module = await load(name);
    await ctx.plugin(module.default ?? module, config);
  };
  await start("dsh-session");
  await start("dsh-session-persistence-jsonl", { root: sessions });
  if (write) {
    try {
      await start("dsh-storage");
      await start("dsh-storage-json", { root: storages });
      await start("dsh-storage-domain", { backend: "json" });
      await start("dsh-session-projection");
      await start("dsh-session-title", { fallbackMaxWords: 5, fallbackMaxBytes: 40, maxTitleBytes: 80 });
      await start("dsh-session-projection-cache", { writeEveryEvents: 200, writeIntervalMs: 5000 });
      await start("dsh-workspace");
    } catch (error) {
      startFailure = `: ${describe(error)}`; // Logs can still be written; publishing them waits for a later sync.
    }
  }
  await serve(ctx, process.stdin, process.stdout);
  await ctx.fiber.dispose();
}

let startFailure = "";

/**
 * @param {Context} ctx
 * @param {string} line
 * @returns {Promise<unknown>}
 */
async function respond(ctx, line) {
  /** @type {Request} */
  const request = JSON.parse(line);
  switch (request.op) {
    case "hello":
      return { protocol: PROTOCOL, format: (await loadSession()).SESSION_FORMAT_VERSION };
    case "read":
      return read(ctx.sessionPersistence, request.id);
    case "write":
      return write(ctx, request.header, request.events);
    case "title":
      return refreshTitle(ctx, request.id);
    case "file":
      return file(ctx, request.id, request.cwd, request.create);
    default:
      throw new Error("unknown request");
  }
}

/**
 * Reads a log without repairing it. Formats 3 and 4 have handles; format 0 has a flat API.
 * @param {Persistence} store
 * @param {string} id
 * @returns {Promise<Log | null>} Null if there is none.
 */
async function read(store, id) {
  if (!("open" in store)) {
    try {
      const { meta, events } = await store.readFrom(id, 0);
      return { header: meta, events };
    } catch (error) {
      if (describe(error) === `session "${id}" not found`) return null;
      throw error;
    }
  }
  if ((await store.stat(id)) === undefined) return null;
  const handle = await store.open(id, "read");
  try {
    return { header: handle.header, events: (await handle.read()).events };
  } finally {
    await handle.close();
  }
}

/**
 * Creates a log or appends to it, and reads it back.
 * @param {Context} ctx
 * @param {Header} header
 * @param {Event[]} events
 */
async function write(ctx, header, events) {
  const { id } = header;
  const store = ctx.sessionPersistence;
  const { Session } = await loadSession();
  const before = await read(store, id);
  if (ctx.get("sessions")?.get(id) !== undefined) {
    throw new BusyError("it is open in DSH; it will be synced after DSH restarts");
  }
  if ((before?.events.length ?? 0) !== events[0]?.seq) {
    throw new BusyError("DSH changed it during the sync; sync again");
  }
  const all = [...(before?.events ?? []), ...events];
  Session.create(id, all, before?.header ?? header); // Throws on much that the writer would store.

  if ("open" in store) {
    const handle = await (before ? store.open(id, "write") : store.create(header));
    try {
      await handle.append(events);
      await handle.flush();
    } finally {
      await handle.close();
    }
  } else {
    if (!before) await store.create(header);
    await store.append(id, events);
  }

  const after = await read(store, id);
  if (!all.every(({ type }, seq) => after?.events[seq]?.type === type)) {
    throw new Error("DSH did not read back what it was given");
  }
}

/**
 * Refreshes the cache from which DSH's list takes a title.
 * @param {Context} ctx
 * @param {string} id
 */
async function refreshTitle(ctx, id) {
  const cache = ctx.get("sessionProjectionCache") ?? missing("title cache");
  if ("open" in ctx.sessionPersistence) {
    const log = await read(ctx.sessionPersistence, id);
    if (log) await cache.coldSnapshot(log.header, 0, log.events);
  } else {
    await cache.coldSnapshot(id);
  }
}

/**
 * Files a session under the workspace of its directory.
 * @param {Context} ctx
 * @param {string} id
 * @param {string} cwd
 * @param {boolean} create Whether to create a missing workspace.
 * @returns {Promise<boolean>} Whether there was a workspace.
 */
async function file(ctx, id, cwd, create) {
  const registry = ctx.get("workspaceRegistry") ?? missing("list of workspaces");
  const workspace = await (create ? registry.create(cwd) : registry.resolveByPath(cwd));
  await workspace?.attachSession(id);
  return workspace !== undefined;
}

/** @type {(service: string) => never} */
const missing = (service) => {
  throw new Error(`DSH's ${service} is not available${startFailure}`);
};

/** Imports one of DSH's packages, from the install that the file's place or the working directory leads to. */
const load = (/** @type {string} */ name) => import(`@deepseek-ai/${name}`);

/** @type {() => Promise<SessionModule>} */
const loadSession = () => load("dsh-session");

/** @type {(error: unknown) => string} */
export const describe = (error) => (error instanceof Error ? error.message : String(error));
