# The jobs that words have in a sentence. Inflections and the synonyms of synonyms.yaml need no entry. A word that starts
# with "=" counts in that inflection only.
grammar:
  # Words that say nothing about the subject.
  filler: >-
    this, that, these, those, it, you, yourself, we, =us, them, do, =does, =please,
    here, there, also, still, just, freely, exactly, strictly, whatever, up, =as,
    from the root, at the root, in the root, this repo, the repo, this project, the project, this codebase, this workspace, this package, agents are,
    important, =note, critical, ⚠, ✅, style, 的, 了

  # These start a noun phrase, so the first word of a sentence is a verb if one follows it.
  article: a, an, the, =its, your, our

  # These join a subject to what is said of it.
  copula: is, are, be, been, default to

  # These end a noun phrase.
  preposition: in, on, at, to, for, with, by, of, from, into, inside, via, through, throughout, across, against, per, under

  # A sentence that starts with one of these, uninflected, is an order.
  verb: >-
    commit, push, force push, merge, rebase, squash, amend, edit, remove, mock, skip, import, export, log, print, throw,
    catch, return, pin, sign, install, format, lint, indent, wrap, test, build, deploy, publish, upgrade, store,
    name, declare, define, track, reply, ask, stage, open, start, land, disable, enable, generate, hardcode, validate,
    document, manage, target, subclass, retry, cache, share, expose, reexport, annotate, cast, nest, mutate, limit, hand,
    read, send, load, fetch, implement, mark, apply, encode, serialize, record, handle, hash, route, place, prefix, pass

  # Verbs that add nothing to their object: "use semicolons" and "write semicolons" say the same.
  light verb: >-
    use, write, add, include, have, has, keep, call, follow, make, create, put, set, carry, contain, take, get, give,
    choose, introduce, go through, come, omit, leave, live, run, 使用

  # These take a command as their object.
  runs: run, call, pass, start
  uses: use, 使用

  # These make a sentence an order.
  requires: always, must, should, shall, need, require, mandatory, have to, has to, make sure, ensure, 必须, 始终

  # These ban what follows them, and these what stands before them.
  forbids: >-
    never, do not, don't, must not, must never, mustn't, should not, should never, shouldn't, shall not, =avoid,
    under no circumstances, ❌, 🚫, ⛔, 禁止, 不要, 不得, 严禁, nunca
  forbidden: >-
    =forbidden, =banned, =prohibited, =disallowed, not allowed, not permitted, not accepted, never allowed

  # These reverse a description. "No" at the start of a sentence is a ban.
  negates: =not, =no, non, cannot, can't, does not, doesn't, isn't, aren't, won't

  # A sentence with one of these gives advice or a possibility, not a rule.
  hedges: >-
    prefer, try, consider, may, might, can, could, would, usually, typically, generally, often, sometimes, ideally,
    recommend, optional, aim, either, around, roughly, approximately, probably, alternatively, forget,
    hesitate, assume, no need

  # These limit a rule to some cases.
  condition: >-
    if, when, whenever, where, unless, except, while, until, without, otherwise, during, once, between, else, 如果, 除非, 时

  # These say when a thing is done. That limits a ban, but leaves an order an order.
  timing: before, after, then, first

  # What follows one of these explains the rule, or illustrates it, and is not read.
  reason: because, since, so, as it, as they, as the, which, to avoid, to prevent, to ensure, to keep
  example: e.g, i.e, for example, for instance, such as, =like, etc

  # What follows one of these is rejected.
  contrast: instead of, rather than

  conjunction: and, or, but

  # These say that there is no other way, and these that the rule has no exception.
  exclusive: only, exclusively, one and only, nowhere else
  universal: >-
    all, every, each, any, everything, everywhere, anywhere, ever, at any point, at any time, at all costs, at all times,
    under any circumstances

  # A sentence with one of these tells of the past or the future.
  history: >-
    used to use, used to be, previously, formerly, originally, =was, =were, =had, will, no longer, migrated from, migrate to, migrated to, moved from,
    switch to, switch from, =replaced, =deprecated, =planned, =proposed, upgrade from, next year, last year, =dropped

  # These say that a disagreement is meant, unless the sentence is about all nested files at once.
  excuse: >-
    unlike, override, overrule, ignore the, disregard, regardless, supersede, exception to, one exception, only exception, an exception, exception:, except,
    exempt, does not apply, do not apply, take precedence, deviate, diverge, set its own, set their own, set aside,
    says otherwise, differ from, contrary to, despite, deliberately, intentionally
  blanket: nearest, closest, deepest, no exception
  # These point to the guide above. A statement that knows of it disagrees on purpose, and so does the rest of its section.
  parent: >-
    the parent, root agents.md, the root, top level guide, top level rule, main guide, repository guide, repo wide, repository wide,
    project wide, the monorepo, house style, the usual, our normal, other packages, other projects,
    rest of the repo, rest of the project, rest of the code

  # These make a number a limit.
  at most: =capped, limit of, as large as, maximum, max, at most, up to, no more than, below, or less, or fewer, ≤
  at least: minimum, =min, at least, above, ≥
  or more: or later, or newer, or higher, or above, or greater, and above, and later, and up, +

  # These say that a count is of all there are.
  total: total, altogether

  # A number after one of these names a thing, and measures nothing.
  ordinal: >-
    issue, pr, step, phase, stage, rule, section, chapter, item, level, layer, tier, part, wave, option, example, rfc, adr,
    figure, table, pattern, case, round, exit, code, status, http, top, last, next, #

  # Under a heading, lead-in or column title with one of these, nothing is an order.
  bad heading: >-
    anti, antipattern, mistake, pitfall, bad, wrong, incorrect, rejected, alternative, history, changelog, recent change,
    example, sample, troubleshoot, symptom, problem, error message, legacy, =deprecated, roadmap, future, todo,
    faq, template, comparison, option, gotcha, red flag, smell, 示例, 反模式

  # The same holds under a title that has no other word than one of these.
  bad label: before, old, output, instead of

  # A heading made of these names no subject of its own.
  general heading: >-
    rule, ground, convention, guideline, guide, standard, practice, best, general, basic, core, key, main, common, setup,
    command, tooling, tool, toolchain, tech, technology, stack, overview, project, repo, code, coding, development, workflow,
    work, environment, requirement, prerequisite, instruction, policy, principle, quick, reference, start, git, format,
    test, build, dependency, package, checklist, constraint, boundary, hard, thing, safety, quality, commit, pull request,
    edit, process, way, house, ci, install, release, review,
    app, module, message, agent, agents.md, claude.md, language, runtime, naming, change, finish, local, shared, root, override

  # A line of code with one of these in its comment, or in the comment above it, is not to be run.
  bad example: wrong, bad, incorrect, instead, =not, =no, never, =avoid, don't, do not, ❌, ✗, 🚫, =forbidden, fail, old

  # A number after one of these is its version.
  versioned: >-
    node, python, =go, java, ruby, rust, php, kotlin, swift, elixir, deno, bun, pnpm, npm, yarn, typescript, react, vue,
    angular, svelte, next.js, django, rails, laravel, spring boot, postgres, mysql, redis, tailwind, gradle, terraform,
    flutter, dart, zig, scala, dotnet, xcode, electron, vite

# The second of each pair is the first with a "not".
opposites:
  - include, omit
  - enable, disable
  - supported, unsupported
  - mutable, immutable
  - on by default, off by default
  - default on, default off
