// Package conflicts finds the contradictions in guidance files that load together.
//
// [Find] is the entry point. Parsed documents go in, each with the part of the project that it governs; out come
// the pairs of statements that disagree, split into conflicts and stated overrides. It runs offline, gives the same
// result for the same input, and its cost grows with the text rather than with the number of pairs.
package conflicts

import "github.com/lore/lore/document"

// A Source is one guidance file.
type Source struct {
	Path string // As results should name it.
	// AppliesTo is the directories, relative to the project ("." is all of it), or the globs that the file governs.
	// Two statements are compared only where these overlap, so a file with none is never compared.
	AppliesTo []string
	Order     int // The file's place in its chain. Lower loads first.
	// Agents names the agents that load the file; none means all. Files that share no agent yield only warnings.
	Agents   []string
	User     bool // The file is the user's own rather than the project's, and yields only warnings.
	Document *document.Document
}

// Options adjusts [Find]. The zero value is the default.
type Options struct {
	// Families adds sets of exclusive options, by topic, to the built-in ones.
	Families map[string][]string
	// Severity replaces the severity of a kind's conflicts, and [Off] drops them. It cannot make an error of a
	// conflict that involves a user's file.
	Severity map[Kind]Severity
}

// Kind says how two statements disagree.
type Kind string

// The kinds of conflict.
const (
	Polarity Kind = "polarity" // One requires what the other forbids.
	Choice   Kind = "choice"   // They pick options that exclude each other.
	Value    Kind = "value"    // They give one setting two values, or disjoint versions.
	Command  Kind = "command"  // A command is both forbidden and instructed.
)

// Severity says how sure a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // Certain.
	Warning Severity = "warning" // Likely, or not the repository's alone.
	Off     Severity = "off"     // Only for [Options].
)

// A Result is what [Find] found. Its lists are never nil, and are sorted by the place of B and then of A.
type Result struct {
	Conflicts []Conflict `json:"conflicts"`
	// Overrides are the disagreements that the text says are meant. Their severity is always Warning.
	Overrides []Conflict `json:"overrides"`
}

// A Conflict is two statements that disagree.
type Conflict struct {
	// ID comes from the paths and the words of both statements, so it survives moved lines.
	ID        string   `json:"id"`
	Kind      Kind     `json:"kind"`
	Severity  Severity `json:"severity"`
	Reason    string   `json:"reason"`     // Why they clash, as a sentence.
	AppliesTo []string `json:"applies_to"` // Where both apply.
	A         Side     `json:"a"`          // Loads first.
	B         Side     `json:"b"`
	// BetweenAgents says that no agent loads both statements: two agents are told different things.
	BetweenAgents bool `json:"between_agents,omitempty"`
	// Source is "review" for a conflict that the command takes from the record of "lore review". [Find] leaves it
	// empty.
	Source string `json:"source,omitempty"`
}

// A Side is one statement of a [Conflict].
type Side struct {
	Path string `json:"path"`
	Line int    `json:"line"` // Where the statement starts, counted from 1.
	Text string `json:"text"`
}
