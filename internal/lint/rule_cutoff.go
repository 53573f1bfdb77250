package lint

import (
	"fmt"
	"path/filepath"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/report"
)

func checkCutOff(l *linter) {
	reported := map[[2]string]bool{}
	add := func(file *discover.File, line int, limit, message, remedy string) {
		// A file that is cut in one chain is mostly cut in the deeper ones too.
		if key := [2]string{file.Name, limit}; !reported[key] {
			reported[key] = true
			l.add(file, limit, report.Finding{Severity: report.Error, Message: message, Place: report.Place{Line: line}, Remedy: remedy})
		}
	}
	for _, chain := range l.guidance.Chains {
		for _, cut := range chain.Cuts {
			add(cut.File, cut.Line, cut.Limit, "From this line on, the file is past "+cut.Limit+", and does not load.",
				"Shorten the guidance, or move some of it to where it applies.")
		}
		if file, line, tokens := pastBudget(chain, l.settings.TokenBudget); file != nil {
			add(file, line, "token_budget", fmt.Sprintf("In %s, %s loads about %d tokens of the project's guidance. The budget of %d ends at this line.",
				l.folderName(chain.Dir), discover.Title(chain.Agent), tokens, l.settings.TokenBudget), "Shorten the guidance, or raise token_budget in .lore.yaml.")
		}
	}
}

func (l *linter) folderName(dir string) string {
	if name, err := filepath.Rel(l.project.Root, dir); err == nil && name != "." {
		return filepath.ToSlash(name) + "/"
	}
	return "the root"
}

// pastBudget returns where a chain passes the budget, if it does, and its size. The user's files do not count.
func pastBudget(chain *discover.Chain, budget int) (file *discover.File, line, tokens int) {
	var bytes int64
	for _, entry := range chain.Files {
		if entry.IsUsers() {
			continue
		}
		before := bytes
		if bytes += entry.Sent; budget == 0 || file != nil || discover.Tokens(bytes) <= budget {
			continue
		}
		file = entry.File
		if doc := parsed(file); doc != nil {
			for ; line < len(doc.Lines) && discover.Tokens(before) <= budget; line++ {
				before += int64(len(doc.Lines[line]) + 1)
			}
		}
	}
	return file, line, discover.Tokens(bytes)
}
