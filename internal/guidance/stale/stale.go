// Package stale finds what guidance says of a project that the project no longer bears out: paths and scripts,
// versions, tools, names in the code, places in files, and counts. Each is a method of [Tree], in a file of its own.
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

// A Guide is a guidance file of the tree.
type Guide struct {
	Doc     *document.Document
	Name    string
	Governs string // A folder.
	// Loose marks a file that may speak of other projects, or of plans, as skills and docs do. It takes more evidence.
	Loose bool
}

// A Reference is a name in guidance that the project does not bear out.
type Reference struct {
	Line     int
	Again    []int // Later lines that have the same name.
	Name     string
	Problem  string // A sentence.
	Instead  string // The likely new name, if there is one.
	Certain  bool
	Old, New string // A text of those lines, and what surely belongs in its place; or both empty.
}

// A checker checks one guidance file.
type checker struct {
	*Tree
	Guide
	bases []string // Where a relative name may start, the most likely first.
	found []Reference
	seen  map[string]bool
	place map[string]int // In found, by name.

	section *document.Section
	block   *document.Block
	text    document.Statement
	folders []string        // Those that the section has named so far, which a later name may be relative to.
	listed  map[string]bool // The entries of the section's lists of files.
}

func (t *Tree) checker(g Guide) *checker {
	bases := slices.Compact(append([]string{path.Dir(g.Name)}, ancestors(g.Governs)...))
	return &checker{Tree: t, Guide: g, bases: bases, seen: map[string]bool{}, place: map[string]int{}}
}

// Paths returns the paths, scripts and targets that a guide names and the project does not have, each once.
func (t *Tree) Paths(g Guide) []Reference {
	c := t.checker(g)
	c.eachBlock(c.noteLists, func() {
		if c.block.Kind == document.Code {
			c.checkCode()
		} else {
			c.checkProse()
		}
	})
	return c.references()
}

// eachBlock visits the headings and blocks that are not marked to be ignored. enter, if set, starts each section.
func (c *checker) eachBlock(enter, visit func()) {
	for i := range c.Doc.Sections {
		c.section, c.folders = &c.Doc.Sections[i], nil
		if c.noteHeadingFolders(); enter != nil {
			enter()
		}
		if c.block = c.section.Heading; c.block != nil && c.block != c.section.Blocks[0] {
			visit()
		}
		for _, c.block = range c.section.Blocks {
			if !slices.Contains(c.block.Marks, "ignore") && c.ctx.Err() == nil {
				visit()
			}
		}
	}
}

// eachStatement visits every statement with its spans, and returns what the visits have reported.
func (c *checker) eachStatement(visit func(spans []document.Span)) []Reference {
	c.eachBlock(nil, func() {
		for i := range c.block.Statements {
			c.text = c.block.Statements[i]
			visit(slices.DeleteFunc(c.block.Spans(i), func(span document.Span) bool { return span.To > maxSentence }))
		}
	})
	return c.references()
}

func (c *checker) references() []Reference {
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
	key := strings.TrimSuffix(r.Name, "/")
	if c.seen[key] {
		c.noteAgain(r.Name)
		return
	}
	// Once the file has said that a thing does not exist, its reader knows.
	if c.seen[key] = true; !c.saysAbsent(r.Name) {
		r.Line, c.place[key] = c.lineOf(r.Name), len(c.found)
		c.found = append(c.found, r)
	}
}

// noteAgain adds the statement's line to the reference that a name already has, if any.
func (c *checker) noteAgain(name string) {
	if at, ok := c.place[strings.TrimSuffix(name, "/")]; ok && !c.saysAbsent(name) {
		r, line := &c.found[at], c.lineOf(name)
		if line != r.Line && !slices.Contains(r.Again, line) && len(r.Again) < maxAgain {
			r.Again = append(r.Again, line)
		}
	}
}

const maxAgain = 50

// saysAbsent reports whether the statement says that a thing is gone, or is yet to be made.
func (c *checker) saysAbsent(name string) bool {
	return c.isUnmade(name) || strings.HasPrefix(c.sentence(), "No `") || // And the whole list that follows.
		says(c.sentence(), cues().Absent) || c.leadSays(cues().Absent)
}

// isUnmade reports whether the words right before a name say that it is yet to be made, or is not the one to use.
func (c *checker) isUnmade(name string) bool {
	recent := " " + strings.ToLower(c.wordsBefore(name))
	return slices.ContainsFunc(cues().Unmade, func(cue string) bool { return strings.HasSuffix(recent, " "+cue) })
}

// IsSample reports whether a file lies in a sample project or a template, whose guidance is itself an example.
func IsSample(name string) bool { return passes(path.Dir(name), cues().Samples) }

// lineOf returns the number of the statement's line that has a name.
func (c *checker) lineOf(name string) int {
	lines := c.Doc.Lines[c.text.Start-1 : c.text.End]
	return c.text.Start + max(0,
		slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, name) }))
}

// leftBehind reports whether a path was removed from under the line that names it. Whoever wrote the line later knew
// that the path was gone, or meant another of that name.
func (c *checker) leftBehind(word, full string) bool {
	return c.once(full) && c.history.Outlived(c.Name, c.Doc.Lines[c.lineOf(word)-1], full)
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
	return c.Loose || passes(c.bases[0], cues().Samples) || isMadeUp(name) ||
		says(c.wordsBefore(name), cues().Before) || isOfAnotherCheckout(c.sentence()) ||
		says(c.sentence(), cues().Doubtful) || c.leadSays(cues().Doubtful) ||
		says(heading, cues().Doubtful)
}

// wordsBefore returns the last few words before a name in the sentence.
func (c *checker) wordsBefore(name string) string {
	before, _, _ := strings.Cut(c.sentence(), name)
	words := strings.Fields(strings.TrimRight(codespan.Unquote(before), "`"))
	return strings.Join(words[max(0, len(words)-5):], " ")
}
