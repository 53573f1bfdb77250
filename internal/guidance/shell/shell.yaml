# The languages of code blocks whose lines are commands.
languages: [sh, bash, zsh, fish, shell, console, terminal, shell-session, powershell, pwsh, ps1, cmd, bat]

# These run the command that follows them.
wrappers:
  - [sudo]
  - [time]
  - [npx]
  - [bunx]
  - [pnpx]
  - [pnpm, exec]
  - [pnpm, dlx]
  - [yarn, dlx]
  - [bundle, exec]
  - [uv, run]
  - [poetry, run]

# Package managers. Those of one ecosystem exclude each other.
managers:
  - {name: npm, ecosystem: JavaScript, scripts: true, lockfiles: [package-lock.json]}
  - {name: pnpm, ecosystem: JavaScript, scripts: true, lockfiles: [pnpm-lock.yaml]}
  - {name: yarn, ecosystem: JavaScript, scripts: true, lockfiles: [yarn.lock]}
  - {name: bun, ecosystem: JavaScript, scripts: true, lockfiles: [bun.lock, bun.lockb]}
  - {name: uv, ecosystem: Python, lockfiles: [uv.lock]}
  - {name: poetry, ecosystem: Python, lockfiles: [poetry.lock]}
  - {name: pipenv, ecosystem: Python, lockfiles: [Pipfile.lock]}
  - {name: pdm, ecosystem: Python, lockfiles: [pdm.lock]}
  - {name: pip, ecosystem: Python}
  - {name: conda, ecosystem: Python}
