package upgrade

import (
	"bytes"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
)

// todowrite reports the first sign that the setup wants the tool: a rule that grants it, or a prompt that names it.
func todowrite(a *audit) error {
	restored := false
	for _, f := range a.configs() {
		if todo := f.reading.Get("experimental", "todo"); todo != nil && f.inV2 {
			restored = todo.True()
		}
	}
	if at, wanted := a.wantsTodo(); wanted && !restored {
		a.warn(at, "This counts on the todowrite tool, which v1 offers and v2 does not.",
			`Set "experimental": {"todo": true} to restore it.`)
	}
	return nil
}

func (a *audit) wantsTodo() (report.Place, bool) {
	const tool = "todowrite"
	for _, rule := range append(userRules(a.v1), userRules(a.v2)...) {
		if rule.Action == tool && rule.Effect != permission.Deny && a.today(rule) != nil {
			return a.placeOf(a.today(rule)), true
		}
	}
	var prompts []string
	for _, f := range a.files {
		for _, node := range f.root.All() {
			if (node.Key == "prompt" || node.Key == "system" || node.Key == "template") &&
				strings.Contains(strings.ToLower(node.Str()), tool) {
				return a.place(f.path, node.Line), true
			}
		}
		if f.kind != configFile {
			prompts = append(prompts, f.path)
		}
	}
	for _, file := range a.instructionsV2 {
		if file.Scope != discover.External {
			prompts = append(prompts, file.Path)
		}
	}
	for _, path := range prompts {
		data, _ := host.ReadFile(path, config.MaxSize)
		skip := 0 // A rule in front matter, which may be a deny, has been looked at above.
		if matter, err := config.ParseFrontMatter(data); err == nil {
			skip = len(data) - len(matter.Tail)
		}
		if before, _, found := bytes.Cut(bytes.ToLower(data[skip:]), []byte(tool)); found {
			return a.place(path, 1+bytes.Count(data[:skip], []byte("\n"))+bytes.Count(before, []byte("\n"))), true
		}
	}
	return report.Place{}, false
}
