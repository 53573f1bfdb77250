# What a heading means for the memories below it. heading.go knows these four by their order.
# Phrases are written as cues/README.md describes.

# Such an outer heading is repeated in the content and the title of each memory below it.
- name: negation
  phrases: >-
    never, don't, don'ts, do/must/should/shall/may not, not to do, not allowed/permitted/supported/recommended,
    mustn't, shouldn't, cannot, ^ no, avoid, forbidden, prohibited, prohibition, banned, disallowed, discouraged,
    anti-pattern, antipattern, ^ bad/wrong/incorrect, mistake, deprecated, obsolete, off limits, out of scope,
    non-goal, red flag/line, ask first, ❌, 🚫, ⛔, 禁止, 不要, 不得, 严禁, 避免, 切勿, 请勿, 反模式, してはいけない,
    しないこと, やらないこと, 避ける, 非推奨, 금지, nunca, evitar, prohibido, jamais, niemals, никогда, запрещено

# Such an outer heading is repeated in the content.
- name: condition
  phrases: >-
    if, when, whenever, unless, until, before, after, while, during, only, except, exception, in case, always,
    optional, legacy, experimental, windows, macos, linux, wsl, ios, android, 如果, 仅, 之前, 之后, 时 $, 前 $, 后 $,
    場合, とき, のみ, 時 $, 前に, cuando, ^ si, antes, después, solo, siempre

# A title needs the outer heading, or the text, beside one of these.
- name: vague
  phrases: >-
    ^ /general/other/additional/important/key/core/basic/common/critical/main/misc/quick/extra/final/hard/golden
    note/overview/rule/guideline/guidance/instruction/summary/detail/example/usage/tip/info/information/point/reference/principle/reminder/requirement/consideration/context $,
    ^ general/other/important/critical/misc/miscellaneous/introduction/intro/about/background/purpose/description/scope $,
    ^ do/don't/don'ts/dos/never/always/avoid/must/should/good/bad/correct/wrong/incorrect/why/how/what/warning/caution $,
    ^ steps/basics/remember/goal/problem/solution/fix/cause/symptom/rationale/checklist/output/input/option/status $,
    ^ do/must not $, ^ best practice $, ^ how it works $, ^ when to use $, ^ see also $, ^ tl;dr $, ^ ask first $,
    ^ 注意/注意事项/注意事項/概述/概要/说明/规则/其他/その他/备注/備考/示例/例/ルール $,
    ^ notas/resumen/reglas/ejemplo/otros/importante $

# A title leaves these out.
- name: file name
  phrases: >-
    ^ agents/claude/gemini/copilot/readme/cursorrules $,
    ^ /ai/coding agent/assistant/copilot/claude/repository/repo/project guide/guideline/guidance/instruction/note/rule $,
    ^ /ai agent/assistant development/working guide/guideline $, ^ project knowledge base $,
    ^ guide/guideline/guidance/instruction/note/rule for /ai/coding agent/assistant $
