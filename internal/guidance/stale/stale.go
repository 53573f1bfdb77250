// Package stale finds the paths, scripts and targets that guidance names and the project no longer has.
//
// Most text that looks like a path is not one, and most names that do not resolve are examples or generated files.
// So a name is reported only on evidence: git shows that it was removed after the line was written, or it is a file of
// a folder that exists, or it is one entry of a list whose other entries exist.
package stale

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/codespan"
)

// A Reference is a name in guidance that leads nowhere.
type Reference struct {
	Line    int
	Name    string
	Problem string // A sentence.
	Instead string // The likely new name, if there is one.
	Certain bool
}

// A checker checks one guidance file.
type checker struct {
	*Tree
	doc     *document.Document
	bases   []string // Where a relative name may start, the most likely first.
	governs string
	found   []Reference
	seen    map[string]bool

	outlived func(line, path string) bool

	section *document.Section
	block   *document.Block
	index   int // Of the statement in the block.
	text    document.Statement
	folders []string        // Those that the section has named so far, which a later name may be relative to.
	listed  map[string]bool // The entries of the section's lists of files.
}

// Check returns the stale references of a guidance file that lies in one folder of the tree and governs another,
// each name once. outlived tells whether the file already had a line when the project last had a path.
func (t *Tree) Check(doc *document.Document, liesIn, governs string, outlived func(line, path string) bool) []Reference {
	c := &checker{Tree: t, doc: doc, governs: governs, outlived: outlived, seen: map[string]bool{}}
	c.bases = slices.Compact(append([]string{liesIn}, ancestors(governs)...))
	for i := range doc.Sections {
		c.section, c.folders = &doc.Sections[i], nil
		c.noteHeadingFolders()
		c.noteLists()
		if c.block = c.section.Heading; c.block != nil {
			c.checkProse()
		}
		for _, c.block = range c.section.Blocks {
			switch {
			case slices.Contains(c.block.Marks, "ignore"):
			case c.block.Kind == document.Code:
				c.checkCode()
			default:
				c.checkProse()
			}
		}
	}
	slices.SortStableFunc(c.found, func(a, b Reference) int { return cmp.Compare(a.Line, b.Line) })
	return c.found
}

// ancestors returns a folder and those above it, up to ".".
func ancestors(dir string) []string {
	list := []string{dir}
	for dir != "." && dir != "/" {
		dir = path.Dir(dir)
		list = append(list, dir)
	}
	return list
}

func (c *checker) report(r Reference) {
	key, recent := strings.TrimSuffix(r.Name, "/"), " "+strings.ToLower(c.wordsBefore(r.Name))
	unmade := slices.ContainsFunc(cues().Unmade, func(cue string) bool { return strings.HasSuffix(recent, " "+cue) })
	unmade = unmade || strings.HasPrefix(c.sentence(), "No `") // And the whole list that follows.
	if c.seen[key] {
		return
	}
	// Once the file has said that a thing does not exist, its reader knows.
	if c.seen[key] = true; unmade || says(c.sentence(), cues().Absent) || c.leadSays(cues().Absent) {
		return
	}
	r.Line = c.lineOf(r.Name)
	c.found = append(c.found, r)
}

// lineOf returns the number of the statement's line that has a name.
func (c *checker) lineOf(name string) int {
	lines := c.doc.Lines[c.text.Start-1 : c.text.End]
	return c.text.Start + max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, name) }))
}

// leftBehind reports whether a path was removed from under the line that names it. Whoever wrote the line later knew
// that the path was gone, or meant another of that name.
func (c *checker) leftBehind(word, full string) bool {
	return c.once(full) && c.outlived(c.doc.Lines[c.lineOf(word)-1], full)
}

// maxSentence bounds what is read of a statement, so that cost stays linear in a file of one line.
const maxSentence = 2000

func (c *checker) sentence() string { return c.text.Text[:min(len(c.text.Text), maxSentence)] }

func (c *checker) leadSays(phrases []string) bool {
	lead := c.block.Lead
	if lead == nil {
		return false
	}
	text := strings.Join(lead.Cells, " ")
	if n := len(lead.Statements); n > 0 {
		text = lead.Statements[n-1].Text
	}
	return says(text[max(0, len(text)-maxSentence):], phrases)
}

// doubtful reports whether the words around a name suggest that it need not exist.
func (c *checker) doubtful(name string) bool {
	heading := ""
	if n := len(c.section.Headings); n > 0 {
		heading = c.section.Headings[n-1]
	}
	return passes(c.bases[0], cues().Samples) || isMadeUp(name) || says(c.wordsBefore(name), cues().Before) || isOfAnotherCheckout(c.sentence()) ||
		says(c.sentence(), cues().Doubtful) || c.leadSays(cues().Doubtful) || says(heading, cues().Doubtful)
}

// wordsBefore returns the last few words before a name in the sentence.
func (c *checker) wordsBefore(name string) string {
	before, _, _ := strings.Cut(c.sentence(), name)
	words := strings.Fields(strings.TrimRight(codespan.Unquote(before), "`"))
	return strings.Join(words[max(0, len(words)-5):], " ")
}
