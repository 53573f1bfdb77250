package convert

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// sectionsByPrecedence puts "mode" before "agent", so that the entry that counts is the one that takes the name.
func sectionsByPrecedence() []native.Section {
	sections := native.Sections()
	slices.Reverse(sections)
	return sections
}

func convertSection(section native.Section, root *jsonc.Node, found *notes) {
	source := take(root, section.V1)
	if !source.Is(jsonc.Object) {
		return
	}
	native.Deduplicate(source)
	candidates := source.Children
	title := source.Get("title")
	if section.V1 == "agent" && config.HasPlaceholder(root.Get("small_model").Str()) {
		// small_model stays, and v2 merges it with a "title" agent only in v1's syntax.
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(entry *jsonc.Node) bool { return entry == title })
	}
	moved := takeEntries(section, source, root.Get(section.V2), candidates, found)
	if len(source.Children) == 0 && root.Get(section.V2) == nil {
		source.Named(section.V2).Children = moved // A plain rename keeps the layout.
		return
	}
	entries := target(root, source, section.V2, jsonc.Object)
	if entries.Children = append(moved, entries.Children...); len(source.Children) == 0 {
		root.Replace(source)
		entries.Adopt(source)
	}
}

// convertAgents moves small_model in the same step as a "title" agent, which would otherwise replace it.
func convertAgents(section native.Section, root *jsonc.Node, found *notes) {
	had := root.Get("agents", "title") != nil
	if convertSection(section, root, found); !had &&
		root.Get("agents", "title") != nil && root.Get("small_model") != nil {
		convertSmallModel(root, found)
	}
}

// takeEntries translates the candidates that can move, and takes them out of source. One stays if it is not valid,
// if a placeholder hides what it would become, or if its name is taken.
func takeEntries(
	section native.Section, source, existing *jsonc.Node, candidates []*jsonc.Node, found *notes,
) (moved []*jsonc.Node) {
	taken := map[string]bool{}
	for _, entry := range existing.Members() {
		taken[entry.Key] = true
	}
	gone := map[*jsonc.Node]bool{}
	for _, entry := range candidates {
		name := section.Name(entry)
		if taken[name] || name != entry.Key && section.Accepts(source.Get(name)) {
			continue
		}
		if fault := section.Fault(entry); fault == nil {
			section.Translate(entry)
			moved, gone[entry] = append(moved, entry), true
		} else if fault.Detail == native.WrittenOut {
			found.addf(fault.Line,
				"%s.%s stays in v1's syntax, which v2 still reads: its translation depends on the placeholder in %q.",
				source.Key, entry.Key, fault.Key)
		}
	}
	source.Children = slices.DeleteFunc(slices.Clone(source.Children), func(entry *jsonc.Node) bool {
		return gone[entry]
	})
	return moved
}

func convertServers(root *jsonc.Node, found *notes) {
	mcp := root.Get("mcp")
	candidates := slices.DeleteFunc(mcp.Members(), func(member *jsonc.Node) bool { return !native.IsServerV1(member) })
	if len(candidates) == 0 {
		return
	}
	native.Deduplicate(mcp)
	servers := mcp.Get("servers")
	if servers != nil && native.IsServerV1(servers) {
		servers = nil
	}
	moved := takeEntries(native.Servers(), mcp, servers, candidates, found)
	if len(moved) == 0 {
		return
	}
	if !servers.Is(jsonc.Object) {
		mcp.CommentOut(mcp.Get("servers"))
		servers = jsonc.NewObject().Named("servers")
		mcp.Children = slices.Insert(mcp.Children, 0, servers)
	}
	servers.Children = append(moved, servers.Children...)
}

// convertTimeout moves experimental.mcp_timeout to those of v2's two timeouts that are not set.
func convertTimeout(root *jsonc.Node, _ *notes) {
	experimental := root.Get("experimental")
	old := take(experimental, "mcp_timeout")
	own := root.Get("mcp", "timeout")
	if !old.Is(jsonc.Number) || own != nil && !own.Is(jsonc.Object) {
		return
	}
	timeout := target(root, experimental, "mcp", jsonc.Object).Ensure("timeout").OneLine()
	for _, key := range []string{"catalog", "execution"} {
		if timeout.Get(key) == nil {
			timeout.Set(key, old.Bare())
		}
	}
	timeout.Adopt(experimental.Remove("mcp_timeout"))
	dissolveIfEmpty(root, experimental)
}

func convertModel(root *jsonc.Node, _ *notes) {
	model := root.Get("model")
	if provider, rest, ok := strings.Cut(model.Str(), "/"); ok {
		model.Text = native.ProviderID(provider) + "/" + rest
	}
}

// convertSmallModel runs after the agents have moved. If it makes a difference that "title" was in v2's syntax from
// the start, the check of the step finds that.
func convertSmallModel(root *jsonc.Node, found *notes) {
	small := take(root, "small_model")
	name, ok := native.ModelName(small.Str())
	switch {
	case config.HasPlaceholder(small.Text):
		found.addf(small.Line,
			"small_model stays in v1's syntax, which v2 still reads: in v2's, "+
				"an empty placeholder would cost the whole agent.")
	case ok && root.Get("agents", "title", "model") == nil:
		title := target(root, small, "agents", jsonc.Object).Ensure("title")
		root.Replace(small)
		title.Set("model", small).Text = name
	}
}

func convertRename(move native.Rename, root *jsonc.Node, found *notes) {
	depth := len(move.V1) - 1
	parent := root.Get(move.V1[:depth]...)
	old := take(parent, move.V1[depth])
	if old == nil || root.Get(move.V2...) != nil {
		return
	}
	value := move.Value(old)
	if value == nil {
		found.addf(old.Line, "%s stays as it is, since v2's syntax has nothing for this value.", old.Key)
		return
	}
	old.Become(value)
	if keys := move.V2[depth:]; len(keys) == 1 {
		old.Key = keys[0]
	} else {
		inner := target(parent, old, keys[0], jsonc.Object).OneLine()
		parent.Replace(old)
		inner.Set(keys[1], old)
	}
}
