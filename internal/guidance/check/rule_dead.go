package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
)

// A ruleFolder is where an agent keeps its rules, and the key with which it scopes one.
type ruleFolder struct{ agent, folder, key string }

func ruleFolders() []ruleFolder {
	return []ruleFolder{
		{"claude", "/.claude/rules/", "paths"},
		{"cursor", "/.cursor/rules/", "globs"},
		{"copilot", "/.github/instructions/", "applyTo"},
	}
}

// checkDeadRules reports rule files that do not apply where their author meant them to.
func checkDeadRules(p *pass) {
	for file, doc := range p.prose() {
		if file.Scope != discover.InProject || file.Kind != discover.Guide {
			continue
		}
		for _, home := range ruleFolders() {
			if strings.Contains("/"+file.Name, home.folder) && slices.Contains(file.Agents, home.agent) {
				checkScopeKey(p, file, doc, home)
			}
		}
		if file.Activation == discover.ByGlob && len(file.AppliesTo) > 0 && !p.anyFileIn(file.AppliesTo) {
			p.add(file, "no match", report.Finding{
				Severity: report.Warning, Remedy: "Correct the globs, or delete the rule.",
				Message: "The rule never loads, since no file matches `" + strings.Join(file.AppliesTo, "`, `") + "`.",
			})
		}
	}
}

func checkScopeKey(p *pass, file *discover.File, doc *document.Document, home ruleFolder) {
	value := func(key string) string { return strings.Join(doc.Front[key], "") }
	if value(home.key) != "" || value("alwaysApply") == "true" {
		return
	}
	title := discover.Title(home.agent)
	for _, other := range ruleFolders() {
		if strings.Trim(value(other.key), "*/") == "" {
			continue
		}
		line := 1 + slices.IndexFunc(doc.Lines,
			func(line string) bool { return strings.HasPrefix(line, other.key+":") })
		f := report.Finding{
			Severity: report.Warning, Place: placeOf(file, line, other.key), Remedy: "Rename the key.",
			Message: fmt.Sprintf("%s scopes a rule by `%s`, and ignores `%s`.", title, home.key, other.key),
		}
		if _, taken := doc.Front[home.key]; !taken && f.Column == 1 {
			f.Fix = &report.Fix{Title: "Rename the key to " + home.key, Edits: occurrences(file, line, other.key)[:1]}
			f.Fix.Edits[0].New = home.key
		}
		p.add(file, "scope key", f)
		return
	}
	// Claude Code loads such a rule always. For Cursor, one that has front matter is manual on purpose.
	if home.agent == "copilot" && value("description") == "" || home.agent == "cursor" && len(doc.Front) == 0 {
		p.add(file, "no activation", report.Finding{
			Severity: report.Warning, Remedy: "Say in its front matter when it applies.",
			Message: fmt.Sprintf("The rule has no `%s` or description, so nothing tells %s when to apply it.", home.key,
				title),
		})
	}
}

// anyFileIn reports whether the project has a file that one of some globs matches.
func (p *pass) anyFileIn(globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		for file := range p.projectTree().FilesBelow(applies.Base(glob)) {
			if applies.To([]string{glob}, file) {
				return true
			}
		}
		return p.projectTree().Ignores(applies.Base(glob))
	})
}
