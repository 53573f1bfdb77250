// Package claim reads what a statement asserts, in a form that can be compared. It reads only what is plain: most
// statements yield no claim, or one that nothing else will match.
//
// [Reader.Read] walks a document. context.go reads a statement's headings and lead-in, clause.go cuts it into clauses,
// and each other file reads one kind of claim.
package claim

import (
	"fmt"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

// Kind says what a [Claim] is about. Each kind has one judge.
type Kind uint8

// The kinds of claim, the most telling first.
const (
	Call       Kind = iota // A command is to be run, or is not.
	Pick                   // One option of a family is chosen, or rejected.
	Version                // A runtime or package has a version.
	Amount                 // A known setting has a value.
	Assignment             // KEY=value.
	Path                   // Something is to be done to a path, or is not.
	Order                  // Something is to be done, or is not.
	Twin                   // A whole sentence, with one part left open.
	Label                  // A line with a label says that something is so, or is not.
	Count                  // There are so many of a thing.
)

// A Claim is one thing that a statement asserts. Only claims with the same Kind and Topic are compared.
type Claim struct {
	*Statement
	Kind   Kind
	Topic  string
	Value  string   // What it says of the topic, as a report shows it.
	Rest   []string // The keys of its other words, sorted. They may narrow it.
	Denies bool
	// Firm says that the claim is a plain order or setting. One that is only listed, described or advised is not.
	Firm      bool
	Exclusive bool // It says that there is no other way, or that a count is of all there are.

	Command  shell.Command // Of a Call.
	Family   *words.Family // Of a Pick.
	Setting  *words.Setting
	Interval Interval // Of a Version, Amount or Count.
}

// A Statement is a statement of a document, with what its surroundings say about it.
type Statement struct {
	document.Statement
	Source  int
	Block   *document.Block
	Section *document.Section
	Context
	PassedOver string // Why it was not read, if it was not.
}

// An Interval is the values that a claim allows, both ends included.
type Interval struct{ Low, High float64 }

// Overlaps reports whether some value is in both intervals.
func (i Interval) Overlaps(other Interval) bool { return i.Low <= other.High && other.Low <= i.High }

// with returns the smallest interval that holds both.
func (i Interval) with(other Interval) Interval {
	return Interval{min(i.Low, other.Low), max(i.High, other.High)}
}

// String describes the claim for "lore conflicts --explain".
func (c *Claim) String() string {
	verb := "calls for"
	if c.Denies {
		verb = "rules out"
	}
	var text string
	switch c.Kind {
	case Call:
		text = fmt.Sprintf("%s the command %q", verb, c.Value)
	case Pick:
		text = fmt.Sprintf("%s %s as the %s", verb, c.Value, c.Family.Name)
	case Path, Order:
		text = fmt.Sprintf("%s %q", verb, c.Value)
	case Label:
		return fmt.Sprintf("says something of the label %q, which another agent's file could deny", c.Topic)
	case Twin:
		text = fmt.Sprintf("is a sentence that could stand elsewhere with something else for %q", c.Value)
	case Amount:
		text = fmt.Sprintf("gives a setting (%s) the value %s", strings.TrimSpace(c.Topic), c.Value)
	default:
		text = fmt.Sprintf("gives %q the value %s", c.Topic, c.Value)
	}
	if len(c.Rest) > 0 {
		text += ", narrowed by the words: " + strings.Join(c.Rest, ", ")
	}
	return text
}
