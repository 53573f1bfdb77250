// Package merge adds the settings of one OpenCode config to another, so that neither side's change their meaning.
package merge

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/config/native"
)

// Settings adds to local what only incoming has, with its comments. Where the two clash, local stays as it is and the
// setting's path is returned. Same says whether two values are equal.
func Settings(local, incoming *jsonc.Node, same func(incoming, local *jsonc.Node) bool) (added bool, clashes []string) {
	m := &merger{root: local, same: same}
	m.object(nil, local, incoming.Clone())
	return m.added, m.clashes
}

type merger struct {
	root    *jsonc.Node
	same    func(incoming, local *jsonc.Node) bool
	added   bool
	clashes []string
}

func (m *merger) clash(path []string) {
	m.clashes = append(m.clashes, secret.Hide(strings.Join(path, ".")))
}

func (m *merger) object(path []string, local, incoming *jsonc.Node) {
	hasRules := len(path) == 0 || len(path) == 2 && slices.Contains([]string{"agent", "agents", "mode"}, path[0])
	if hasRules {
		m.rules(path, local, incoming)
	}
	for _, member := range incoming.Members() {
		here, own := append(slices.Clone(path), member.Key), local.Get(member.Key)
		switch {
		case hasRules && slices.Contains(ruleKeys(), member.Key), own != nil && m.same(member, own):
		case own == nil:
			m.add(here, local, member)
		case own.Is(jsonc.Object) && member.Is(jsonc.Object):
			m.object(here, own, member)
		case own.Is(jsonc.Array) && member.Is(jsonc.Array) && isSet(here):
			m.set(here, own, member)
		case member.Key != "$schema":
			m.clash(here)
		}
	}
}

// add takes a new setting, unless the local file has it in the other version's syntax, where one replaces the other.
func (m *merger) add(path []string, local, member *jsonc.Node) {
	const deepest = 3 // As in mcp.servers.NAME.
	if len(path) > deepest {
		local.Children, m.added = append(local.Children, member), true
		return
	}
	before := replaced(m.root)
	if local.Children = append(local.Children, member); replaced(m.root) > before {
		local.Replace(member)
		m.clash(path)
		return
	}
	m.added = true
}

// replaced counts the settings that OpenCode ignores for one of the other syntax.
func replaced(root *jsonc.Node) (n int) {
	if v1, v2 := native.Syntaxes(root); !v1 || !v2 {
		return 0
	}
	_, losses := native.Read(root)
	for _, loss := range losses {
		if loss.Reason == native.Replaced {
			n++
		}
	}
	return n
}

// isSet reports whether a list means the same in any order, and with further items. A command line does not.
func isSet(path []string) bool {
	return slices.Contains([]string{
		"instructions", "plugin", "plugins", "skills", "skills.paths", "skills.urls", "watcher.ignore",
		"disabled_providers",
	}, strings.Join(path, "."))
}

func (m *merger) set(path []string, local, incoming *jsonc.Node) {
	for _, item := range incoming.Items() {
		name := packageName(item)
		switch {
		case slices.ContainsFunc(local.Children, func(own *jsonc.Node) bool { return m.same(item, own) }):
		case strings.HasPrefix(path[0], "plugin") &&
			slices.ContainsFunc(local.Children, func(own *jsonc.Node) bool { return packageName(own) == name }):
			m.clash(append(slices.Clone(path), name))
		default:
			local.Children, m.added = append(local.Children, item), true
		}
	}
}

// packageName returns a plugin's name without its version and its options.
func packageName(plugin *jsonc.Node) string {
	name := plugin.Str() + plugin.Get("package").Str()
	if items := plugin.Items(); len(items) > 0 {
		name = items[0].Str()
	}
	if at := strings.LastIndexByte(name, '@'); at > 0 && !strings.Contains(name[at:], "/") {
		return name[:at]
	}
	return name
}
