// Package review has a model read a project's guidance. It plans tasks from redacted text, checks every quote in the
// answers, and keeps the findings in the record, from which the offline checks show them.
//
// [NewPlan] says what is due, and [Plan.Run] asks a reader. The prompts are in the folder prompts.
package review

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/record"
)

// The kinds of task.
const (
	Pairs = "pairs" // Files that load together, against each other.
	Facts = "facts" // One file against the code.
)

var (
	//go:embed prompts/pairs.md
	pairsPrompt string
	//go:embed prompts/facts.md
	factsPrompt string
)

// A Task is one question to a reader.
type Task struct {
	Kind   string   `json:"kind"`
	Paths  []string `json:"paths"`
	Tokens int      `json:"tokens"`
	Due    bool     `json:"due"`
	Error  string   `json:"error,omitempty"` // Why it failed in this run, and is still due.

	key      string // Leaves out the prompt, so that a new release of lore makes nothing due.
	text     string
	passages []passage
}

// A passage is a run of lines of one file.
type passage struct {
	*guide
	from, to int
}

// A guide is a guidance file, and the others that have the same text.
type guide struct {
	*discover.File
	lines  []string
	copies []*discover.File
}

func (g *guide) whole() passage { return passage{g, 1, len(g.lines)} }

func (p passage) bytes() (n int) {
	for _, line := range p.lines[p.from-1 : p.to] {
		n += len(line) + len("1: \n")
	}
	return n
}

func newTask(kind string, passages []passage, evidence string) *Task {
	t := &Task{Kind: kind, passages: passages}
	var body strings.Builder
	for i, p := range passages {
		if i == 0 || passages[i-1].guide != p.guide {
			t.Paths = append(t.Paths, p.Name)
			body.WriteString(p.header())
		}
		writeLines(&body, p.lines, p.from, p.to)
	}
	body.WriteString(evidence)
	t.key = hash(kind + body.String())
	t.text = map[string]string{Pairs: pairsPrompt, Facts: factsPrompt}[kind] + body.String()
	t.Tokens = tokens(len(t.text))
	return t
}

func (g *guide) header() string {
	var header strings.Builder
	fmt.Fprintf(&header, "\n=== %s (%s)\n", g.Name, whereItLoads(g.File))
	for _, other := range g.copies {
		fmt.Fprintf(&header, "=== The same text is in %s (%s)\n", other.Name, whereItLoads(other))
	}
	return header.String()
}

func whereItLoads(file *discover.File) string {
	scope := strings.Join(file.AppliesTo, ", ")
	if scope == "." || scope == "" {
		scope = "the whole project"
	}
	if file.Kind == discover.Skill {
		return "a skill, which loads when it is chosen; offered in " + scope
	}
	return "applies to " + scope + "; read by " + strings.Join(file.Agents, ", ")
}

// writeLines writes the lines that are not blank, each with its number.
func writeLines(to *strings.Builder, lines []string, first, last int) {
	for n := first; n <= last; n++ {
		if lines[n-1] != "" {
			fmt.Fprintf(to, "%d: %s\n", n, lines[n-1])
		}
	}
}

// holds reports whether a line of a file was sent in the task.
func (t *Task) holds(q record.Quote) bool {
	return slices.ContainsFunc(t.passages, func(p passage) bool {
		isCopy := slices.ContainsFunc(p.copies, func(file *discover.File) bool { return file.Name == q.Path })
		return (p.Name == q.Path || isCopy) && p.from <= q.Line && q.Line <= p.to
	})
}

// isPrivate reports whether the task holds a file that is not the project's. Nothing of such a task is recorded.
func (t *Task) isPrivate() bool {
	return slices.ContainsFunc(t.passages, func(p passage) bool { return p.Scope != discover.InProject })
}

// String names the task for a person.
func (t *Task) String() string {
	if n := len(t.Paths); n > 2 {
		return fmt.Sprintf("%s of %s, %s and %d more", t.Kind, t.Paths[0], t.Paths[n-1], n-2)
	}
	return t.Kind + " of " + strings.Join(t.Paths, " and ")
}

func tokens(bytes int) int { return discover.Tokens(int64(bytes)) }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
