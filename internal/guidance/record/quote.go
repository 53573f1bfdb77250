package record

import (
	"cmp"
	"context"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/evidence"
)

const (
	minQuoteBytes = 3
	maxQuoteLines = 4 // A quoted sentence may be wrapped.
)

// A Quote is words of a file, and the line on which they started when they were last checked.
type Quote struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Quote string `json:"quote"`
}

func (q Quote) compare(other Quote) int {
	return cmp.Or(cmp.Compare(q.Path, other.Path), cmp.Compare(q.Line, other.Line))
}

// Find returns the line nearest to its own on which the quote starts, or 0 if there is none within a distance. Blanks
// and Markdown's emphasis and backticks do not count, since models drop them.
func (q Quote) Find(lines []string, distance int) int {
	words := bare(q.Quote)
	if len(words) < minQuoteBytes {
		return 0
	}
	near := min(max(q.Line, 1), len(lines))
	for step := range min(distance, len(lines)) + 1 {
		for _, line := range []int{near - step, near + step} {
			if line < 1 || line > len(lines) {
				continue
			}
			at := strings.Index(bare(strings.Join(lines[line-1:min(line-1+maxQuoteLines, len(lines))], "")), words)
			if at >= 0 && at < len(bare(lines[line-1])) {
				return line
			}
		}
	}
	return 0
}

func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n\r`*>", r) {
			return -1
		}
		return r
	}, text)
}

// A Project is where quotes are looked for.
type Project struct {
	Guides map[string]*discover.File // By name.
	Tree   *evidence.Tree
}

// NewProject returns the project with these guidance files.
func NewProject(files []*discover.File, tree *evidence.Tree) Project {
	p := Project{Guides: map[string]*discover.File{}, Tree: tree}
	for _, file := range files {
		p.Guides[file.Name] = file
	}
	return p
}

// Lines returns the redacted lines of a guidance file or a tracked file, or none if it cannot be read.
func (p Project) Lines(name string) []string {
	if file := p.Guides[name]; file != nil {
		if doc, err := file.Document(); err == nil {
			return doc.Lines
		}
		return nil
	}
	lines, _ := p.Tree.Lines(name)
	return lines
}

// Stands returns a finding with today's lines, and whether its quotes are still there and its absent name is not.
func (p Project) Stands(ctx context.Context, f Finding) (Finding, bool) {
	move := func(q *Quote) bool {
		lines := p.Lines(q.Path)
		q.Line = q.Find(lines, len(lines))
		return q.Line > 0
	}
	if !move(&f.A) {
		return f, false
	}
	if f.B == nil {
		return f, p.Tree.Absent(ctx, f.Absent)
	}
	f.B = new(*f.B)
	return f, move(f.B)
}
