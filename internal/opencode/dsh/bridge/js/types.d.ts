// The part of DSH that the bridge uses. No one version of DSH declares both persistence APIs, so they are stated here.

export interface Header {
  id: string;
}

export interface Event {
  type: string;
  seq: number;
}

export interface Log {
  header: Header;
  events: Event[];
}

/** Persistence in format 0. */
interface FlatPersistence {
  readFrom(id: string, seq: number): Promise<{ meta: Header; events: Event[] }>;
  create(header: Header): Promise<void>;
  append(id: string, events: Event[]): Promise<void>;
}

/** Persistence in formats 3 and 4. */
interface HandlePersistence {
  stat(id: string): Promise<object | undefined>;
  create(header: Header): Promise<Handle>;
  open(id: string, access: "read" | "write"): Promise<Handle>;
}

interface Handle {
  header: Header;
  read(): Promise<{ events: Event[] }>;
  append(events: Event[]): Promise<void>;
  flush(): Promise<void>;
  close(): Promise<void>;
}

export type Persistence = FlatPersistence | HandlePersistence;

interface Workspace {
  attachSession(id: string): Promise<void>;
}

/** Services that a profile may lack. */
interface Services {
  sessions: { get(id: string): object | undefined };
  sessionProjectionCache: {
    coldSnapshot(id: string): unknown;
    coldSnapshot(header: Header, inherited: number, events: Event[]): unknown;
  };
  workspaceRegistry: {
    create(path: string): Promise<Workspace>;
    resolveByPath(path: string): Promise<Workspace | undefined>;
  };
}

interface Tool {
  name: string;
  execute(args: ToolArguments, run: { signal?: AbortSignal }): Promise<Outcome>;
}

export interface Context {
  sessionPersistence: Persistence;
  tools: { register(tool: Tool): void };
  fiber: { dispose(): Promise<void> };
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  plugin(plugin: unknown, config?: object): PromiseLike<unknown>;
  effect(start: () => () => void): void;
}

export interface SessionModule {
  SESSION_FORMAT_VERSION: number;
  Session: { create(id: string, events: Event[], header: Header): unknown };
}

// What lore and the model send.

export type Request =
  | { op: "hello" }
  | { op: "read"; id: string }
  | { op: "write"; header: Header; events: Event[] }
  | { op: "title"; id: string }
  | { op: "file"; id: string; cwd: string; create: boolean };

/** The settings that the plugin reads itself. It hands the others to lore. */
export interface Config {
  enabled?: boolean;
  command?: string;
  autoSyncOnStart?: boolean;
  autoSyncDelayMs?: number;
  includeChildren?: boolean;
  importLimit?: number;
}

export interface ToolArguments {
  action?: "list" | "import" | "status";
  dryRun?: boolean;
  workspace?: string;
  sessionIds?: string[];
  includeChildren?: boolean;
  limit?: number;
}

export interface Outcome {
  ok: boolean;
  report: string;
}
