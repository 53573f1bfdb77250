package native

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

// ReadsAsV1 reports whether v2 takes an agent's front matter for v1's syntax: it has a key that v2 does not know,
// and none that only v2 has.
func ReadsAsV1(matter *jsonc.Node) bool {
	own, unknown := agentFieldsV2(), false
	for _, member := range matter.Members() {
		if slices.Contains([]string{"permissions", "request", "system", "disabled"}, member.Key) {
			return false
		}
		unknown = unknown || own[member.Key] == nil && member.Key != "variant"
	}
	return unknown
}

// ReadAgent returns v2's reading of a Markdown agent's front matter, or nil if v2 discards the agent.
func ReadAgent(matter *jsonc.Node) (*jsonc.Node, []Loss) {
	r, agents := &reader{}, Sections()[0]
	if ReadsAsV1(matter) {
		return agents.read(r, "", without(matter, "prompt")), r.sorted()
	}
	matter = without(matter, "system")
	model, variant := matter.Get("model"), matter.Remove("variant")
	if isVariant(variant.Str()) && !strings.Contains(model.Str(), "#") && model.Is(jsonc.String) {
		model.Become(jsonc.NewString(model.Text + "#" + variant.Text))
	}
	return r.unit(agents.v2, "", matter), r.sorted()
}

// ReadCommand returns what v2 loses of a Markdown command's front matter. Keys that it does not know do no harm.
func ReadCommand(matter *jsonc.Node) []Loss {
	r := &reader{}
	matter = without(matter, "variant")
	matter.Set("template", jsonc.NewString(""))
	r.unit(commandV2(), "", matter)
	return r.losses
}

// without returns a copy of front matter less a key that the file's body overrides, or that is read apart.
func without(matter *jsonc.Node, key string) *jsonc.Node {
	matter = matter.Clone()
	matter.Remove(key)
	return matter
}
