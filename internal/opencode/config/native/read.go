// Package native is a model of how OpenCode 2.2.5 reads a config, in which v1's syntax and its own may meet.
//
// [Read] gives that reading, with what is lost on the way. The translation of single entries and rules is exported
// too, and keeps comments, so that a converter can write down the same reading.
package native

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

// Read returns a config as v2 reports it, in v2's syntax alone, and what v2 does not use, by line. Its nodes keep the
// lines and the written text of root, in which placeholders must have been replaced.
func Read(root *jsonc.Node) (*jsonc.Node, []Loss) {
	r := &reader{}
	plain := r.unit(settings(), "", root)
	if plain == nil {
		return jsonc.NewObject(), nil
	}
	kept := jsonc.NewObject(r.readSettings(root, plain)...)
	kept.Children = append(kept.Children, r.readSections(plain)...)
	kept.Children = append(kept.Children, r.readMCP(root),
		readRules(plain), readPolicies(root, plain), readPlugins(plain))
	kept.Children = slices.DeleteFunc(kept.Children, func(n *jsonc.Node) bool { return n == nil })
	return kept, r.sorted()
}

func (r *reader) sorted() []Loss {
	slices.SortStableFunc(r.losses, func(a, b Loss) int { return cmp.Compare(a.Line, b.Line) })
	return r.losses
}

// An entrySet holds named entries, of which a later one replaces an earlier one whole.
type entrySet struct {
	nodes []*jsonc.Node
	paths []string
	index map[string]int
}

func (s *entrySet) add(r *reader, path string, entry *jsonc.Node) {
	if entry == nil {
		return
	}
	if i, ok := s.index[entry.Key]; ok {
		r.losses = append(r.losses, lossAt(Replaced, s.paths[i], s.nodes[i], path))
		s.nodes[i], s.paths[i] = entry, path
		return
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[entry.Key] = len(s.nodes)
	s.nodes, s.paths = append(s.nodes, entry), append(s.paths, path)
}

// readSections returns the agents, commands, providers and references.
func (r *reader) readSections(plain *jsonc.Node) (kept []*jsonc.Node) {
	sections := Sections()
	entries, present := &entrySet{}, false
	for i, section := range sections {
		old := plain.Get(section.V1).Members()
		// An entry that only takes a name by being renamed gives way to the one that has it.
		slices.SortStableFunc(old, func(a, b *jsonc.Node) int { return ownName(section, a) - ownName(section, b) })
		for _, entry := range old {
			path := below(section.V1, entry)
			entries.add(r, path, section.read(r, path, entry))
		}
		if section.V1 == "agent" {
			present = r.addSmallModel(entries, plain.Get("small_model"))
		}
		present = present || plain.Get(section.V1) != nil || plain.Get(section.V2) != nil
		if i+1 < len(sections) && sections[i+1].V2 == section.V2 {
			continue
		}
		for _, entry := range plain.Get(section.V2).Members() {
			path := below(section.V2, entry)
			entries.add(r, path, r.unit(section.v2, path, entry))
		}
		if present {
			kept = append(kept, jsonc.NewObject(entries.nodes...).Named(section.V2))
		}
		entries, present = &entrySet{}, false
	}
	return kept
}

func ownName(section Section, entry *jsonc.Node) int {
	if section.Name(entry) == entry.Key {
		return 1
	}
	return 0
}

// addSmallModel gives the "title" agent its model, and reports whether there is one to give.
func (r *reader) addSmallModel(agents *entrySet, small *jsonc.Node) bool {
	name, ok := ModelName(small.Str())
	if !ok {
		return false
	}
	model := modelV2()(r, "", jsonc.NewString(name).Named("model"))
	i, exists := agents.index["title"]
	switch {
	case !exists:
		agents.add(r, "small_model", &jsonc.Node{
			Kind: jsonc.Object, Key: "title", Line: small.Line, Children: []*jsonc.Node{model},
		})
	case agents.nodes[i].Get("model") == nil:
		agents.nodes[i].Set("model", model)
	default:
		r.losses = append(r.losses, lossAt(Replaced, "small_model", small, "agent.title.model"))
	}
	return true
}

// joined returns an array under key, or nil if it would be empty and none of the given arrays was written.
func joined(key string, items []*jsonc.Node, written ...*jsonc.Node) *jsonc.Node {
	if len(items) == 0 && cmp.Or(written...) == nil {
		return nil
	}
	return jsonc.NewArray(items...).Named(key)
}

func readRules(plain *jsonc.Node) *jsonc.Node {
	own := plain.Get("permissions")
	rules := slices.Concat(TakeRules(plain.Get("tools").Clone()),
		TakeRules(plain.Get("permission").Clone()), own.Items())
	return joined("permissions", rules, own)
}

func readPolicies(root, plain *jsonc.Node) *jsonc.Node {
	var policies []*jsonc.Node
	enabled := plain.Get("enabled_providers")
	if enabled != nil && (len(enabled.Children) > 0 || len(root.Get("enabled_providers").Children) == 0) {
		policies = append(policies,
			ProviderPolicy(&jsonc.Node{Kind: jsonc.String, Text: "*", Line: enabled.Line}, "deny"))
	}
	for _, id := range enabled.Clone().Items() {
		policies = append(policies, ProviderPolicy(id, "allow"))
	}
	for _, id := range plain.Get("disabled_providers").Clone().Items() {
		policies = append(policies, ProviderPolicy(id, "deny"))
	}
	early, own := plain.Get("experimental", "policies"), plain.Get("policies")
	return joined("policies", slices.Concat(policies, early.Items(), own.Items()), early, own)
}

// ProviderPolicy turns an item of enabled_providers or disabled_providers into a policy, in place.
func ProviderPolicy(id *jsonc.Node, effect string) *jsonc.Node {
	resource := id.Bare()
	resource.Text = ProviderID(resource.Text)
	return MakeRule(id, jsonc.NewString("provider.use"), resource, jsonc.NewString(effect))
}

func readPlugins(plain *jsonc.Node) *jsonc.Node {
	old, own := plain.Get("plugin").Clone(), plain.Get("plugins")
	for _, plugin := range old.Items() {
		TranslatePlugin(plugin)
	}
	return joined("plugins", slices.Concat(old.Items(), own.Items()), old, own)
}

// TranslatePlugin rewrites an item of v1's "plugin" in place, and reports whether it is valid.
func TranslatePlugin(plugin *jsonc.Node) bool {
	valid := pluginV1().accepts(plugin)
	if valid && plugin.Is(jsonc.Array) {
		plugin.Reshape(jsonc.Object, plugin.Children[0].Named("package"), plugin.Children[1].Named("options"))
	}
	return valid
}

func pluginV1() shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		pair := n.Items()
		if n.Is(jsonc.String) || len(pair) == 2 && pair[0].Is(jsonc.String) && pair[1].Is(jsonc.Object) {
			return n
		}
		return r.fail(path, n, "a name, or an array of a name and its options")
	}
}
