package filetree

import (
	"slices"
	"strings"

	"github.com/lore/lore/discover"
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
		sections = append(sections, Section{file.Name, max(section.Line, section.Start), heading, discover.Tokens(int64(bytes))})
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
