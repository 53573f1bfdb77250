# Properties of content words. Words match in any inflection, and a property holds for all of a word's synonyms.
traits:
  # Verbs that are hardly ever nouns, so that one at the start of a clause is an order.
  verb: >-
    accept, acknowledge, adapt, adjust, amend, analyze, announce, append, approve, ask, assume, attach, authenticate,
    authorize, await, begin, bind, bump, calculate, capitalize, catch, choose, cite, clarify, collect, combine,
    communicate, compare, compile, compress, compute, concatenate, confirm, connect, consult, continue, convert,
    coordinate, decide, decode, decrypt, deduplicate, defer, delegate, deprecate, derive, describe, destructure,
    detect, disclose, discuss, distribute, edit, embed, emit, encrypt, enforce, escalate, escape, examine, explain,
    expose, extend, extract, fetch, fill, find, finish, flatten, fold, guess, hardcode, hide, identify, improve,
    indent, infer, inform, inherit, initialize, inject, inspect, instantiate, interpolate, invent, investigate,
    isolate, iterate, justify, let, listen, look, maintain, memoize, mention, migrate, minify, move, mutate, nest,
    normalize, notify, obtain, optimize, paginate, parse, paste, pick, prepare, prevent, proceed, propagate, propose,
    protect, publish, read, rebase, rebuild, receive, recreate, redact, reduce, refactor, refer, reformat, register,
    reinstall, reload, rename, render, reorder, repeat, reproduce, rerun, resolve, respect, restart, restore, restrict,
    rethrow, reuse, revert, rewrite, rotate, sanitize, say, see, send, serialize, share, show, simplify, solve, speak,
    specify, subclass, submit, subscribe, suggest, summarize, swallow, tell, think, translate, treat, trim, truncate,
    understand, unwrap, validate, verify, wait, warn, apologize, reply, force push, cherry pick, sign off, squash,
    open, close, push, pull, save, print, sign, pin, bundle, vendor, leak, touch, assign, annotate, abbreviate,
    reexport, inline, autofix, monkeypatch, force unwrap, provision, instrument, poll, sleep, panic, draw, land,
    allocate, bury, emulate, obfuscate, preload, prune, purge, recycle, rephrase, stub, transpile, unset, address,
    collapse, terminate, signal, lay out, refresh, arrange, bclamp, compose, conclude, consolidate, construct, consume,
    deliver, demonstrate, determine, discard, dispatch, divide, enclose, enqueue, evaluate, exercise, feed, flip,
    forward, freeze, hit, hold, incorporate, increment, indicate, introduce, kill, lower, memorize, negotiate, nudge,
    observe, offer, operate, overload, overwrite, pad, precede, produce, qualify, rearrange, recompute, reconcile,
    redirect, refuse, regroup, relocate, rerender, reserve, retrieve, reveal, rewrap, roll back, scrub, select, serve,
    shorten, shrink, simulate, spell, sprinkle, substitute, surround, tidy, transfer, transform, tuck, turn, uninstall,
    unify, unpack, upsert, visit, wipe, wire, hard delete, soft delete, backfill, dedupe, denormalize, finalize,
    parametrize, parameterize, rebind, resize, stringify, suspend, throw, widen, try, assemble, develop, present
  verb or noun: >-
    access, alias, archive, assert, audit, backport, batch, benchmark, block, branch, break, build, cache, capture,
    cast, chain, change, check, clean, clear, clone, comment, commit, configure, copy, cover, debug, deploy, design,
    display, document, download, draft, dump, duplicate, end, export, filter, fix, flag, fork, format, generate, group,
    guard, handle, hash, host, import, index, install, join, label, launch, limit, link, lint, list, load, lock, log,
    map, mark, mask, match, measure, merge, mock, model, monitor, mount, name, order, output, override, pass, patch,
    persist, plan, prefix, process, profile, query, queue, quote, record, reference, release, report, request, reset,
    retry, return, review, route, scan, schedule, scope, search, seed, set, ship, sort, split, stage, start, stash,
    store, stream, structure, style, suffix, support, switch, sync, tag, target, test, trace, track, trigger, trust,
    type, update, upgrade, upload, version, watch, work, wrap, manage, expire, call, run, place, point, gate, seal,
    site, cut, force, walk, free, drop, flush, hoist, pair, post, probe, scaffold, shard, spawn, throttle, toggle,
    tune, vet

  # Light verbs, in four senses. "Use" goes with any other; running a thing is not making it.
  uses: >-
    use, follow, adopt, have, need, require, get, take, go, come, carry, contain, choose, pick, keep, stick, rely,
    depend, reach, apply, standardize, leverage, base, power, handle, manage, work, want, expect, practice, enable,
    allow, support, target, set, configure, provide, pass, preserve, leave, accept, develop
  runs: run, call, launch, trigger
  makes: write, add, include, create, make, define, declare, introduce, implement, attach, append, give, supply
  places: put, ship, live, belong, sit, locate, reside, appear
  # Other verbs that mean "run" when their object is a command.
  starts: start, open, type, try, spawn, issue
  # Verbs whose object is thereby used: "import X" goes against "never use X".
  adopts: >-
    import, throw, return, install, emit, extend, inherit, subclass, print, export, generate, annotate, inject, embed,
    await, catch, expose, show, leak, mention
  # Verbs whose object is thereby not wanted: "omit X" goes against "always add X".
  removes: >-
    remove, skip, disable, strip, exclude, gitignore, ignore, eliminate, leave out, keep out, leave off, drop, discard
  # Verbs that settle a matter, so that two different endings exclude each other.
  decides: >-
    store, represent, encode, serialize, express, measure, sort, order, name, prefix, track, host, deploy, format,
    hash, encrypt, sign, authenticate, identify, group, organize, paginate, target, branch, manage, handle, publish,
    route, load, read, send, report, log, record, document, cache, schedule, style, render, validate, generate, build,
    merge, open, return, throw, keep, put, expose, mock, test, lint, monitor, install, provision, communicate, reply,
    write, live, belong, come, go, use, set, write, version, tag, fetch, access, pin, persist, extend, inherit,
    configure, define, start, end, release, display, round, base, cut, separate, indent, assign, import, draw, land
  # Verbs that often come after a subject, as in "Branch names follow ...".
  states: >-
    use, follow, ship, live, belong, sit, reside, go, come, have, need, require, get, take, run, listen, target,
    support, expire, return, start, end, contain, include, carry, depend, rely, fail, meet, happen, last, serve,
    extend, inherit, appear
  demands: need, require, expect, want
  # What is done to things past a limit: "split files over 300 lines" sets a maximum.
  rejects: fail, reject, split, block, break, refactor, extract, truncate, drop

  # Never what a rule is about.
  empty: >-
    repo, repository, project, codebase, monorepo, workspace, thing, stuff, way, rule, convention, guideline, guide,
    policy, practice, best practice, standard, approach, following, follows, kind, purpose, usage, use, instance, case,
    item, deliberately, official, proper, appropriate, relevant, corresponding, given, usual, normal, regular, plain,
    actual, real, correct, right, good, current, specific, particular, general, same, other, more, less, need, detail,
    overview, description, value, setting, choice, option, tool, tooling, command, pattern, technology, stack,
    tech stack, team, done, possible, hard, firm, absolute, house, respective, version, number, level, agents.md,
    claude.md, instruction, requirement, prerequisite, basis, matter, point, part, area, much, many, 项目, 仓库, プロジェクト,
    solution, reachable, available, reason, sort of
  # Tells two settings apart ("file names", "code width"), but may be left out of a rule without changing it.
  weak: >-
    file, code, source, source code, change, work, directory, folder, package, module, crate, app, application, user,
    statement, library, framework, block, syntax, style, keyword, operator, call, method call, flag, type, entry, text,
    step, directly, direct, new, top level, default, trailer, mode, clause, declaration
  # Too wide for a ban on it alone to be taken at its word.
  broad: >-
    test, function, method, class, error, data, dependency, script, documentation, component, api, service, config, name,
    string, variable, field, import, export, log, message, output, input, request, response, result, state, logic, feature,
    issue, example, path, key, check, build, commit, branch, pull request, line, list, object, interface, model, table,
    query, server, client, content, context, behavior, implementation, edit, remove, read, update, fix, guess, assume, ask,
    skip, return, copy, duplicate, break, work, wait, start, open, time, one, comment, warning, question, summary, link,
    task, helper, abstraction, refactor, review, plan, release, tag, format, git, schema, event, job, page, view, handler, index
  # A matter of judgement, which no other rule can be said to contradict.
  vague: >-
    unnecessary, unneeded, needless, excessive, excess, redundant, obvious, trivial, useless, pointless, gratuitous, overly,
    unrelated, unused, large, huge, big, long, complex, complicated, clever, deep, deeply, heavy, blindly, blind, premature,
    speculative, arbitrary, random, extra, additional, verbose, noisy, generic, broad, vague, stale, dead, duplicate, ad hoc,
    silently, accidentally, merely, lightly, casually, meaningless, superfluous, temporary, broken, failing

  # Nouns that take a number as their setting.
  setting: >-
    port, timeout, coverage, retry, approval, ttl, expire, retention, interval, size, depth, complexity, line, line length,
    subject, indent, worker, thread, replica, connection, concurrency, parameter, batch, page size, limit, threshold, budget,
    precision, delay, backoff, seed, quota, rate limit, memory, latency, width, cost, round, iteration, shard, reviewer,
    nest, contrast, radius, breakpoint, duration, lifetime, frequency, count, decimal place, pool, api level, sdk, edition
  # Nouns that make a number a limit, and name no subject of their own.
  limit: limit, threshold, length, width, budget, gate, requirement, line length, size limit, hard limit, wide, long, bar
  # Nouns that only say that something is measured.
  extent: size, interval, period, duration, time, count, depth, deep, frequency, amount, total, default, retention, expire
  # Has versions, beside the options of every family.
  versioned: >-
    node, python, java, go, rust, ruby, php, kotlin, swift, scala, dart, elixir, erlang, otp, perl, lua, zig, haskell, ghc,
    typescript, c++, c#, .net, deno, react, react native, vue, angular, svelte, next.js, nuxt, django, rails, laravel, symfony,
    spring boot, spring, flutter, electron, expo, xcode, ios, android, macos, ubuntu, debian, alpine, gcc, clang, llvm, cmake,
    cuda, pytorch, tensorflow, numpy, pandas, kubernetes, docker, terraform, helm, openapi, unity, godot, qt, tailwind, msrv,
    edition, tls, ecmascript, bash, powershell, julia, r
  # A heading with one of these names a part of the project, and what it says holds for that part.
  component: >-
    service, app, application, package, module, crate, server, client, worker, library, sdk, cli, api, ui, site, website,
    plugin, extension, gateway, dashboard, mobile, desktop, web, frontend, backend, daemon, example, template, option, mode,
    phase, scenario, variant, profile, tier, project type
  # Kinds of tool, of which a project tends to have one for a job.
  tool: library, framework, tool, system, engine, runner, manager, http call, format, lint, runtime, orm
  # What every folder has its own of.
  local: >-
    entry point, entry, entrypoint, location, path, name, purpose, role, owner, maintainer, status, source, output, file,
    directory, folder, package, module, crate, config, example, reference, documentation, readme, see, detail, type, export,
    import, dependency, key file, main, binary, url, scope, input, result, return, description, title, id, author, date, link,
    script, test, build, lint, install, run, start, development, setup, clean, usage, index, root, target, summary, goal,
    impact, priority, severity, risk, category, problem, solution, reason, cause
  # What "without ..." and "unless ..." ask for when a rule wants a person's say-so.
  consent: >-
    ask, explicit, approval, approve, permission, authorization, authorize, confirmation, confirm, consent, sign off, request, told,
    tell, instruct, instruction, prompt, go ahead, check in, wait
  unasked: unasked
  # With "here" or "this", marks a difference as meant.
  meant: deliberately
  # Says how a thing is done, wherever it stands.
  manner: directly, manually
  # A forbidden command with one of these is forbidden only as it stands, without arguments or a wrapper.
  bare: bare, plain, raw, directly, naked, full, unscoped, system, global, blanket, system wide
  # People other than the reader. What they do is not a rule.
  outsider: end user, consumer, customer, downstream, adopter, visitor, people, human, maintainer, upstream
  # How a nested file refers to the guidance above it.
  parent: >-
    root, parent, top level, global, repo wide, project wide, workspace, monorepo, shared, main, general, usual,
    app wide, org wide, company wide, team wide, solution wide, site wide, repo level, project level, outer, ancestor,
    上级, 上级目录, 根目录, 父目录, 上层, ルート, 親ディレクトリ, 上位, raíz
  # After "not" or "instead of", these show that the writer knows of another rule.
  customary: normal, standard, default, usual, regular, customary
  # What a rule or a file of rules is called.
  guidance: >-
    rule, restriction, requirement, directive, guide, guidance, guideline, convention, policy, ban, default, limit,
    instruction, agents.md, claude.md, say, standard, budget, threshold, advice, prohibition, mandate, preference,
    choice, 规定, 规则, 约定, 规范, ルール, 規約, regla, norma
  # Those of them that mean nothing else.
  edict: >-
    rule, restriction, requirement, guide, guidance, guideline, convention, policy, ban, mandate, prohibition, regla,
    norma
  # Beside a mention of the guidance above, these agree with it.
  defers: follow, see, read, apply, addition, additional, extend, inherit, supplement, complement, obey, respect, consult, refer, match, same, per
  # Said of a rule, these set it aside.
  lifts: >-
    disable, turn off, switch off, ignore, disregard, drop, lift, loosen, bend, break, replace, reverse, set aside,
    invert, relax, waive, tighten, suspend, overrule
  # In a heading or a label, these announce the past, the future or what is wrong, and so no rules.
  caption: >-
    history, historical, roadmap, future, proposal, proposed, alternative, considered, abandoned, retired, superseded,
    bad, wrong, incorrect, mistake, counterexample, outdated, obsolete, sample output, example output, symptom, reject,
    violation, before and after, 错误示例, 反例, red flag, smell, myth, misconception, timeline, past change, hall of shame,
    postmortem, post mortem, retrospective, ruin, wreck, sabotage, annoy, backstory, graveyard, wishlist, wish list,
    idea, open question, 历史, 履歴, 経緯, cautionary, incident, vulnerable, insecure, exploit, frequent error, common error,
    typical error, classic error
  # In a heading or a lead-in, these may announce either advice or what goes wrong, so what follows is never certain.
  wary: >-
    pitfall, trap, gotcha, flaky, break, broken, close, fail, slow, lose, waste, hurt, spot, look out, watch out,
    beware, example, sample, typical, quote, upset, regret, trouble, worse, worst, warning, cost, newcomer, beginner
  # A heading that names some of these people is a condition: "Anonymous visitors".
  audience: user, visitor, customer, guest, admin, administrator, tenant, member, subscriber, account
  # Beside a version, these do not narrow what it is for.
  platform: runtime, toolchain, engine, language, interpreter, compiler, deploy, baseline, lts, environment, sdk
