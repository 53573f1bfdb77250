# What scripts could call in OpenCode 1.19.5, and cannot in 2.2.5. The live tests hold this file to both programs.

# Commands, as the words after "opencode", and what takes the place of each. An empty value is nothing.
commands:
  attach: opencode --server URL
  providers: opencode auth
  agent: opencode debug agents, or a Markdown file for a new agent
  web: opencode serve
  export: opencode session export, whose format is another
  import: opencode session import, whose format is another
  completion: opencode --completions SHELL
  github: ""
  pr: ""
  db: ""
  debug agent: opencode debug agents
  debug skill: opencode api get /api/skill
  debug file: ""
  debug info: ""
  debug lsp: ""
  debug rg: ""
  debug snapshot: ""
  mcp debug: ""

# Flags, each after its command.
flags:
  run --attach: --server
  run --dir: a cd before the command
  run --variant: --model provider/model#variant
  run --command: ""
  run --interactive: opencode mini
  run --password: ""
  run --username: ""
  run --port: ""
  run --pure: ""
  serve --mdns: ""
  serve --pure: ""
  models --refresh: ""
  models --verbose: ""

# The first names of v1's routes. v2 has its own below /api, and answers these with its web page.
routes: [agent, command, config, event, experimental, file, find, formatter, global, instance, log, lsp, mcp, path,
  permission, project, provider, pty, question, session, skill, sync, tui, vcs]
