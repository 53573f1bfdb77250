package permission

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// Actions returns v2's names for the actions of the tools that both versions have.
func Actions() []string {
	return []string{
		"shell", "edit", "read", "webfetch", "subagent", "glob",
		"grep", "websearch", "skill", "question", externalDirectory,
	}
}

// Plausible reports whether a tool could have this action. That of an MCP tool is server_tool.
func Plausible(action string) bool {
	return slices.Contains(append(Actions(), "browser", "execute", "todowrite", "lsp"), native.Action(action)) ||
		strings.Contains(action, "_")
}

// ActionName returns this version's name for an action.
func (r *Rules) ActionName(action string) string {
	switch action = native.Action(action); {
	case r.Setup.Version == config.V1 && action == "shell":
		return "bash"
	case r.Setup.Version == config.V1 && action == "subagent":
		return "task"
	}
	return action
}
