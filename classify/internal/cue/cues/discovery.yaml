# Gotchas, known failures, surprising behaviour, and their causes and workarounds. See README.md.

- name: a gotcha
  type: discovery
  weight: 2.4
  phrases: >-
    gotcha, pitfall, footgun, foot gun, quirk, trap, landmine, sharp/rough edge, faq, hazard,
    known /test/build/ci issue/bug/problem/failure/limitation/gap/flake/error,
    common issue/problem/error/mistake/failure, hard-won, watch out, beware, heads up, tribal knowledge, postmortem,
    oddity, peculiarity, thing that bite/break, thing to know/watch, problemas conocidos/comunes, errores comunes,
    trampa, solución de problemas, lesson learned, pain point, sharp corner, hard way, danger zone, bite, bitten,
    common gotcha, known flaky/broken, advertencias, lecciones, problemas frecuentes, armadilha, piège, stolperfalle,
    подводные камни, non-obvious behavior/behaviour/thing/fact/detail/constraint,
    thing that will/can bite/trip/surprise, trip you up, tripwire, watch-out, be wary, debugging tip/note, common trap,
    known quirk/race, problèmes connus, bekannte probleme, известные проблемы, 坑, 陷阱, 已知问题, 常见问题, 常见错误,
    故障, 排查, 排错, 教训, 易错, 落とし穴, ハマ, 既知の, トラブル, 注意点, 罠, 문제 해결, 함정, 注意事项, 注意事項,
    踩过, 经验, つまず, よくある, 知見, 制限事項, 주의사항, 알려진 문제, 避坑, 雷区, 疑难, 失敗例, 既知,
    ^ troubleshoot/caveat, troubleshoot/caveat $, common/known/recurring failure mode

- name: a surprise
  type: discovery
  weight: 1.6
  phrases: >-
    surprise, surprisingly, not obvious, counterintuitive, counter-intuitive, subtly, deceptive, despite,
    even though/if/when/after/with, although, look/appear/seem fine/correct/right/unused/dead/to/redundant/green,
    easy/easily to miss/forget/break/get/overlook, false positive/negative/alarm/green, red herring, spurious, bogus,
    phantom, not the same, contrary, unlike, turn out, aunque, a pesar, en realidad, even on/for/in/without,
    does/do not mean/imply/guarantee, misreport, wrongly, incorrectly, inadvertently, mistakenly, masquerade,
    behave differently, in fact, not obviously, parece, no significa, at random, 看似, 实际上, 其实, 即使, 意外, 実は,
    実際には, 并不, 并非, 却, 居然, ように見え, とは限らない, にもかかわらず, 误报, 误判, 误导, 误以为,
    is/are /very/more/often subtle/tricky/misleading/confusing

- name: a silent failure
  type: discovery
  weight: 1.8
  phrases: >-
    silently, quietly, no/without /any/an error/warning, no effect, unnoticed, invisible,
    is/are/get/be ignored/dropped/lost/overwritten/skipped/discarded/truncated/stripped/wiped/clobbered, vanish,
    disappear, silenciosamente, en silencio, 静默, 不生效, 无效, 被覆盖, 被忽略, 丢失, 黙って, 無視され, 上書きされ,
    is/are/become /a no-op/noop/silent, is/are/get swallowed

- name: a failure
  type: discovery
  weight: 0.9
  phrases: >-
    fail, crash, hang, deadlock, panic, segfault, freeze, stall, stuck, broke, corrupt, corruption, leak, oom,
    out of memory, blow up, time out, timed out, error out, choke, explode, die, abort, overflow, infinite loop,
    falla/fallar/fallo/rompe/falha, падает, interfere, garbage, purged, falham, quebra, échoue, ломает, ошибка при,
    se cuelga, se rompe, se pierde, 失败, 报错, 崩溃, 卡死, 卡住, 死锁, 超时, 泄漏, 失敗, 壊れ, 落ち, クラッシュ,
    エラーにな, 실패, 文字化け, 競合, 乱码, 冲突, 挂起, 白屏, 闪退, 异常退出, 溢出, ハング, 固ま, 止ま, 깨지, 멈추

- name: what will go wrong
  type: discovery
  weight: 1.5
  phrases: >-
    will/would/can/may/might/could/it/this/which /not/also/still/then/silently fail/break/crash/hang/cause/throw/panic/error/corrupt/deadlock/leak/lose/overwrite/reject/miss/trigger/block/produce,
    fail/crash/hang/break/throw/error/panic with/if/when/on/because/unless/without/under/at/in,
    or /else it/the/you/they will, or you'll/it'll/they'll, you'll/will get/see/hit, fallará,
    will/would/can/may/might/could /not/also/still/then/silently be rejected/ignored/lost/overwritten/dropped/skipped/stale/empty/wrong/null/undefined/slow/frozen/cached,
    will/would/can/may/might/could /also/still/then/silently interfere/conflict/collide/race/stall/freeze/stop/wipe/delete/drop/mask/hide/shadow/report/return/exhaust/diverge/mismatch/double/leave/kill/time,
    will/would not/never, won't, romperá, puede fallar/romper/causar, provocará, 会导致, 会失败, 会报错, 就会, 可能会,
    てしまう, 可能性があ, 会造成, 会引起, 会触发, 会丢, 会被, 会出现, 会卡, 就会失败, と失敗, とエラー, 恐れ, 原因にな

- name: what does not work
  type: discovery
  weight: 1.2
  phrases: >-
    not supported/enough/sufficient/reliable/compatible/safe/implemented/automatic/automatically/picked, unsupported,
    incompatible, unreliable, insufficient, only work/apply/fire, no longer, limitation, unavailable, not thread-safe,
    no funciona/soporta, refuse to, not yet, not thread safe, no se puede, no detecta,
    doesn't/won't/cannot/can't work/support/apply/fire/pick/propagate/reload/resolve,
    does/will not work/support/apply/fire/pick/propagate/reload/resolve,
    doesn't/won't/cannot/can't compile/catch/detect/exist/see/take/survive/inherit,
    does/will not compile/catch/detect/exist/see/take/survive/inherit,
    doesn't/won't/cannot/can't trigger/rebuild/accept/handle/understand/recognize/preserve/respect,
    does/will not trigger/rebuild/accept/handle/understand/recognize/preserve/respect,
    doesn't/won't/cannot/can't honor/honour/include/update/refresh/invalidate/load/start,
    does/will not honor/honour/include/update/refresh/invalidate/load/start,
    doesn't/won't/cannot/can't build/run/show/appear/persist/clear/wait/return,
    does/will not build/run/show/appear/persist/clear/wait/return,
    doesn't/won't/cannot/can't throw/check/cover/reach/match/help, does/will not throw/check/cover/reach/match/help,
    don't/not work, is not /always picked/applied/called/updated/reloaded/run, 不支持, 无法, 不兼容, 不可用, 不会,
    できない, 動かない, 効かない, されない, 不起作用, 不能, 不触发, 使えない, 反映されない, 対応していない, 未対応

- name: what is not so
  type: discovery
  weight: 0.5
  phrases: >-
    does/did/will/is/are/was not, doesn't, didn't, won't, isn't, aren't, cannot, can't, has/have no, there is/are no,
    lack

- name: cause and effect
  type: discovery
  weight: 0.8
  phrases: >-
    because, cause, due to, lead to, result in, that's/is why, therefore, hence, as a result, which/this/that mean,
    end up, since it/the/they/this, porque, provoca/causa, debido a, weil, parce que, потому что, приводит, из-за,
    ya que, por eso, hace que, 因为, 导致, 原因, 由于, 所以, 因此, ため, ので, 때문, 造成, 引发, 从而, 原因で, により,
    引き起こ

- name: a consequence
  type: discovery
  weight: 0.5
  phrases: >-
    so a/an/the/it/they/any/you/<name>/this/every/<command>/<path>, would, but, however, still, yet, pero, 但, しかし

- name: what happens otherwise
  type: discovery
  weight: 1.3
  phrases: >-
    or else, without this/it/that/them/which, ^ without, if you forget/skip/don't/omit/miss, forget, forgot, omitting,
    de lo contrario, si no, if /it/this/that is/are not set/present/called/running, if missing/unset/omitted/forgotten,
    without which, skipping/omitting/forgetting it/this, when missing, senão, sinon, sonst, иначе, ^ otherwise,
    —/;/: otherwise, otherwise it/the/they/you/<name>/a/an/every,
    or /the/a/an/your /<name>/build/test/ci/import/app/resolution/request/call will/won't/fail/break/crash/hang, 否则,
    不然, 忘记, ないと, 忘れ, 그렇지 않으면, 如果不, 若不, 漏掉, 遗漏, しないと, 場合に失敗, ^ failing/failure to

- name: a symptom and its fix
  type: discovery
  weight: 1.5
  phrases: >-
    ^ fix/solution/problem/cause/issue/error/resolution/remedy :/|/$, | fix/solution/cause, fixed by/in,
    if/when you see/get/hit/encounter, if/when it/this/that/test/build fail/happen/hang, try again, solución, síntoma,
    the fix is/was, 解决, 现象, 症状, 规避, 绕过, 回避, 対処, 解決, ^/the/a/as workaround/symptom,
    workaround/symptom :/|/is, ^ to fix/recover/unblock, to work around

- name: an error message
  type: discovery
  weight: 0.9
  phrases: >-
    not found, permission denied, connection refused, already in use, no such, cannot find, could not, unable to,
    undefined reference/symbol, enoent, eacces, eperm, eaddrinuse, econnrefused, typeerror, importerror,
    modulenotfounderror, mismatch, exit code <number>, error <name>, <name> error, complain, eisdir, etimedout,
    econnreset, sigsegv, sigkill, referenceerror, attributeerror, keyerror, nullpointerexception,
    classnotfoundexception, is not a function, is not defined, unresolved, cors error, forbidden error, cryptic,
    obscure/opaque/confusing error, 找不到, 見つから

- name: flaky or stale
  type: discovery
  weight: 1.2
  phrases: >-
    flaky, flake, flakiness, intermittent, intermittently, sometimes, occasionally, race, racy, nondeterministic,
    non-deterministic, stale, out of sync/date, leftover, pre-existing, preexisting, collide, collision, clash, shadow,
    fragile, brittle, intermitente, 偶发, 不稳定, 竞态, 残留, 过期, 不安定, 古い

- name: past trouble
  type: discovery
  weight: 1
  phrases: >-
    incident, outage, historically, previously, in the past, we hit/saw/learned/tried/found/had, bitten, bit us, burned,
    has/have happened/caused/broken, observed, upstream bug/issue,
    known/prior/past/recurring failure/regression/incident, we reverted, once broke/caused,
    already broke/caused/happened, cost us, took hours, this is how, that is how, 曾经, 事故, 過去に, 不具合

- name: a warning
  type: discovery
  weight: 0.7
  phrases: >-
    note that, be aware/careful, keep in mind, ⚠, warning, ojo, cuidado, advertencia, ^ nota, внимание,
    ^ note/warning/caution/important/nb/careful/attention/critical/danger :, ^ warning/caution/danger $, 注意, 警告,
    주의

- name: deliberate oddness
  type: discovery
  weight: 0.6
  phrases: >-
    intentional, intentionally, deliberate, deliberately, on purpose, by design, load-bearing, harmless, benign,
    is/are expected/normal, safe to ignore, can be ignored, order matter, 故意, 有意, 意図的

- name: a platform
  type: discovery
  weight: 0.3
  phrases: >-
    on/under windows/macos/linux/ios/android/ci/wsl/arm64, in ci/production/docker, safari, firefox, apple silicon,
    sandbox, cache, chrome, android, ios, windows, macos

- name: harmful behaviour
  type: discovery
  weight: 1.3
  phrases: >-
    it/this/which/they/—/:/;/<name>/<command>/<path>/<flag>/<git>/and/so /also/then/only/still/just/always break/strip/ignore/swallow/overwrite/truncate/drop/reset/mutate/leak/deadlock/crash/hang/clobber/wipe/discard/mangle/corrupt/lose/shadow/mask/kill/freeze/stall/defeat/invalidate/evict/misreport/cause/fail/throw/panic/choke/cost,
    slip through, fall through, get stuck, go stale,
    ^/—/;/:/and/but that /also/would/will break/fail/crash/hang/cause/overwrite/corrupt/leak/deadlock,
    会 删除/覆盖/清空/忽略/阻塞/破坏

- name: a reason given
  type: discovery
  weight: 0.6
  phrases: >-
    —/; it/they/this/that/otherwise/the/doing, doing so, to avoid/prevent, or it/they/you, so /you must/need/have,
    so never/always/do/don't/use/run/pass/keep/set/call

- name: timing and state
  type: discovery
  weight: 0.5
  phrases: >-
    thread, main/ui thread, event loop, lock, concurrent, concurrently, timing, lazily, lazy-loaded, cached,
    at import time, global state, hydration, timezone, dst, encoding, crlf, line ending, symlink, case-insensitive,
    case-sensitive, separator, rounding, precision, rate limit, hot reload, restart, in reverse, circular

- name: a lesson
  type: discovery
  weight: 0.6
  phrases: >-
    lesson, learning, insight, anti-pattern, antipattern, mistake, limitation, aprendizajes, 反模式, 误区, 学び

- name: a bug
  type: discovery
  weight: 0.4
  phrases: >-
    bug, regression, defect, was, were, break, broken, failure, drift, slow, outdated, orphan, 缺陷, バグ

- name: not one thing but another
  type: discovery
  weight: 0.5
  phrases: >-
    not <name>/<path>/<command>/<flag>/<variable>/<number>, but not/only/never/no,
    only mean/check/cover/affect/see/read/match, is/are not enough, instead $, regardless, no matter, whatever,
    differ from, different from/than/thing, the opposite/reverse, wrong, the old/previous, too late/early/soon, forever,
    for ever, nothing

- name: behaviour of a named thing
  type: discovery
  weight: 0.8
  phrases: >-
    <name>/<command>/<flag>/<path>/<variable>/<git> does/do/will/is/are not/never,
    <name>/<command>/<flag>/<path>/<variable>/<git> doesn't/won't/isn't/cannot/can't/never/still/always,
    return/yield/give/get/become/is/are/stay /an/a empty/blank/null/nil/undefined/zero/stale/nan,
    is/are treated/parsed/interpreted/coerced/counted as, is/are hoisted/baked/inlined/capped/frozen/cached,
    exit /with <number>, auto-upgrade

- name: talk of trouble
  type: discovery
  weight: 0.5
  phrases: >-
    failure mode, troubleshoot, caveat, unexpected, unexpectedly, non-obvious, subtle, tricky, misleading, confusing,
    actually, look like, though, twice, accidentally, implicitly, not what, is not /just/actually a/an/the, in practice,
    under the hood, silent, no-op, noop, swallow, workaround, work around, symptom, hack, fail to, reject, refuse,
    mutate, not available, important note
