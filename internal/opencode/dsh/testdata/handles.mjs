// A stand-in for all of DSH's packages, with the persistence API of format 4. It fails on a handle that is misused.

import assert from "node:assert";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const SESSION_FORMAT_VERSION = 4;
export const Session = { create: (id, _events, header) => assert.deepEqual([header.id, header.version], [id, 4]) };

export class Context {
  #root;
  #open = 0;
  #folder = (id) => join(this.#root, "--all--", id);
  #file = (id) => join(this.#folder(id), "session.v4.jsonl");

  fiber = { dispose: async () => assert.equal(this.#open, 0, "a handle was not closed") };

  sessionPersistence = {
    stat: async (id) => (existsSync(this.#file(id)) ? {} : undefined),
    create: async (header) => this.#handle({ header, events: [] }, "write"),
    open: async (id, access) => {
      if (access === "write" && process.env.SESSION_IS_OWNED) {
        throw Object.assign(new Error("already owned"), { name: "SessionAlreadyOwnedError" });
      }
      return this.#handle(JSON.parse(readFileSync(this.#file(id), "utf8")), access);
    },
  };

  async plugin(_plugin, config) {
    this.#root ??= config?.root;
  }

  get(name) {
    return {
      sessionProjectionCache: {
        coldSnapshot: (header, inherited, events) => assert(header.id && inherited === 0 && events.length > 0),
      },
      workspaceRegistry: { create: async () => ({ attachSession: async () => {} }) },
    }[name];
  }

  #handle(log, access) {
    this.#open++;
    return {
      header: log.header,
      read: async () => ({ events: log.events }),
      append: async (events) => {
        assert.deepEqual([access, events[0].seq], ["write", log.events.length]);
        log.events.push(...events);
      },
      flush: async () => {
        mkdirSync(this.#folder(log.header.id), { recursive: true });
        writeFileSync(this.#file(log.header.id), JSON.stringify(log));
      },
      close: async () => this.#open--,
    };
  }
}
