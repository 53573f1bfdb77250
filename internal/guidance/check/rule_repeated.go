package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/codespan"
	"github.com/lore/lore/internal/guidance/stale"
)

const (
	// Shorter statements repeat by chance. Within one file, where parallel sections are usual, the bar is higher.
	minWords       = 3
	minWordsInFile = 5
	// maxListed is how many repeats between two files are reported singly. More are one finding.
	maxListed = 5
)

// A ruleSet is the statements of a file, by their wording.
type ruleSet struct {
	file  *discover.File
	list  []wording
	first map[string]int // The first line of each.

	chains []int  // The indexes of those that hold the file, in order.
	reason string // Why it loads in the last of them.

	reported map[int]bool // By line. One finding says enough, however many sentences or files agree.
}

type wording struct {
	key  string
	line int
	solo bool // It is worth a finding within one file, since it is long.
}

// maxHolders is how many earlier files with one wording a file is compared with.
const maxHolders = 20

func checkRepeated(p *pass) {
	sets := p.ruleSets()
	drifted := map[[2]*discover.File]bool{} // The rule "drift" says what matters about these.
	for _, pair := range p.twins() {
		isReported := len(pair.A.Own)+len(pair.B.Own) > 0 && p.Settings.Severity["drift"] != "off"
		drifted[[2]*discover.File{pair.A.File, pair.B.File}] = isReported
		drifted[[2]*discover.File{pair.B.File, pair.A.File}] = isReported
	}
	holders := map[string][]int{} // The sets that have each wording.
	for i, later := range sets {
		if p.ctx.Err() != nil {
			return
		}
		p.reportRepeats(later, later)
		var sharing []int
		for key := range later.first {
			if sharing = append(sharing, holders[key]...); len(holders[key]) < maxHolders {
				holders[key] = append(holders[key], i)
			}
		}
		slices.Sort(sharing)
		for _, j := range slices.Compact(sharing) {
			earlier := sets[j]
			if !drifted[[2]*discover.File{earlier.file, later.file}] &&
				applies.Overlap(earlier.file.AppliesTo, later.file.AppliesTo) &&
				earlier.loadsWith(later) {
				p.reportRepeats(earlier, later)
			}
		}
	}
}

// ruleSets returns a set for each file that loads, in the order of the chains. It reports a file that loads twice.
func (p *pass) ruleSets() (sets []*ruleSet) {
	byFile, twice := map[*discover.File]*ruleSet{}, map[*discover.File]bool{}
	for i, chain := range p.guidance.Chains {
		for _, entry := range chain.Files {
			if p.options.NoUserFiles && entry.IsUsers() {
				continue
			}
			set := byFile[entry.File]
			if set == nil {
				set = newRuleSet(entry.File)
				byFile[entry.File], sets = set, append(sets, set)
			}
			if n := len(set.chains); n == 0 || set.chains[n-1] != i {
				set.chains, set.reason = append(set.chains, i), entry.Reason
			} else if !twice[entry.File] {
				twice[entry.File] = true
				p.add(entry.File, "twice", report.Finding{
					Severity: report.Warning, Remedy: "Remove one of the links or entries that lead to it.",
					Message: fmt.Sprintf("%s loads this file twice: %s; and %s.", discover.Title(chain.Agent),
						set.reason, entry.Reason),
				})
			}
		}
	}
	return sets
}

// loadsWith reports whether some chain holds both files.
func (s *ruleSet) loadsWith(other *ruleSet) bool {
	return slices.ContainsFunc(other.chains, func(chain int) bool {
		_, found := slices.BinarySearch(s.chains, chain)
		return found
	})
}

func newRuleSet(file *discover.File) *ruleSet {
	set := &ruleSet{file: file, first: map[string]int{}, reported: map[int]bool{}}
	doc := parsed(file)
	if doc == nil || !isProse(file) || file.Kind != discover.Guide ||
		stale.IsSample(file.Name) { // A template must stand alone.
		return set
	}
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Kind != document.Paragraph && block.Kind != document.Item || isLink(block) {
				continue
			}
			// A later sentence leans on the first, so alone it is a stock phrase, such as "Ask if you are unsure."
			if len(block.Statements) == 0 || !isRule(block.Statements[0].Text) {
				continue
			}
			s := block.Statements[0]
			key := normalise(leadIn(block)) + "\n" + normalise(s.Text)
			solo := strings.Count(s.Text, " ")+1 >= minWordsInFile && block.Lead == nil
			if set.list = append(set.list, wording{key, s.Start, solo}); set.first[key] == 0 {
				set.first[key] = s.Start
			}
		}
	}
	return set
}

// isRule leaves out a fragment, a lead-in, an include, a lone command, a labelled address, and a preamble such as
// "This file provides guidance".
func isRule(text string) bool {
	words := strings.Count(text, " ") + 1
	command := strings.TrimSpace(codespan.Prose(text)) == ""
	return (words >= minWords || len(text) >= 24) && !strings.HasSuffix(text, ":") && !strings.HasPrefix(text, "@") &&
		!command && !strings.Contains(text, ": https://") && !strings.HasPrefix(text, "This ")
}

// isLink reports whether a block starts with a link, as an entry of a list of further reading does.
func isLink(block *document.Block) bool {
	return len(block.Statements) > 0 &&
		slices.ContainsFunc(block.Spans(0),
			func(span document.Span) bool { return span.Kind == document.Link && span.From == 0 })
}

// leadIn is part of a rule's wording, since "Force push" under "Never:" is another rule than under "You may:".
func leadIn(block *document.Block) string {
	if block.Lead == nil || len(block.Lead.Statements) == 0 {
		return ""
	}
	text := block.Lead.Statements[len(block.Lead.Statements)-1].Text
	return text[max(0, len(text)-200):]
}

func normalise(text string) string {
	text = strings.TrimRight(strings.ToLower(codespan.Unquote(text)), ".!;:。")
	for _, ban := range []string{"do not ", "don't "} {
		if rest, ok := strings.CutPrefix(text, ban); ok {
			return "never " + rest
		}
	}
	return text
}

func (p *pass) reportRepeats(earlier, later *ruleSet) {
	// Some agents load the nearest file first, but the general file is the one that a rule belongs in.
	if depth(earlier.file) > depth(later.file) {
		earlier, later = later, earlier
	}
	var repeats []wording
	for _, w := range later.list {
		first := earlier.first[w.key]
		if !later.reported[w.line] && (earlier != later && first > 0 || earlier == later && first < w.line && w.solo) {
			repeats, later.reported[w.line] = append(repeats, w), true
		}
	}
	for _, w := range repeats {
		first := report.Place{Path: earlier.file.Name, Line: earlier.first[w.key]}
		f := report.Finding{
			Severity: report.Warning, Place: report.Place{Line: w.line}, Related: &first,
			Remedy: "Keep one of the two.",
		}
		if len(repeats) <= maxListed {
			f.Message = "This rule is in " + first.Path + " already, so the agent reads it twice."
			p.add(later.file, first.Path+w.key, f)
			continue
		}
		f.Message = fmt.Sprintf("This and %d more lines are in %s already, so the agent reads them twice.",
			len(repeats)-1, first.Path)
		p.add(later.file, first.Path, f)
		return
	}
}

func depth(file *discover.File) int {
	if file.IsUsers() {
		return -1
	}
	return strings.Count(file.Name, "/")
}
