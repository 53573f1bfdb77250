# Names by which a code span, a path or a line of code is given a form. Case matters, and a name has only one form.

# A program that is followed by arguments.
<command>: >-
  npm npx pnpm pnpx yarn bun bunx deno node nvm fnm corepack turbo nx lerna rush vite vitest jest mocha playwright
  cypress eslint prettier biome oxlint tsc tsx webpack ng expo eas wrangler vercel prisma changeset vp python python3 py
  pip pip3 pipx uv uvx poetry pdm hatch pipenv conda mamba pixi tox nox pytest ruff black isort mypy pyright flake8
  pylint alembic uvicorn django-admin mkdocs sphinx-build maturin twine invoke go gofmt goimports golangci-lint
  goreleaser cargo rustup rustc rustfmt zig cmake ctest ninja meson gcc clang clang-format clang-tidy swift swiftlint
  swiftformat xcodebuild xcrun pod fastlane dotnet msbuild nuget cabal stack dune java mvn mvnw gradle gradlew sbt lein
  clojure bb ruby bundle gem rake rails rspec rubocop bin/rails bin/rspec php composer phpunit mix iex rebar3 flutter
  dart melos Rscript julia lua luarocks perl make just task mage mise asdf bazel bazelisk buck2 nix nix-shell devbox
  direnv pre-commit prek lefthook docker docker-compose podman kubectl helm kind minikube terraform tofu pulumi
  ansible-playbook aws gcloud az psql sqlite3 redis-cli supabase systemctl adb buf protoc hugo cd cp mv rm mkdir ls cat
  chmod curl wget ssh sudo bash sh zsh pwsh powershell source env brew apt apt-get dnf pacman winget choco sed
  jq shellcheck fvm sqlx diesel air templ tsup rollup svelte-check astro nuxt next tauri electron-builder ansible
  vagrant tilt skaffold gitleaks semgrep trivy vale markdownlint yamllint actionlint hadolint trunk overcommit xvfb-run

# The same, for version control, which is more often a convention than a step of the build.
<git>: git gh glab jj hg

# The same, for a tracker that holds an agent's tasks.
<tracker>: bd br bv td beads backlog task-master taskmaster openspec

# A guidance file. Its name is often its title, where it says nothing of the project's layout.
<guide-file>: AGENTS.md AGENT.md agents.md Agents.md CLAUDE.md Claude.md claude.md GEMINI.md WARP.md CRUSH.md

# A file, a folder in a path, or a tool, that belongs to the agent and not to the project.
<agent-file>: >-
  .claude .agents .agent .cursor .codex .opencode .windsurf .gemini .serena .beads skills SKILL.md MEMORY.md SOUL.md
  USER.md IDENTITY.md HEARTBEAT.md TOOLS.md BOOTSTRAP.md PLAN.md PLANS.md memory memory-bank Read Edit MultiEdit Write
  Bash Grep Glob WebFetch WebSearch TodoWrite AskUserQuestion apply_patch update_plan read_file write_file edit_file
  codebase_search web_search subagent_type context7 rg fd grep ast-grep ripgrep .kilocode .kiro .roo .clinerules .specify
  .taskmaster TodoRead ExitPlanMode EnterPlanMode todo_write todowrite str_replace run_terminal_cmd grep_search
  file_search list_dir web_fetch spawn_agent ask_user request_user_input run_in_background TASKS.md PROGRESS.md
  HANDOFF.md tasks.md todo.md plan.md progress.md lessons.md

# A file that sets up tools or the environment.
<setup-file>: >-
  .env .env.local .env.example .env.sample .env.test .envrc .nvmrc .node-version .python-version .ruby-version
  .tool-versions mise.toml rust-toolchain.toml Makefile justfile Justfile Taskfile.yml Dockerfile docker-compose.yml
  compose.yaml package.json pyproject.toml requirements.txt go.mod Gemfile flake.nix .venv venv .pre-commit-config.yaml
  workflows pnpm-lock.yaml package-lock.json yarn.lock uv.lock
