package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/twins"
)

// maxDriftShown is how many of the statements that one twin lacks are given as places.
const maxDriftShown = 10

func checkDrift(p *pass) {
	for _, pair := range p.twins() {
		sides := []twins.Side{pair.A, pair.B}
		if len(pair.A.Own) < len(pair.B.Own) {
			slices.Reverse(sides)
		}
		if len(sides[0].Own) == 0 {
			continue
		}
		f := report.Finding{
			Severity: report.Warning, Remedy: "Bring them in step, or keep one and have the other include it.",
		}
		f.Message = fmt.Sprintf("%s and %s are twins that have drifted.", pair.A.File.Name, pair.B.File.Name)
		for i, side := range sides {
			if len(side.Own) > 0 {
				f.Message += fmt.Sprintf(" %s lacks %s of the other%s.", sides[1-i].File.Name,
					term.Count(len(side.Own), "statement"), underHeadings(side.Own))
			}
			for _, s := range side.Own[:min(len(side.Own), maxDriftShown)] {
				f.Also = append(f.Also,
					report.Place{Path: side.File.Name, Line: s.Line, Text: term.Truncate(s.Text, maxQuoted)})
			}
		}
		f.Line, f.Also = f.Also[0].Line, f.Also[1:]
		p.add(sides[0].File, sides[1].File.Name, f)
	}
}

func underHeadings(statements []twins.Statement) string {
	var headings []string
	for _, s := range statements {
		if quoted := `"` + s.Heading + `"`; s.Heading != "" && len(headings) < 3 && !slices.Contains(headings, quoted) {
			headings = append(headings, quoted)
		}
	}
	if len(headings) == 0 {
		return ""
	}
	return ", as under " + strings.Join(headings, ", ")
}

// twins returns the project's twin files, whether or not a chosen agent loads both.
func (p *pass) twins() []twins.Pair {
	if p.twinPairs == nil {
		p.twinPairs = append([]twins.Pair{}, twins.Find(slices.Concat(p.guidance.Files, p.guidance.Unseen))...)
	}
	return p.twinPairs
}
