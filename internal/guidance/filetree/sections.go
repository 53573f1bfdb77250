package filetree

import (
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
)

// A Section is the size of one section of a file.
type Section struct {
	Path    string `json:"path"` // As [discover.File.Name].
	Line    int    `json:"line"`
	Heading string `json:"heading"` // Empty above the first heading.
	Tokens  int    `json:"tokens"`
}

// SectionsOf returns a file's sections in order. Together they hold all its lines.
func SectionsOf(file *discover.File) (sections []Section) {
	doc, err := file.Document()
	if err != nil {
		return nil
	}
	for i, section := range doc.Sections {
		from, to := section.Start-1, len(doc.Lines)
		if i == 0 {
			from = 0
		}
		if i+1 < len(doc.Sections) {
			to = doc.Sections[i+1].Start - 1
		}
		bytes := 0
		for _, line := range doc.Lines[from:max(from, to)] {
			bytes += len(line) + len("\n")
		}
		heading := strings.Join(section.Headings[max(0, len(section.Headings)-1):], "")
		sections = append(sections,
			Section{file.Name, max(section.Line, section.Start), heading, discover.Tokens(int64(bytes))})
	}
	return sections
}

// LargestSections returns the sections of a chain's files, the largest first. It is never nil.
func LargestSections(chain *discover.Chain) []Section {
	sections := []Section{}
	for _, entry := range chain.Files {
		sections = append(sections, SectionsOf(entry.File)...)
	}
	slices.SortStableFunc(sections, func(a, b Section) int { return b.Tokens - a.Tokens })
	return sections
}

// OfferedTokens returns what a chain's skills, subagents and commands cost at the start.
func OfferedTokens(chain *discover.Chain) (total int) {
	for _, offer := range chain.Offered {
		total += offer.Tokens
	}
	return total
}

// A Total is what one agent sends at the start.
type Total struct {
	Agent   string `json:"agent"`
	Loaded  int    `json:"loaded"`  // The tokens of the files that load.
	Offered int    `json:"offered"` // Those of the skills' names and descriptions.
}

// TotalOf returns the total of a chain.
func TotalOf(chain *discover.Chain) Total {
	return Total{chain.Agent, chain.Tokens(), OfferedTokens(chain)}
}

// TokensUnder returns the size of the section whose heading is on a line, with the sections nested in it.
func TokensUnder(file *discover.File, line int) (tokens int, isHeading bool) {
	doc, err := file.Document()
	if err != nil {
		return 0, false
	}
	at := slices.IndexFunc(doc.Sections, func(s document.Section) bool { return s.Start <= line && line <= s.Line })
	if at < 0 || doc.Lines[line-1] == "" {
		return 0, false
	}
	// Outer headings may stand directly above a section's own.
	inner := slices.DeleteFunc(slices.Clone(doc.Lines[line:doc.Sections[at].Line]),
		func(text string) bool { return !strings.HasPrefix(text, "#") })
	headings := doc.Sections[at].Headings
	headings = headings[:max(len(headings)-len(inner), 1)]
	for i, size := range SectionsOf(file)[at:] {
		if own := doc.Sections[at+i].Headings; len(own) < len(headings) ||
			!slices.Equal(own[:len(headings)], headings) {
			break
		}
		tokens += size.Tokens
	}
	return tokens, true
}

// CapsOn returns each cap that a file counts towards, from the first chain that has both.
func CapsOn(file *discover.File, chains []*discover.Chain) (caps []discover.Cap) {
	for _, chain := range chains {
		for _, c := range chain.Caps {
			isNew := !slices.ContainsFunc(caps, func(known discover.Cap) bool { return known.Limit == c.Limit })
			if c.File == file && isNew { // A chain that ends with the file is that of its own folder.
				caps = append(caps, c)
			}
		}
	}
	return caps
}
