package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

// checkNearCap reports a chain or a file that has less than a twentieth of a cap left.
func checkNearCap(p *pass) {
	reported := map[[2]string]bool{}
	for _, chain := range p.guidance.Chains {
		for _, c := range chain.Caps {
			key, left := [2]string{c.File.Name, c.Limit}, c.Most-c.Used
			if left < 0 || left*20 > c.Most || reported[key] {
				continue
			}
			reported[key] = true
			p.add(c.File, c.Limit, report.Finding{
				Severity: report.Warning, Remedy: "Shorten the guidance before the next addition is cut off.",
				Message: fmt.Sprintf("With this file, %s has %s left.%s", c.Limit, term.Count(int(left), c.Unit),
					largestSections(chain, c)),
			})
		}
	}
}

// largestSections names, as a sentence after a blank, the sections that take most of a cap.
func largestSections(chain *discover.Chain, c discover.Cap) string {
	var names []string
	for _, s := range filetree.LargestSections(chain) {
		wholeChain := c.Unit == "byte"
		if s.Heading != "" && len(names) < 3 &&
			(s.Path == c.File.Name || wholeChain && !strings.HasPrefix(s.Path, "/")) {
			names = append(names, fmt.Sprintf("%q (%s:%d, %d tokens)", s.Heading, s.Path, s.Line, s.Tokens))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return " The largest sections are " + strings.Join(names, ", ") + "."
}

// overBy says, as sentences after a blank, how far a chain that has a cut is past its cap.
func overBy(chain *discover.Chain, cut discover.Cut) string {
	at := slices.IndexFunc(chain.Caps, func(c discover.Cap) bool {
		return c.Limit == cut.Limit && (c.File == cut.File || c.Unit == "byte") && c.Used > c.Most
	})
	if at < 0 {
		return ""
	}
	c := chain.Caps[at]
	return fmt.Sprintf(" That is %s too many.%s", term.Count(int(c.Used-c.Most), c.Unit), largestSections(chain, c))
}
