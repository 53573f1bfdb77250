# Cues that suggest no type beforehand. Training gives them what weight they have. See README.md.

- {name: a paragraph, phrases: ¶paragraph}
- {name: a list item, phrases: ¶item}
- {name: a table, phrases: ¶row}
- {name: a block of code, phrases: ¶code}
- {name: a prohibition, phrases: "never, do/must not, don't, ^ no, ❌, 禁止, 不要, 不得, 严禁, ないこと, nunca"}
- {name: an obligation, phrases: "must, always, should, ensure, make sure, mandatory, required, 必须, 务必, 必ず, 必須, siempre, debe"}
- {name: a condition, phrases: "^ if/when/whenever/once, 如果, 若, 場合, ^ si/cuando"}
- {name: an order of steps, phrases: "before, after, first, then, until, 先, 前に, antes, después"}
- {name: a workflow, phrases: "workflow, process, procedure, step, checklist, loop, phase, 流程, 步骤, 手順, フロー, flujo"}
- {name: principles, phrases: "principle, philosophy, rule, guideline, policy, constraint, guardrail, 原则, 规则, 原則, ルール, reglas/principios"}
- {name: testing, phrases: "test, e2e, pytest, vitest, jest, playwright, coverage, 测试, テスト, 테스트, pruebas/testes"}
- {name: checking, phrases: "verify, check, confirm, validate, validation, 检查, チェック, verifica/verificar"}
- {name: version control, phrases: "git, commit, push, merge, worktree, github, 提交, コミット"}
- {name: errors, phrases: "error, issue, problem, wrong, missing, invalid, 错误, 问题, エラー, 問題"}
- {name: notes, phrases: "note, tip, important, critical, 备注, 重要, メモ, notas"}
- {name: tools, phrases: "tool, cli, 工具, ツール, herramientas"}
- {name: review, phrases: "review, feedback, audit, 审查, レビュー, revisión"}
- {name: a limit, phrases: "only, exactly, alone, just, 只, 仅, のみ, solo"}
- {name: a number, phrases: "<number>"}
- {name: a guidance file, phrases: "<guide-file>"}
- {name: a link, phrases: "<url>"}
- {name: a question, phrases: "?, ？"}
- {name: a longer thought, phrases: ";, —, ；"}
- {name: a label, phrases: ":, ："}
- {name: a pronoun, phrases: "it, they, them, this, that, what, something, anything"}
- {name: an article, phrases: "the, a, an"}
- {name: a statement of fact, phrases: "is, are, has, have"}
- {name: a short text, phrases: ¶short}
- {name: a text of a line or two, phrases: ¶medium}
- {name: a long text, phrases: ¶long}
- {name: a very long text, phrases: ¶huge}
- name: the title of a guidance file
  phrases: >-
    agent/assistant/claude/copilot/repository/project rule/instruction/guideline/guide/guidance/handbook, ^ agents $,
    guidance/instruction/guideline/guide for /ai/coding agent, provide guidance
