package native

import (
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

func hasAny(n *jsonc.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return n.Get(key) != nil })
}

// Syntaxes reports whether a config has keys that only v1's syntax has, and keys that only v2's has.
func Syntaxes(root *jsonc.Node) (v1, v2 bool) {
	v1 = hasAny(root, "tools", "permission", "plugin", "small_model", "enabled_providers", "disabled_providers") ||
		root.Get("skills").Is(jsonc.Object) || slices.ContainsFunc(root.Get("mcp").Members(), IsServerV1)
	v2 = hasAny(root, "permissions", "policies", "plugins") ||
		root.Get("skills").Is(jsonc.Array) || root.Get("mcp", "servers") != nil
	for _, section := range Sections() {
		v1, v2 = v1 || hasAny(root, section.V1), v2 || section.V2 != "references" && hasAny(root, section.V2)
	}
	for _, move := range Renames() {
		v1, v2 = v1 || root.Get(move.V1...) != nil, v2 || move.V2[0] != "share" && root.Get(move.V2...) != nil
	}
	return v1, v2
}

// AgentSyntaxes is [Syntaxes] for an agent's front matter.
func AgentSyntaxes(matter *jsonc.Node) (v1, v2 bool) {
	return hasAny(matter, "permission", "tools", "temperature", "top_p", "options", "disable", "maxSteps"),
		hasAny(matter, "permissions", "request", "system", "disabled")
}
