// The data that the scripts draw. The Go types of the same names, in the folder above, explain the fields.

export interface Project {
  agents: Agent[];
  files: File[];
  memories: Memory[];
}

export interface Agent {
  agent: string;
  title: string;
  loaded: number;
  offered: number;
  offers: { path: string; kind: string; tokens: number }[];
  chains: [Chain, ...Chain[]];
}

export interface Chain {
  dir: string;
  tokens: number;
  files: Step[];
  caps: SizeCap[];
}

export interface Step {
  path: string;
  link?: string;
  reason: string;
  tokens: number;
  lost: number;
  cut_at_line?: number;
}

export interface SizeCap {
  path: string;
  limit: string;
  unit: string;
  used: number;
  most: number;
  at?: number;
}

export interface File {
  path: string;
  reason: string;
  tokens: number;
  agents: string[];
  sections: Section[];
}

export interface Section {
  line: number;
  heading: string;
  tokens: number;
}

export interface Memory {
  kind: string;
  type: string;
  title: string;
  content: string;
  path: string;
  start_line: number;
  end_line: number;
}
