// Package twins finds the guides that were made as copies of each other for different agents, such as an AGENTS.md and
// a CLAUDE.md of one folder, and says what each has that the other lacks.
package twins

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lore/lore/discover"
)

// Two files are twins if they share at least this many statements, and this much of each file's.
const (
	minShared    = 5
	minOfSmaller = 0.6
	minOfLarger  = 0.3
)

// A Pair is two twins.
type Pair struct{ A, B Side }

// A Side is one twin, and the statements that only it has.
type Side struct {
	File *discover.File
	Own  []Statement
}

// A Statement is one of a twin's.
type Statement struct {
	Line          int
	Text, Heading string
	words         string
}

// Find returns the twins among some files. Where several are alike, each is paired with the first.
func Find(files []*discover.File) (pairs []Pair) {
	byFolder := map[string][]*discover.File{}
	for _, file := range files {
		if folder, ok := folderOf(file.Name); ok && file.Scope == discover.InProject &&
			!slices.ContainsFunc(byFolder[folder], func(other *discover.File) bool { return other.Name == file.Name }) {
			byFolder[folder] = append(byFolder[folder], file)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		group := byFolder[folder]
		slices.SortFunc(group, func(a, b *discover.File) int {
			return strings.Compare(strings.ToUpper(strings.TrimPrefix(path.Base(a.Name), ".")),
				strings.ToUpper(strings.TrimPrefix(path.Base(b.Name), ".")))
		})
		for i, later := range group {
			for _, earlier := range group[:i] {
				if pair, ok := compare(earlier, later); ok {
					pairs = append(pairs, pair)
					break
				}
			}
		}
	}
	return pairs
}

// folderOf returns the folder that a file is some agent's main guide for.
func folderOf(name string) (folder string, ok bool) {
	for _, main := range []string{".claude/CLAUDE.md", ".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md",
		"GEMINI.md", ".cursorrules", ".windsurfrules"} {
		if folder, ok = strings.CutSuffix("/"+name, "/"+main); ok {
			return folder, true
		}
	}
	return "", false
}

func compare(a, b *discover.File) (Pair, bool) {
	ofA, ofB := statements(a), statements(b)
	pair := Pair{Side{a, without(ofA, ofB)}, Side{b, without(ofB, ofA)}}
	shared := float64(min(len(ofA)-len(pair.A.Own), len(ofB)-len(pair.B.Own)))
	areTwins := shared >= minShared && shared >= minOfSmaller*float64(min(len(ofA), len(ofB))) &&
		shared >= minOfLarger*float64(max(len(ofA), len(ofB)))
	return pair, areTwins
}

func without(list, other []Statement) []Statement {
	has := map[string]bool{}
	for _, s := range other {
		has[s.words] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(s Statement) bool { return has[s.words] })
}

// statements leaves out those that name an agent or its files, since twins are meant to differ there.
func statements(file *discover.File) (list []Statement) {
	doc, err := file.Document()
	if err != nil {
		return nil
	}
	agents := []string{"claude", "codex", "gemini", "copilot", "cursor", "windsurf", "opencode", "agents"}
	for _, section := range doc.Sections {
		heading := strings.Join(section.Headings[max(0, len(section.Headings)-1):], "")
		for _, block := range section.Blocks {
			for _, s := range block.Statements {
				words := strings.FieldsFunc(strings.ToLower(s.Text),
					func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
				if len(words) > 0 && !slices.Contains(block.Marks, "ignore") &&
					!slices.ContainsFunc(words, func(word string) bool { return slices.Contains(agents, word) }) {
					list = append(list, Statement{s.Start, s.Text, heading, strings.Join(words, " ")})
				}
			}
		}
	}
	return list
}
