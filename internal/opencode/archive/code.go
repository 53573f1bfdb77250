package archive

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/script"
)

// This file picks out, for the plan, the parts of the config tier that run code or grant permissions.

// A PluginItem is code that OpenCode will run. Its outcome is that of the file that brings it.
type PluginItem struct {
	Name string `json:"name"`
	From string `json:"from"` // The config file that names it, or "" for a script in a plugin folder.
	Outcome
}

// A ConfigRuleItem is a rule in a config file that allows something without asking.
type ConfigRuleItem struct {
	Rule string `json:"rule"`
	From string `json:"from"`
	Outcome
}

// isCode reports whether a file, named from its config folder, is a script in a folder of plugins or tools.
func isCode(name string) bool {
	folder, _, _ := strings.Cut(strings.ToLower(name), "/")
	return slices.Contains([]string{"plugin", "tool"}, strings.TrimSuffix(folder, "s")) && script.IsSource(name)
}

// isDefinition reports whether a file, named from its config folder, is a Markdown agent or command.
func isDefinition(name string) bool {
	folder, _, nested := strings.Cut(name, "/")
	return nested && strings.EqualFold(path.Ext(name), ".md") &&
		slices.Contains([]string{"agent", "mode", "command"}, strings.TrimSuffix(strings.ToLower(folder), "s"))
}

// noteCode enters a plugin or a tool, and the allow rules of a Markdown agent.
func (i *importer) noteCode(member, text string, outcome Outcome) {
	name := configName(member)
	folder, inside, _ := strings.Cut(name, "/")
	if isCode(name) {
		i.plan.Plugins = append(i.plan.Plugins, &PluginItem{Name: label(member), Outcome: outcome})
	}
	switch {
	case script.IsSource(name) && !strings.HasPrefix(folder, "skill"):
		for _, name := range script.Parse(text).Packages() {
			i.imported[name] = true
		}
	case isDefinition(name):
		matter, err := config.ParseFrontMatter([]byte(text))
		if err != nil {
			return // It is no agent.
		}
		i.arrivals = append(i.arrivals, arrival{where: label(member), root: matter.Root})
		if !strings.HasPrefix(folder, "command") {
			agent := redact.Hidden(matter.Root).Named(strings.TrimSuffix(inside, path.Ext(name)))
			i.noteRules(label(member), jsonc.NewObject(agent), outcome)
		}
	}
}

// noteSettings enters the plugins and the allow rules of a config file.
func (i *importer) noteSettings(member string, root *jsonc.Node, outcome Outcome) {
	i.arrivals = append(i.arrivals, arrival{label(member), filepath.Dir(i.pathOf(member)), root, i.isConfig(member)})
	from, root := label(member), redact.Hidden(root)
	plugin := func(name string) { i.plan.Plugins = append(i.plan.Plugins, &PluginItem{name, from, outcome}) }
	for _, entry := range slices.Concat(root.Get("plugin").Items(), root.Get("plugins").Items()) {
		if items := entry.Items(); len(items) > 0 {
			entry = items[0] // [name, options].
		}
		plugin(cmp.Or(entry.Get("package").Str(), entry.Text))
	}
	for _, server := range mcpconfig.List(root) { // A main config has none left.
		plugin("MCP server " + server.Key + ": " + runs(server.Node))
	}
	i.noteRules(from, root, outcome)
}

func (i *importer) noteRules(from string, root *jsonc.Node, outcome Outcome) {
	for steps, node := range root.All() {
		rule := ""
		parent, v1, v2 := len(steps)-2, slices.Index(steps, "permission"), slices.Index(steps, "permissions")
		switch {
		case parent >= 0 && steps[parent] == "tools" && node.True():
			rule = steps[parent+1] + forAgent(steps[:parent])
		case v1 >= 0 && node.Str() == "allow":
			rule = cmp.Or(strings.Join(steps[v1+1:], " "), "*") + forAgent(steps[:v1])
		case v2 >= 0 && node.Get("effect").Str() == "allow":
			rule = node.Get("action").Str() + " " + node.Get("resource").Str() + forAgent(steps[:v2])
		}
		if rule != "" {
			i.plan.ConfigRules = append(i.plan.ConfigRules, &ConfigRuleItem{rule, from, outcome})
		}
	}
}

func forAgent(steps []string) string {
	if len(steps) == 0 {
		return ""
	}
	return ", for the agent " + steps[len(steps)-1]
}
