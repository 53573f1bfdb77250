package upgrade

import (
	"cmp"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

func outsideExample() example { return example{"external_directory", "/some/other/folder/*"} }

// outsideChange is there only for a setup that has had v1 syntax, since the default changes only for users of v1.
func (a *audit) outsideChange() (change, bool) {
	c, _ := a.compare(a.v1, a.v2, a.v1.Default, outsideExample())
	return c, (a.usesV1 || len(a.originals) > 0) && c.before != nil && c.after != nil &&
		c.before.Rule.BuiltIn() && c.after.Rule.BuiltIn() && c.before.Effect != c.after.Effect
}

func externalPaths(a *audit) error {
	if _, changes := a.outsideChange(); !changes {
		return nil
	}
	a.warn(a.placeForRules(),
		"Paths outside the project: ask in v1, allow in v2. No rule covers external_directory, "+
			"and its default has changed.",
		`Add "external_directory": "ask" to "permission". That restores the question for file tools and cd, `+
			"but not for the arguments of a command such as `cat ../x`.")
	return nil
}

// placeForRules returns where a new rule would best go: beside the strongest rules, else in the strongest file.
func (a *audit) placeForRules() report.Place {
	place, best := a.place(a.env.Dir+"/opencode.json", 0), 0
	for _, f := range a.configs() {
		rules, score := cmp.Or(f.root.Get("permission"), f.root.Get("tools"), native.RulesV2(f.root)), 1
		if rules != nil {
			score++
		}
		if f.inV2 && f.layer != config.Content && f.layer != config.System && score >= best {
			place, best = a.place(f.path, cmp.Or(rules, f.root).Line), score
		}
	}
	if best == 0 && len(a.files) > 0 {
		return a.place(a.files[0].path, 1)
	}
	return place
}
