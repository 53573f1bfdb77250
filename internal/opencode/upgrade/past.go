package upgrade

import (
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/opencode/permission"
	"github.com/lore/lore/internal/opencode/upgrade/convert"
)

// Converting a file keeps its breaks, and leaves no v1 syntax to find them by. So while a converted file has its
// backup beside it, the checks take v1's side from there.

// readPast finds the backups, and loads the rules as both versions saw them before the conversion.
func (a *audit) readPast() {
	a.originals = config.Overlay{}
	for _, f := range a.files {
		_, isV2 := native.Syntaxes(f.root)
		if f.kind == agentFile {
			_, isV2 = native.AgentSyntaxes(f.root)
		}
		if data, err := host.ReadFile(convert.FirstBackup(f.path), config.MaxSize); err == nil && isV2 {
			a.originals[f.path] = string(data)
		}
	}
	if a.pastV2 = a.v2; len(a.originals) > 0 {
		a.v1 = permission.LoadUnder(a.env, config.V1, a.originals)
		a.pastV2 = permission.LoadUnder(a.env, config.V2, a.originals)
	}
}

// today returns a rule as its file has it now, or nil if it has been removed since the conversion.
func (a *audit) today(rule *permission.Rule) *permission.Rule {
	if _, converted := a.originals[rule.Path]; !converted {
		return rule
	}
	rules := userRules(a.v2)
	at := slices.IndexFunc(rules, func(now *permission.Rule) bool {
		return now.Path == rule.Path && now.Agent == rule.Agent && now.Effect == rule.Effect &&
			now.Action == native.Action(rule.Action) && now.WrittenResource == rule.WrittenResource
	})
	if at < 0 {
		return nil
	}
	return rules[at]
}

// wasForV1 reports whether a file listed a plugin under v1's key before it was converted.
func (a *audit) wasForV1(path, plugin string) bool {
	doc, err := config.Parse([]byte(a.originals[path]))
	if err != nil {
		return false
	}
	for _, node := range doc.Root.Get("plugin").All() {
		if node.Str() == plugin {
			return true
		}
	}
	return false
}
