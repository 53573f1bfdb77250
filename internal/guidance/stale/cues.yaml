# What keeps a name in guidance from being reported as stale. Words are in lower case.

# Anywhere in the sentence, these say that the thing is not supposed to exist.
absent: [
  does not exist, doesn't exist, do not exist, don't exist, not exist, no longer, there is no, there are no, there's no,
  removed, deleted, was renamed, been renamed, renamed from,
  was moved, been moved, moved from, used to, formerly, previously, is gone, are gone, not yet, to be created, to be added,
  will be, planned, reintroduce, if present, if it exists, if exists, when present, if missing, if absent, if available,
  is missing, not committed, not checked in, not tracked, untracked, gitignored, git-ignored, ignored by git, no such,
  not found, not present, not currently, not on disk, future, temporary, todo, former, never add, do not add, don't add, do not create, don't create, never create,
  不存在, 没有, 未发现, 尚未, ありません, 已删除, 已移除, 存在しない, 削除済み, 削除され, no existe, ya no,
  не существует, не создавать, больше нет,
]

# Anywhere in the sentence, its lead-in or its heading, these make a name an example, or a file that is made later or
# lives elsewhere. It is then reported only if git shows that the project once had it.
doubtful: [
  e.g., eg., for example, for instance, such as, example, examples, sample, like, template, placeholder, hypothetical,
  generated, generates, generate, output, outputs, produces, emits, artifact, artifacts, at runtime, optional, optionally,
  naming, named, good, bad, wrong, upstream, consumer, consumers, downstream, repo's, their, user's, users',
  fetch, fetches, download, downloads, published, 例如, 示例, 生成, 新增, 例えば, 例, "예:", ejemplo,
]

# A sentence that has one of these is about another checkout, as in "the website repo", unless one of the words in
# "ours" stands before it, or "root" after it. Its names are doubtful.
checkouts: [repo, repository, worktree]
ours: [this, the, our, a, in, from, at, of, to, whole, entire, current, git]

# Directly before a name, these say that it is yet to be made, or is not the one to use.
unmade: [create, create a, create the, new, instead of, rather than, "no", "not"]

# Shortly before a name, these make it doubtful.
before: [
  create, creates, creating, created, new, write, writes, written, save, saves, saved, stored, stores, logs, copy, touch,
  mkdir, rename, "no", not, never, avoid, instead, without, than, legacy, old, remove, delete, branch, 创建, 新建, 作成,
]

# A name that has one of these as a word is made up.
placeholders: [
  foo, bar, baz, qux, xxx, xx, yyy, xyz, abc, my, your, some, something, name, nnn, nnnn, yyyy, filename, whatever,
  specific, new, tbd, todo, n, x, y,
]

# Folders that a build or an install makes.
generated: [
  node_modules, dist, build, out, target, coverage, vendor, tmp, temp, venv, .venv, .next, .cache, .git, __pycache__,
]

# Folders of sample projects. Their guidance is itself an example.
samples: [testdata, fixtures, __fixtures__, examples, samples, templates]

# Endings that make a word a file name. Those of source files are apart, since an import path leaves them out.
source_endings: [
  c, cc, cpp, cs, css, dart, ex, exs, go, h, hpp, java, js, jsx, kt, kts, lua, m, mjs, cjs, mts, php, proto, py, rb, rs,
  scala, scss, sh, svelte, swift, tf, ts, tsx, vue, zig,
]
other_endings: [
  cfg, conf, csv, gradle, graphql, html, ini, json, jsonc, lock, md, mdc, mdx, mk, mod, nix, png, prisma, properties, ps1,
  rst, sql, svg, toml, txt, xml, yaml, yml,
]

# The package managers' own commands.
builtins: [
  add, approve-builds, audit, bin, build-info, cache, catalog, ci, config, constraints, create, dedupe, deploy, dlx, doctor,
  env, exec, explain, fetch, global, help, i, import, info, init, install, install-test, licenses, link, list, ln, login,
  logout, ls, node, npm, outdated, pack, patch, patch-commit, plugin, pm, prune, publish, rebuild, recursive, remove,
  repl, rm, root, run, self-update, set, setup, store, un, uninstall, unlink, up, update, upgrade, upgrade-interactive,
  version, view, why, whoami, workspace, workspaces, x,
]

# Programs that dependencies install, and that a package manager runs without a script of that name.
programs: [tsc, changeset, nx, turbo, biome, playwright, wrangler, prisma, eslint, prettier, vitest, jest, tsx]

# Programs whose first argument is a script.
interpreters: [bash, sh, source, python, python3, node, tsx, ruby, bun, pwsh]

# Programs whose arguments are test files.
runners: [vitest, jest, mocha, pytest, rspec, phpunit]

# These say that a command is for the project's root.
root: [from the repository root, from the repo root, from the project root, from the root, in the repository root, in the repo root]

# Shortly before a name, these send the reader to it.
pointing: [see, read, in, consult]

# Files that guidance sends an agent to by their bare name.
guides: [AGENTS.md, CLAUDE.md, GEMINI.md, CONTRIBUTING.md]

# Tools that do one job, so that a project that takes up one drops the other.
rivals: [[jest, vitest, mocha], [eslint, biome, oxlint], [prettier, biome, oxfmt], [black, ruff], [flake8, ruff], [isort, ruff]]

# Anywhere in the sentence, these make a version one of the past or of a feature, and not the project's.
history: [
  since, dropped, drop, arrived, introduced, added, before, after, older, earlier, legacy, until, upgrade, upgraded, upgrading,
  migrate, migrated, migration, migrating, was, were, deprecated, feature, features, syntax, style, semantics, idioms, if, when,
  unless, compatible, compatibility, support, supports, supported, patterns, "not", "no", never, only, also, tested, verified, fails, breaks,
]

# In the sentence, its lead-in or its heading, these make a version the one that the project uses.
current: [
  use, uses, using, require, requires, required, requirements, need, needs, built, written, runtime, language, version,
  versions, stack, prerequisites, toolchain, framework, setup, environment, overview, technologies, dependencies, target, targets,
]

# In code, these stand before a name that is being declared.
declarers: [
  async, case, class, const, def, enum, fn, fun, func, function, interface, let, message, mod, module, object, record,
  rpc, struct, trait, type, val, var,
]
