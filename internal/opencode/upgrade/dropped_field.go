package upgrade

import (
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config/native"
)

func droppedField(a *audit) error {
	a.eachLoss(native.Dropped, func(f *file, loss native.Loss) {
		switch {
		case f.kind == configFile && isTerminalKey(loss.Path), loss.Filled && loss.Detail != "":
		case f.kind == agentFile && loss.Path == "name" && f.root.Get("name").Str() == f.id:
		default:
			a.addLoss(report.Warning, f, loss, replacement(loss))
		}
	})
	return nil
}

func replacement(loss native.Loss) string {
	switch {
	case loss.Top() == "mcp":
		return `Repeat the whole server here, with its "type".`
	case loss.Detail != "":
		return "Write it as " + loss.Detail + "."
	case loss.Path == "subagent_depth":
		return "Move it to experimental.subagent_depth."
	case loss.Path == "logLevel":
		return "Pass --log-level to opencode instead."
	case loss.Path == "server":
		return "Pass these to opencode serve as flags, or set them with opencode service set."
	case loss.Key == "whitelist" || loss.Key == "blacklist":
		return `All of the provider's models are offered. Mark those that are not wanted with "disabled": ` +
			`true in v2's syntax.`
	case loss.Key == "name":
		return "v2 names an agent by its key or its file. Rename that, if the name matters."
	}
	return "Remove it; v2 has no such setting in this place."
}
