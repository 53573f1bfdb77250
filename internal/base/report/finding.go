package report

import "fmt"

// A Finding is one thing that a check has to say.
type Finding struct {
	ID       string   `json:"id"` // See [IDs].
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Place
	Related *Place  `json:"related,omitempty"` // Another place that is part of the finding.
	Also    []Place `json:"also,omitempty"`    // Further places, after Related.
	Remedy  string  `json:"remedy,omitempty"`  // What to do about it, as a sentence.
	Fix     *Fix    `json:"fix,omitempty"`
	Project string  `json:"project,omitempty"` // In a report on several.
	Source  string  `json:"source,omitempty"`  // "review" if a model found it.

	// Check is the command that owns the rule, "conflicts" or "lint", and keys the finding in a baseline. When it is
	// empty, that is the report's own.
	Check string `json:"-"`
	Pair  *Pair  `json:"-"` // Set when two statements disagree.
}

// Others returns the finding's places besides its own.
func (f Finding) Others() []Place {
	if f.Related == nil {
		return f.Also
	}
	return append([]Place{*f.Related}, f.Also...)
}

// A Place is a line of a file, or a range that starts there. Columns count characters, from 1.
type Place struct {
	Path      string `json:"path"` // With slashes; relative to the project, or absolute outside it.
	Line      int    `json:"line"` // From 1, or 0 for the whole file.
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"` // Of the first character after the range.
	Text      string `json:"text,omitempty"`       // What to quote, if anything.
}

// String returns "path:line", or the path alone.
func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d", p.Path, p.Line)
}

// Outside reports whether the file lies outside the project.
func (p Place) Outside() bool { return isAbs(p.Path) }

// A Pair is two statements that disagree, in the order in which they load.
type Pair struct {
	A, B          Place
	Reason        string   // Why they clash, as a sentence.
	AppliesTo     []string // Where both apply.
	BetweenAgents bool     // No agent loads both.
}

// A Fix is a repair that is certainly right.
type Fix struct {
	Title string `json:"title"` // What it does, as an order without a full stop: "Replace it with docs/setup.md".
	Edits []Edit `json:"edits"`
}

// An Edit replaces a range of a file. An empty range inserts, and in a file that does not exist it creates that file.
type Edit struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	New       string `json:"new"` // Its lines end in "\n", whatever the file's do.
}
