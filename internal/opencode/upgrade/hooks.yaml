# Each hook of a v1 plugin, and what takes its place inside a v2 plugin's setup(ctx).
# An empty value is a hook that has no direct replacement.
tool.execute.before: ctx.tool.hook("execute.before", …)
tool.execute.after: ctx.tool.hook("execute.after", …)
tool.definition: ctx.tool.transform(…)
tool: ctx.tool.transform(…)
event: ctx.event.subscribe(…)
config: ctx.agent.transform(…), and the transforms of command, mcp and provider
auth: ctx.integration.transform(…)
provider: ctx.provider.transform(…)
dispose: a function that setup returns
chat.message: ctx.session.hook("prompt", …)
chat.params: ctx.session.hook("context", …)
chat.headers: ctx.session.hook("model.request", …)
permission.ask: ctx.permission.hook("evaluate", …)
shell.env: ctx.shell.hook("create.before", …)
command.execute.before: ""
experimental.chat.system.transform: ctx.session.hook("context", …)
experimental.chat.messages.transform: ctx.session.hook("context", …)
experimental.session.compacting: ctx.session.hook("compaction", …)
experimental.compaction.autocontinue: ""
experimental.provider.small_model: ""
experimental.text.complete: ""
