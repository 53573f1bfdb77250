# Every hook checks the whole project, because a change to one file can contradict another.
- id: lore-conflicts
  name: lore conflicts
  description: Find contradictions in agent guidance. Builds lore with Go.
  entry: lore conflicts
  language: golang
  pass_filenames: false
  files: &guidance \.(md|mdc|txt)$|(^|/)(\.lore\.yaml|\.cursorrules|\.windsurfrules|opencode\.jsonc?)$
- id: lore-conflicts-system
  name: lore conflicts
  description: Find contradictions in agent guidance, with the lore on your PATH.
  entry: lore conflicts
  language: system
  pass_filenames: false
  files: *guidance
- id: lore-check
  name: lore check
  description: Check agent guidance against itself and the code. Builds lore with Go.
  entry: lore check
  language: golang
  pass_filenames: false
  always_run: true # Deleting a source file can make guidance stale.
