package native

import "github.com/lore/lore/internal/base/jsonc"

func commandV1() shape {
	return object(fields{
		"template": text(), "description": text(), "agent": text(), "model": modelV1(), "variant": literal(text()),
		"subtask": boolean(), "subagent": foreign("subtask"),
	}, "template")
}

func commandV2() shape {
	return object(fields{
		"template": text(), "description": text(), "agent": text(), "model": modelV2(),
		"subagent": boolean(), "subtask": boolean(), "variant": foreign("model#variant"),
	}, "template")
}

func translateCommand(command *jsonc.Node) {
	commentOut(command, "subagent")
	rename(command, "subtask", "subagent")
	translateModel(command)
}
