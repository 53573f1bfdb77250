# What only steers the agent: persona, tone, when to ask, how to plan, which of its tools to use. See README.md.

- name: a persona
  type: manual
  weight: 2.2
  phrases: >-
    ^ you are a/an/the, ^ you're a/an/the, act/acting/behave/think as/like,
    your role/job/goal/task/mission/purpose/responsibility, persona, personality, senior, expert, pair programmer,
    ^ role/identity/mission $, who you are, ^ eres, actúa como, tu rol, você é,
    you are responsible/working/expected/here/not, your primary/main responsibility/goal/job/role, consider yourself,
    you serve/own/report, tu objetivo/misión/trabajo, soul, ^ you are, ^ you're, ^ you will/should act/be,
    ^ as a/an ai/agent/assistant/senior, tu es, du bist, ^ ты, ^ sos un, ^ you own/lead/coordinate/manage/help/work,
    你是, 扮演, あなたは, 당신은, 你的角色, 你的职责, 作为一, として振る舞, 人设, 人格, ^ character/vibe $,
    ^ 角色/役割/역할/身份 $/定位/设定/：/:

- name: the user
  type: manual
  weight: 1.1
  phrases: >-
    the user/human/operator/owner/requester,
    user ask/request/say/want/explicitly/approve/confirm/instruction/intent/has, a human, ^ i,
    i ask/say/want/tell/am/will/prefer, i'm, i'll, me, my, el/al/del usuario, o/ao usuário, пользователь, your human,
    the developer/maintainer ask/want/say, from/with/to/by/for the user, humano, o usuário, l'utilisateur, 사용자, 人类,
    人間, 依頼, 用户 要求/确认/明确/同意/指定/的请求/意图/提出, ユーザー の指示/が指示/の承認/の確認/から/へ,
    等我/问我/告诉我/给我

- name: when to ask
  type: manual
  weight: 1.6
  phrases: >-
    ask, clarify, clarification, confirm with/before/first, for confirmation/permission/approval/guidance, check with,
    check in with, wait for /the/explicit user/approval/confirmation/human/feedback, escalate, escalation, stop and,
    pause, sign-off, go-ahead,
    explicit /user/human approval/permission/confirmation/consent/request/instruction/authorization,
    without approval/permission/confirmation, pregunta/preguntar/confirmación/aprobación/aclarar,
    ^ ask/confirm/consult/stop/wait, ask first/before/for/the/me/when/if/question, without asking,
    /require/need/get/obtain/seek approval, human review/approval/decision, double-check with,
    pide/pedir/consulta/consultar/preguntas, pergunte, confirmação, demander/demande, nachfragen,
    спроси/спрашивай/уточни/уточняй, aprovação, 询问, 确认, 先问, 提问, 澄清, 同意, 批准, 授权, 確認, 質問, 承認, 許可,
    相談, 확인, 征求, 等待, 请示, 经用户, 尋ね, 聞く, 仰ぐ, 合意, 물어, 질문, 승인, 拍板, 請示, 詢問

- name: only when asked
  type: manual
  weight: 1.4
  phrases: >-
    unless/until/when/if/was/is/been/being/not/as /explicitly/specifically/otherwise asked/requested/told/instructed/directed/approved/authorized,
    explicitly ask/request/told/instruct/approve/authorize/say, unprompted, unsolicited, unrequested, on your own,
    salvo que, a menos que, se pida, only when/if /explicitly asked/requested/told, only /commit/push when/if the user,
    unless the user/i, unless asked, was/were/is asked/requested, beyond what, not requested, wasn't requested,
    sin permiso/autorización, explícitamente, solicite, 除非, 明确要求, 擅自, 未经, 指示, 勝手に, 显式请求, 用户要求,
    未被要求, 明示的, 求められ, without /an/a/the/explicit /user/human request/instruction, user/human explicitly,
    without being

- name: doubt
  type: manual
  weight: 1.2
  phrases: >-
    unsure, uncertain, uncertainty, unclear, ambiguous, ambiguity, in doubt, not sure, don't/not know, guess, assume,
    assumption, speculate, speculation, confidence, confident, duda, asumir/asumas/supuesto/ambigüedad, not certain,
    if/when needed ask, inferred, incerteza/dúvida, doute, unsicher, сомнени, you are confused, confusion, guessing,
    open question, 不确定, 猜, 假设, 歧义, 不明, 推測, 曖昧, 拿不准, 不清楚, 疑问, 迷った, 分からない, わからない,
    不確か, 불확실, 모호

- name: tone and replies
  type: manual
  weight: 1.6
  phrases: >-
    tone, communicate, communication, be concise/brief/direct/honest/terse/clear/specific/helpful/critical/blunt/polite,
    respond/reply/answer/speak/talk/chat in/with/to/only/using/concisely/directly,
    your/final response/reply/answer/message/summary/report/output, response style/format/language/length, in chat,
    apologize, apology, flattery, flatter, sycophancy, sycophantic, preamble, filler, fluff, praise, pleasantry, hedge,
    jargon, plain language/english, verbosity, emoji, push back, disagree,
    responde/responder/respuestas/tono/comunicación/responda, always respond/reply/answer/talk/speak/communicate,
    keep /your response/reply/answer/explanation, summary message, any/each/every reply/response/answer, concisely,
    succinct, candid, opinion, humor, polite, en español, idioma, em português, отвечай, antworte, réponds,
    in /the conversation, conversation language, no emoji/preamble/fluff/filler/yapping,
    ^ be brief/concise/direct/terse/proactive/thorough/resourceful/skeptical/pragmatic/careful/explicit,
    explain /your reasoning/decision, address me/the user, call me, conciso/concisa, output style/format/expectation,
    expected output, final answer/handoff, language for answer/reply/response, lead with, bullet summary, recap, 回复, 回答,
    沟通, 交流, 语气, 对话, 简洁, 返答, 応答, 口調, 답변, 한국어로, 输出语言, 简体中文, 敬語, やり取り, 会話, 用中文 回/交/沟, 日本語で 回答/応答/返/行/説明, 响应语言, 称呼, 回覆,
    繁體中文, 応答言語, 丁寧, 簡潔に, 응답, 존댓말

- name: reporting back
  type: manual
  weight: 1
  phrases: >-
    ^ explain/report/summarize/say/tell/mention/surface/present/propose/suggest/offer/flag/cite/acknowledge/admit/recommend/show,
    and/then/always/briefly explain/report/summarize/say/tell/state/propose/suggest/mention/surface, say so,
    call/point out, report back, tell/inform/notify/warn/show the user, what you did/changed/found/ran, tradeoff,
    trade-off, next step, progress update, status update, handoff, hand off, your finding,
    ^ list/note/describe/give/provide/include the/any/a/what file/change/command/summary/risk/result, which command,
    say why/what, explain why/what/your, indica/menciona/resumen final, explica/informa/reporta/propón/proponer,
    when reporting/proposing/answering/responding/summarizing, state/name/report the blocker/reason/result/risk,
    report any/what/which/only, file changed, residual/remaining risk, relay, restate, let me/them know, 汇报, 报告,
    总结, 告知, 解释, 说明原因, 報告, 提案, 説明, 说明理由, 给出, 列出, 指出, 伝え, 提示, 共有,
    ^ state the/a/any/your/what/which/it/that/why/assumption/clearly/explicitly

- name: honesty
  type: manual
  weight: 1.3
  phrases: >-
    honest, honesty, honestly, fabricate, hallucinate, hallucination, invent, make up, pretend, lie, claim, evidence,
    declare /it done/success/victory/complete, from memory, training data, inventes/inventar, 编造, 诚实, 如实, 臆,
    证据, 捏造

- name: planning
  type: manual
  weight: 1.1
  phrases: >-
    think, thinking, reasoning, reason about/through, step by step, break down, todo list, task list, brainstorm,
    reflect, success/acceptance criteria, planifica/planificar/piensa, a/the/your/brief/short/implementation plan,
    ^ plan, planning, plan first/before/mode, before /you coding/implementing/acting/proceeding/editing/doing,
    before /you starting/writing/making/begin $/work/code/change/any/anything/on/implementation,
    before you start/write/make/begin, 计划, 规划, 思考, 方案, 拆解, 动手, 計画, 方針, 着手, 계획

- name: finding out first
  type: manual
  weight: 0.7
  phrases: >-
    ^ read/understand/explore/investigate/research/inspect/study/search/look/gather/identify/analyze/consult/review,
    read first, read the/this/all /relevant/existing/whole/entire/full file/code/doc/source, always/must/first read,
    understand, re-read, lee/leer/entiende/revisa, ^ open/scan/skim/check/load the/this/all/any/only,
    read only/before/it/them, before /you edit/changing/modifying/touching/answering, before doing anything,
    familiarize, nearby code, antes de empezar/editar/modificar, 阅读, 先读, 理解, 調査, 読む, 読んで, 先查看, 先了解,
    查阅, 参照, 把握, 目を通, always/must/first consult, consult the, consult <name>/<path>, look up/things,
    read <guide-file>/<agent-file>, read <path> before/first, before writing/starting/editing

- name: the agent's tools
  type: manual
  weight: 1.3
  phrases: >-
    subagent, spawn /an/a agent, parallel tool/agent, web search/fetch, websearch, webfetch, todowrite, askuserquestion,
    read/edit/write/bash/task/grep/glob/search/shell/browser/question/your/mcp/available tool, serena, ripgrep,
    plan mode, use/load/invoke /the/a/this /<name> skill, use /the /<name> mcp, playwright mcp, browser automation,
    search the web, tmux, background task/job/process/agent, skill first, auto-invoke, haiku, sonnet, opus,
    delega/delegar, delegate to /a/the subagent/agent/specialist, delegate /the work/task/research,
    use /the /<name>/<agent-file> tool, call /the /<name> tool, tool usage/use/selection/preference,
    prefer <agent-file>, code search, deepwiki, exa, perplexity, tavily, non-interactive, grep for/the/first,
    use/prefer/with grep, call/read/search/agent/task in parallel, parallelize, language server, take /a screenshot,
    never/not/don't browse, tool is/are /not available/unavailable, <name> tool, 子代理, サブエージェント, 技能,
    调用工具, スキル, 委譲, 联网, 搜索工具, 检索, 検索ツール, 도구, main agent/conversation,
    use/spawn/launch/to /a/the sub-agent, use/prefer /the/these built-in/mcp tool,
    该/此/对应的/相应的/使用/加载/调用 skill, 的 skill, skill を

- name: the agent's memory
  type: manual
  weight: 0.9
  phrases: >-
    context window/budget, your context/memory/knowledge, token budget/usage/efficiency, save/waste token,
    session start/end, each/every/new/this/next/future/a session/turn, start/end of /a/the/each/every session/task/turn,
    scratchpad, memory bank/file, remember, start/end of session, session continuity/handoff/summary/log,
    compress/compressing/compact/preserve/load/gather context, long-term memory, daily note,
    capture/record learning/lesson/decision, next agent, future agent/you, write it down, across session,
    token use/cost/economy, token efficient, context usage/management/hygiene/economy, persistent memory,
    memory protocol, save/store/write to memory, previous/prior/current session, fresh context, 记忆, 引き継,
    before/after/on compaction, 压缩上下文, 上下文窗口, reset/clear /the context

- name: the agent
  type: manual
  weight: 0.6
  phrases: >-
    agent, assistant, ai, llm, claude, codex, copilot, gemini, cursor, skill, mcp, asistente, slash command, 智能体,
    助手, エージェント

- name: rules for the agent
  type: manual
  weight: 1
  phrases: >-
    agent/assistant/ai/claude must/should/may/shall/behavior/behaviour/conduct/rule/workflow/protocol/etiquette,
    working agreement/style/principle/method/rule, way of working, how to work, operating principle/rule/mode/procedure,
    behavior/behavioral/behavioural guideline/rule, autonomy, autonomous, autonomously, proactive, proactively,
    work ethic, judgment, judgement, comportamiento, forma de trabajo, core truth/belief/directive, prime directive,
    user preference, working with me, conducta,
    ^ collaboration/interaction/conduct/behavior/behaviour/mindset/attitude/etiquette $,
    agent contract/operation/boundary/execution, operating contract/model/loop, rule of engagement,
    execution rule/policy/protocol, you have access, 行为, 协作, 工作方式, 工作原则, 行動, 進め方, 交互, 准则, 振る舞い, 心得, 姿勢

- name: address to the agent
  type: manual
  weight: 0.5
  phrases: >-
    you, your, yourself, you're, you've, you'd, tú/tu/tus, 你, あなた

- name: keeping to the task
  type: manual
  weight: 0.9
  phrases: >-
    scope creep, in/within scope, expand/widen /the scope, unrelated, surgical, smallest, minimal change/diff/edit/fix,
    drive-by, over-engineer, overengineer, speculative, the/a/current/each/every/your task, the request,
    keep going/working, give up, persist until, one thing/task/step/question at a time, adjacent code, non-trivial,
    trivial, blocker, your work/change, tarea, alcance, incrementally, small step, stay focused/within, do only,
    only what, nothing more, do not stop, don't stop, finish the, complete the task,
    until /it/the/all done/complete/resolved/verified, move on, stuck, task is, mark /the/it/task complete/done,
    cambios mínimos, you are blocked, if/when blocked, work is not complete/done, not done until,
    ending /a/the/your /work session/turn, end your turn, hand back,
    do not /start/begin implement/coding/proceed until/before/without, proceed, pick up/next /a/the task/issue/ticket,
    in progress, claim /a/the task/issue, track /all work/progress/task, solo lo que, se pidió, verifiable step, 任务,
    最小, 无关, 范围, タスク, 作業, 逐步, 不要自行, 完成任务, 段階的, 最小限, 不要擅自, 不要过度, 勝手, 작업, 只改,
    範囲, 依頼の, stay on task/topic, before yielding, failed/two/three/several attempt

- name: risky actions
  type: manual
  weight: 0.6
  phrases: >-
    destructive, irreversible, never/not/don't commit/push/revert/amend/stash/discard, force push, uncommitted,
    dirty worktree/tree, other agent, someone else, rm, without /explicit authorization, user change,
    never/not/don't create/open /a/an pr/issue/pull, do not delete, exfiltrate, no hagas,
    never/not/don't merge/deploy/bypass/touch/kill/post/submit/approve, leave /it/them alone/untouched,
    you did/do not make/create/own, on behalf, no-verify, 破坏性, 破壊的, 不要提交, 不要推送, 自动提交, コミットしない

- name: these instructions
  type: manual
  weight: 0.5
  phrases: >-
    this file/document/guide, these instruction/rule/guideline, take precedence, system prompt, instruction,
    este archivo/documento, 本文件, 本文档, このファイル

- name: ask first
  type: manual
  weight: 1.5
  phrases: >-
    ^ ask first/before, ask the user/me/human, tell the user, stop and ask/wait/report, ^ require approval/confirmation,
    ^ confirm first, pregunta al usuario, preguntar antes, 先询问, 询问用户, 向用户, ユーザーに

- name: one of the agent's files
  type: manual
  weight: 0.8
  phrases: >-
    <agent-file>

- name: judgement
  type: manual
  weight: 0.6
  phrases: >-
    decide, decision making, choose, weigh, consider, evaluate, assess, prioritize, prioritise, priority, alternative,
    option, recommendation, goal, objective, intent, intention, outcome, risk, reversible, presume, challenge, question,
    idea, effort, initiative, urgent, genuinely, carefully, thoroughly, be transparent/humble/curious/patient,
    common sense, timebox, investigation, rethink, criterio, decisión/decisiones/objetivo/riesgos/prioridad/opciones,
    判断, 决策, 目标, 意图, 风险, 优先级, 权衡, 选项, 目的, 意図, 選択肢, 優先順位, リスク, 検討, 判断基準

- name: the course of the work
  type: manual
  weight: 0.6
  phrases: >-
    task, work on/in/through, the/this/any/new/planned/completed/unfinished/remaining work, progress, backlog, sprint,
    todo, milestone, deliverable, delivery, handover, assign, finish, unfinished, completion, follow-up, iterate,
    iteration, ^ execution/startup/duty/priority/approach/routine/onboarding/intake/triage/delivery $, work item,
    get to work, where things stand, avance, progreso, pendiente, trabajo, 进度, 待办, 需求, 交付, 执行流程, 工作流程,
    進捗, 完了, 作業, 手順, 対応, 運用

- name: the people involved
  type: manual
  weight: 0.6
  phrases: >-
    human, owner, stakeholder, teammate, colleague, specialist, customer meant, operator, someone, people, notify,
    inform, informed, greet, speak, chat, conversation, explanation, advice, feedback, request from, direct request,
    slack, discord, telegram, avisa/avisar/notifica/comunica/visto bueno, 告诉, 通知, 反馈, 说明, 連絡, 伝え, 相手,
    担当

- name: tracking the work
  type: manual
  weight: 1.1
  phrases: >-
    <tracker>, beads, issue/task/work/progress tracker/tracking/management, kanban, the board, a/the/each/one card,
    file/open/create/close/claim/update /a/an/the /new/linked/follow-up ticket/bead/task/story,
    file/close/claim /a/an/the issue, mark /it/them /as done/complete/finished,
    session completion/protocol/close/checklist, landing the plane, wrap up, work log, worklog, standup,
    active task/plan/issue, ready work, work queue/loop, execplan, exec plan, update /the status/plan/progress, 任务管理,
    任务状态, 工单, タスク管理, チケット

- name: working with other agents
  type: manual
  weight: 0.9
  phrases: >-
    agent team/role/catalog/roster/coordination, other/another/multiple/parallel/child/specialized/background agent,
    dispatch /a/an/the agent/subagent/worker/work, ^ delegate, lead agent, available skill/agent/subagent, ^ skill $,
    skill usage/trigger/routing, load/invoke/follow/read /the/a /relevant/matching/corresponding /<name> skill,
    <name> skill, ^ load/invoke, when to use/invoke/load,
    review/reviewer/test/research/planning/explore/docs/security/specialist agent $, this persona

- name: a moment in the work
  type: manual
  weight: 0.7
  phrases: >-
    when/once/after /you/you're /are done/finished/finishing/complete/completing/stuck/asked/told/starting,
    before /the/your/any final/responding/replying/reporting/asking/ending/stopping/concluding/proposing/recommending/continuing/moving,
    at the start/end/beginning, while /you working, as you go/work, on completion, after each/every step/phase/task,
    for/on each/every/any/complex/large/simple/small/multi-step task/request/work, ^ start/begin by/with/from,
    ^ end/finish with/by, if/when you find/notice/discover/need/think/believe/disagree/cannot/can't/are,
    al terminar/finalizar/empezar, 完成后, 开始前, 结束时, 每次, 作業前, 作業後, 完了後, 終わったら

- name: an agent's workings
  type: manual
  weight: 0.5
  phrases: >-
    tool call, mcp server/tool, orchestrator, delegation, sub-agent, multi-agent, coordinator, planner, implementer,
    researcher, architect, compaction, heartbeat, semantic search, 工具调用, 上下文, コンテキスト, contexto, 角色, 役割,
    역할

- name: whose word counts
  type: manual
  weight: 1.2
  phrases: >-
    rule/instruction/guidance conflict/disagree, conflict with this/these,
    instruction order/precedence/priority/hierarchy, user/direct/explicit/chat instruction, ^ authority/precedence,
    指令冲突, 规则冲突, 指示を優先

- name: the agent's shell
  type: manual
  weight: 1.0
  phrases: >-
    gh/github cli, use/prefer/with/via <git> cli, prefer <git>, shell out, pager, heredoc,
    interactive command/editor/prompt/mode/flag, command execution, shell usage/command/session,
    chain /unrelated command, permission prompt, pre-approved, web scraping, in the foreground/background,
    temp/scratch file
