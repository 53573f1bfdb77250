package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

func checkCutOff(p *pass) {
	reported := map[[2]string]bool{}
	add := func(file *discover.File, line int, limit, message, remedy string) {
		// A file that is cut in one chain is mostly cut in the deeper ones too.
		if key := [2]string{file.Name, limit}; !reported[key] {
			reported[key] = true
			p.add(file, limit, report.Finding{
				Severity: report.Error, Message: message, Place: report.Place{Line: line}, Remedy: remedy,
			})
		}
	}
	cuts, lost, chains := firstCuts(p.guidance.Chains)
	for _, cut := range cuts {
		message := "From this line on, the file is past " + cut.Limit + ", and does not load."
		if after := lost[cut]; len(after) > 0 {
			message += " Neither does " + after[0].Name
			if len(after) > 1 {
				message += ", nor " + term.Count(len(after)-1, "other file")
			}
			message += "."
		}
		add(cut.File, cut.Line, cut.Limit, message+overBy(chains[cut], cut),
			"Shorten the guidance, or move some of it to where it applies.")
	}
	for _, chain := range p.guidance.Chains {
		if file, line, tokens := pastBudget(chain, p.Settings.TokenBudget); file != nil {
			message := fmt.Sprintf(
				"In %s, %s loads about %d tokens of the project's guidance. The budget of %d ends at this line.",
				p.folderName(chain.Dir), discover.Title(chain.Agent), tokens, p.Settings.TokenBudget)
			add(file, line, "token_budget", message, "Shorten the guidance, or raise token_budget in .lore.yaml.")
		}
	}
}

// firstCuts returns the places where a cap is reached, and for each the later files that it costs whole and the first
// chain that has it. One long file near the root would otherwise give a finding for every folder below it.
func firstCuts(
	chains []*discover.Chain,
) (cuts []discover.Cut, lost map[discover.Cut][]*discover.File, first map[discover.Cut]*discover.Chain) {
	lost, first = map[discover.Cut][]*discover.File{}, map[discover.Cut]*discover.Chain{}
	for _, chain := range chains {
		var last discover.Cut
		for _, cut := range chain.Cuts {
			switch {
			case cut.Line > 1 || cut.Limit != last.Limit:
				cuts, last, first[cut] = append(cuts, cut), cut, cmp.Or(first[cut], chain)
			case !slices.Contains(lost[last], cut.File):
				lost[last] = append(lost[last], cut.File)
			}
		}
	}
	return cuts, lost, first
}

func (p *pass) folderName(dir string) string {
	if name, err := filepath.Rel(p.Root, dir); err == nil && name != "." {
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
