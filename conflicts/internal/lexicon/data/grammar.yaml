# The small words that give a sentence its shape. They match as they are spelled, in any case, and the longest
# phrase wins: "do not forget to" requires, although "do not" forbids. A phrase may be in one list only.
# Spanish, Chinese and Japanese are covered in outline, and a few other languages by their words for "never" and "always".
grammar:
  # Says nothing that could clash.
  filler: >-
    please, do, does, also, just, simply, still, even, ever, really, very, quite, rather, actually, explicitly,
    strictly, absolutely, properly, correctly, carefully, consistently, freely, liberally, generously, regularly, here,
    there, now, again, too, first, instead, already, else, well, up, down, back, together, along, both, either, etc,
    note, nb, important, importantly, remember, reminder, tip, exactly, precisely, fully, entirely, completely,
    perfectly, totally, itself, themselves, yourself, as well, at all, at any point, at any time, for any reason,
    under any circumstances, under any circumstance, no matter what, whatsoever, as usual, from now on, going forward,
    these days, by default, of course, in order, in full, as needed, so far, anymore, any more, yet, as a rule,
    in general, without fail, thanks, fyi, heads up, in place, in practice, por favor, también, aquí, se, ya, 都, 均, 也,
    要, 进行, 来, 了, 地, 一个, する, します, して, こと, です, ます, を, は, が, も, altogether, outright, anyway, whatever the reason,
    for any purpose, in any form, of any kind, sempre, immer, toujours, bitte, всегда, queda, quedan, alone, critical:,
    warning:, caution:
  determiner: >-
    a, an, the, this, these, those, its, their, our, your, my, his, her, some, such, another, any, own, whatever,
    el, la, los, las, un, una, unos, unas, este, esta, estos, estas, tu, tus, su, sus, 该, 这个, 本, この
  # Claims to hold in every case.
  every: >-
    all, every, each, everything, everywhere, anywhere, throughout, across, whole, entire, globally, universally,
    repo-wide, project-wide, workspace-wide, across the board, without exception, no exceptions, with no exceptions,
    in all cases, at all times, every time, each time, todo el, toda la, todos, todas, cada, 所有, 全部, 每个, 统一, 一律, すべて,
    全て, repository-wide, monorepo-wide, codebase-wide
  only: >-
    only, exclusively, solely, sole, one and only, nothing else, and nothing else, nowhere else, and nowhere else,
    nothing but, and no other, solo, sólo, únicamente, exclusivamente, 只, 仅, 只能, 唯一, のみ, だけ, and with nothing else,
    with nothing else, no other way, and no other way, and no other command, and in no other way, and only that,
    and only with that, and only that way, and by no other means, by no other means
  pronoun: >-
    we, you, i, it, they, them, us, me, we're, you're, we've, you've, you'll, let's, everyone, everybody, anyone, ones,
    agents, an agent, the agent, ai agents, coding agents, the assistant, contributors, developers, anything, something
  copula: >-
    is, are, be, being, been, it's, they're, that's, there's, remain, remains, stay, stays, equals, =, defaults to, es,
    son, está, están, ser, 是, 为, has been, have been
  of: of, de, del, 的, の

  comma: ，, 、
  and: and, &, plus, as well as, y, 和, 与, 及, 以及, 并, 并且, と
  or: or, nor, /, and/or, ni, o, 或, 或者, または, や, ||
  break: >-
    ;, ., !, ?, but, so, then, however, whereas, therefore, hence, thus, pero, sino, 。, ；, ！, 但, 但是, 而是,
    for that reason, for this reason, as a result, as such, that is why, which is why, which means, which means that,
    that said, consequently, accordingly
  colon: ":, ：, →, ->, =>"
  dash: —, –, -, --
  open: (, （
  close: ), ）

  # Prepositions: by what means, in what form, where, what for, and where to.
  with: with, using, via, by, through, by means of, by way of, con, mediante, usando, 通过
  as: as, como
  in: >-
    in, on, at, inside, within, into, onto, under, from, against, behind, between, among, near, below, above, about,
    upon, beneath, out of, off, inside of, on top of, en, desde, dentro de, 在, 中, 里
  for: for, per, regarding, when it comes to, para, por, 对于, 用于
  to: to, towards, al
  # Opens a phrase that says at what point in the work, which is no real condition.
  around: >-
    before, after, prior to, ahead of, once you, as soon as, whenever, antes de, después de, tras
  that: that, why, whether, how, what, who, whose, which are, que
  if: >-
    if, when, where, wherever, while, during, in case, in case of, as long as, so long as, provided, provided that,
    assuming, until, depending on, in the event, si, cuando, durante, 如果, 若, 当, 場合
  unless: >-
    unless, except, except for, except in, except when, excepting, other than, apart from, aside from, besides, save for,
    excluding, outside, outside of, with the exception of, but not, but only, salvo, excepto, a menos que, 除非, 除了, 除外, 以外
  without: without, with no, sans, free of, sin
  instead of: >-
    instead of, rather than, in place of, as opposed to, in preference to, in lieu of, and not, en lugar de, en vez de,
    而不是, 而非, 代替
  # "Instead of" after "prefer", and a plain preposition elsewhere.
  over: over
  such as: such as, like, e.g, e.g., eg, for example, for instance, including, i.e, i.e., namely, por ejemplo, 例如, 比如, 如
  # The rest of the clause explains, and is not read.
  because: >-
    because, since, so that, so as to, as it, as they, as this, as that, as we, as these, which, otherwise, or else, due to,
    in order to, to avoid, to prevent, to ensure, to keep, given that, thanks to, even if, even when, even though,
    even for, even in, although, though, regardless, no matter, porque, ya que, para que, para evitar, 因为, 以免, 否则, ため

  never: >-
    never, do not, don't, dont, don'ts, donts, do nots, must not, mustn't, must never, should not, shouldn't,
    shall not, may not, cannot, can't, can not, are not to, is not to, at no point, under no circumstances, in no case,
    on no account, refrain from, stop, nobody, no one, nothing, neither, what not to, not to, no longer use, we ban,
    forbid, prohibit, disallow, nunca, jamás, no debes, no debe, no deben, no se debe, no se deben, no se puede, 不要,
    不得, 不能, 不可, 不可以, 不准, 不许, 不应, 不应该, 别, 勿, 请勿, 切勿, 绝不, 永远不要, niemals, nie, jamais, não, никогда, никогда не, нельзя,
    nobody should, nobody may, no one should, no one may, mai
  # Denies a fact as often as it forbids, and marks the rejected half of "X, not Y".
  not: not, doesn't, does not, isn't, aren't, won't, 不, nicht, не
  "no": no, none, ningún, ninguna, kein, keine, keinen, no other
  avoid: >-
    avoid, avoids, avoiding, steer clear of, stay away from, shy away from, try not to, prefer not to, resist, evita,
    evitar, evite, 避免, 尽量不要, 尽量避免
  # Forbids from anywhere in the clause.
  banned: >-
    banned, forbidden, prohibited, disallowed, outlawed, barred, not allowed, not permitted, not accepted,
    not acceptable, isn't allowed, aren't allowed, isn't permitted, aren't permitted, unacceptable, not tolerated,
    not welcome, not ok, not okay, not an option, off limits, off the table, out of the question, out of bounds,
    a no-go, a no-no, verboten, discouraged, frowned upon, avoided, a bad idea, is rejected, are rejected,
    will be rejected, gets rejected, get rejected, have no place, has no place, rule against, policy against,
    anti-pattern, anti-patterns, antipattern, antipatterns, prohibitions, ❌, 🚫, ⛔, ✗, ✘, 👎, 🛑, prohibido, prohibida,
    prohibidos, prohibidas, no se permite, no se permiten, no está permitido, 禁止, 严禁, 不允许, 禁用, しない, しません, せず, ないで,
    ないこと, てはいけない, てはいけません, てはならない, 不可です, 避ける, 避けて, 厳禁, interdit, interdits, proibido, vietato, запрещено, ruled out,
    blacklisted, blocklisted, denylisted, not to be used, will not be merged, won't be merged, will not be accepted,
    won't be accepted, unwelcome, not wanted, してはいけない, してはいけません, してはならない, してはなりません, しないで, 使わない, 使いません, 금지, 마세요, 마십시오,
    against policy, against the rules, against our policy, a hard no, a firm no, unsupported, 含めない, 書かない, 入れない, 置かない,
    行わない, 作らない, 残さない
  # Forbids editing.
  frozen: read-only, untouched, hands off, as is, as-is, unchanged, frozen
  # Forbids doing what follows without consent.
  ask first: >-
    ask before, ask first, ask first before, ask me before, ask the user before, ask permission before,
    ask for permission before, ask for approval before, ask for confirmation before, check with me before,
    check with the user before, confirm before, confirm with the user before, get approval before, get permission before,
    get confirmation before, wait for approval before, wait for confirmation before, seek approval before
  must: >-
    must, always, shall, should, ought to, have to, has to, need to, needs to, are to, is to, be sure to, make sure,
    make sure to, make sure that, ensure, ensure that, remember to, don't forget to, do not forget to, never forget to,
    don't forget, do not forget, never fail to, is expected to, are expected to, is required to, are required to, do's,
    ✅, ✔, ✓, 👍, siempre, debe, debes, deben, hay que, 请, 必须, 务必, 应, 应该, 应当, 始终, 总是, 一定要, 需要, 必ず, 常に, ください, 下さい
  required: >-
    required, mandatory, compulsory, obligatory, enforced, expected, needed, necessary, essential, non-negotiable,
    a must, yes, the norm, the rule, obligatorio, obligatoria, obligatorios, 必須, not optional, isn't optional,
    aren't optional, never optional, not negotiable
  prefer: >-
    prefer, prefers, preferred, preferably, favor, favour, recommended, encouraged, default to, opt for, lean on,
    prefiere, preferir, 优先, 推荐, 建议, 推奨
  may: >-
    may, can, feel free to, are free to, is free to, are welcome to, go ahead and, don't hesitate to, do not hesitate to,
    don't be afraid to, do not be afraid to, puedes, puede, pueden, 可以
  allowed: >-
    allowed, permitted, acceptable, fine, ok, okay, welcome, tolerated, fair game, is safe, are safe, it's safe,
    not forbidden, not banned, not prohibited, permitido, se permite, 允许, てもよい, is enough, is sufficient, suffices
  optional: >-
    optional, not required, not needed, not necessary, not mandatory, isn't required, aren't required, isn't needed,
    aren't needed, isn't necessary, is unnecessary, are unnecessary, no need to, no need for, need not, needn't,
    don't need, do not need, don't need to, do not need to, doesn't need, does not need, don't have to, do not have to,
    doesn't have to, does not have to, don't require, do not require, doesn't require, does not require, don't bother,
    do not bother, don't bother with, don't worry about, opcional, no es necesario, 无需, 不需要, 不必, 可选, 不要です
  # Leaves room for the opposite.
  hedge: >-
    consider, try to, ideally, usually, generally, typically, normally, mostly, mainly, primarily, often, sometimes,
    occasionally, rarely, sparingly, probably, perhaps, optionally, alternatively, where possible, when possible,
    if possible, whenever possible, wherever possible, where practical, when practical, where appropriate,
    when appropriate, as appropriate, if needed, if necessary, when needed, when necessary, where needed, where necessary,
    as a last resort, fall back to, fallback, temporarily, most, 尽量, なるべく, できるだけ

  # The clause is about the past, the future, or an example of what is wrong, and gives no rule.
  bygone: >-
    used to use, used to be, used to have, used to run, used to live, we used to, we used, until last, until recently,
    back then, it used to, this used to, previously, formerly, originally, historically, in the past, at one point,
    back when, no longer, was, were, wasn't, weren't, had, ran, did, didn't, we migrated, migrated from,
    migrated away from, moved from, moved off, moved away from, switched from, upgraded from, migrating from,
    migrating to, moving to, replaced by, replaced with, superseded, phased out, we tried, we dropped, we evaluated,
    we considered, might, could, would, will move, will switch, will migrate, will upgrade, will be replaced,
    may switch, may move, may migrate, may adopt, plan to, plans to, planning to, is planned, intend to, hope to,
    in the future, in future, someday, eventually, next year, next quarter, last year, years ago, undecided, rejected,
    look like, looks like, anteriormente, antes usábamos, 以前, 之前使用, 曾经, 曾, かつて, until version, before version,
    prior to version, once used, once ran, at the time, in the early days, early on, years back, months ago,
    has been replaced, has been retired, have been retired, voted down, the upgrade from, the migration from,
    the move from, the switch from, we are trying, thinking about, thinking of, under discussion, under consideration,
    era, once upon a time, back in, in those days, are considering, is considering, we're considering, are evaluating,
    we're evaluating, we once, earlier version, an older version, the old version, previous version, the first version,
    the original version, earlier releases, went, ended with, ended in, has ended, proposal to, proposal for
  # The writer knows of another rule, and departs from it.
  override: >-
    unlike, contrary to, in contrast to, as an exception, an exception to, is an exception, are an exception,
    the exception, one exception, only exception, sole exception, exception to, exception here, exempt, exempted,
    exemption, exemptions, overrides the, override the, overriding the, override of, overrides of, overrides for,
    overrides to, local overrides, overridden, this overrides, which overrides, supersedes, supersede,
    takes precedence, take precedence, taking precedence, takes priority, trumps, wins over, does not apply,
    do not apply, doesn't apply, don't apply, does not hold, doesn't hold, does not extend to, here instead,
    not applicable, no longer applies, is waived, are waived, waived, is lifted, is relaxed, are relaxed, relaxed,
    relaxes, is suspended, deviate, deviates, deviation, deviations, deviating, depart from, departs from,
    departure from, departures from, diverge, diverges, differs from, differ from, different from, differences from,
    differently from, opt out of, opts out of, opted out of, despite, notwithstanding, in spite of, carve-out,
    excluded from this, not covered by this, not subject to, not bound by, special case, stricter than, looser than,
    the usual, elsewhere, everywhere else, the other packages, its own rules, their own rules, its own conventions,
    their own conventions, its own guide, grandfathered, for historical reasons, for legacy reasons, is not in force,
    is not enforced here, is loosened, is switched off, the rest of, regardless of what, no matter what the,
    odd one out, all others, rule above, rules above, forget the, than the rest, only here, here only, the one place,
    the only place, the one folder, contradicts, contradict, at odds with, goes against, breaks with, house style,
    by the following, in place of the, what we do, other packages use, a diferencia de, a diferencia del,
    como excepción, no aplica, no se aplica, 不同于, 与根目录不同, 例外, 覆盖根, 不适用, とは異なり, と異なり, ただし, does not reach,
    does not bind, does not cover this, stops at this, stops here, a special rule, 规定不同, 约定不同, 规则不同, 与上级不同, 与其他目录不同,
    特例, とは違い, 適用しない, 適用されません, im gegensatz, abweichend, contrairement, ao contrário, в отличие, trump, prevails over,
    prevail over, win over, outranks, outrank, beats the, comes before the, make an exception, makes an exception,
    an exception for, an exception is, set aside here, is set aside, are set aside, isn't bound by, aren't bound by,
    isn't subject to, is not inherited, are not inherited, isn't inherited, does not inherit the, doesn't inherit the,
    diverging, departing from, take priority, taking priority, differs here, exceptions to the, exceptions to this,
    anula, sustituye a la, package differs, folder differs, directory differs, module differs, one differs
  # Speaks of precedence in general, which excuses nothing.
  blanket: >-
    nearest, closest, most specific, more specific, deeper, deepest, in case of conflict, on conflict, if they conflict,
    when they conflict, where they conflict, when rules conflict, if rules conflict, they disagree, they differ,
    any conflict, everything else

# How a word limits the number next to it. A word may also be in a list above.
bounds:
  at most: >-
    at most, at or below, at or under, max, maximum, no more than, not more than, no longer than, no larger than, no bigger than, no greater than,
    no higher than, no deeper than, as large as, no wider than, no later than, up to, within, cap, capped, caps, ceiling, upper limit, tops, <=, ≤, máximo, máxima,
    como máximo, hasta, 最多, 最大, 不超过, 不得超过, 不能超过, 上限
  below: under, below, less than, fewer than, shorter than, smaller than, lower than, older than, <, menos de, 小于, 少于
  at least: >-
    at least, at or above, min, minimum, no less than, no fewer than, not less than, floor, >=, ≥, mínimo, mínima, al menos, 至少, 最少, 最低, 不低于
  above: >-
    over, above, more than, greater than, longer than, larger than, bigger than, higher than, newer than, exceed,
    exceeds, exceeding, beyond, past, >, más de, 超过, 大于, wider than, deeper than
  or more: >-
    or more, or newer, or later, or higher, or above, or greater, or better, or longer, and up, and above, and later,
    and newer, onwards, +, o superior, o más, 以上, 以降, and anything later, and anything newer, and everything after,
    or anything later, or anything newer, or up, and higher, and beyond, upwards
  or less: or less, or fewer, or lower, or below, or older, or earlier, or under, or shorter, and below, and earlier, o menos, 以下, 以内
  through: to, through, thru, -, –
  # The number is an estimate, an aim or a fact of the moment, and not a rule.
  roughly: >-
    about, around, roughly, approximately, approx, nearly, almost, ~, currently, today, at the moment, right now, aim,
    aim for, aim to, aiming for, goal, stretch, takes, took, average, 约, 大约

# These point at what the file itself is about.
here: here, this

# Past forms that do not end in -ed.
past: built, written, wrote, made, kept, taken, given, chosen, chose, sent, thrown, caught, hidden, shown, drawn, held, done

numbers:
  0: zero
  1: one, a single, once, uno
  2: two, twice, dos, 两, 二
  3: three, thrice, tres, 三
  4: four, cuatro, 四
  5: five, cinco
  6: six
  7: seven
  8: eight
  9: nine
  10: ten
  12: twelve
  15: fifteen
  20: twenty
  30: thirty
  40: forty
  50: fifty
  60: sixty
  70: seventy
  80: eighty
  90: ninety
  100: one hundred, a hundred
