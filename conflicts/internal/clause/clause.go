// Package clause splits the tokens of a statement into clauses, and finds in each its stance, its verb and its
// phrases. It is a shallow parser for the short orders and facts that guidance is made of, not for English at large.
package clause

import (
	"cmp"
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// Stance is what a clause does with its content.
type Stance uint8

// The stances.
const (
	Mentions  Stance = iota // A fragment with no verb.
	Describes               // States a fact.
	Requires
	Allows
	Forbids
	Waives // Says that it is not required.
	Denies // States that it is not so.
)

// Negative reports whether the stance is against its content.
func (s Stance) Negative() bool { return s >= Forbids }

// Mood is a set of shades of a clause.
type Mood uint32

// The moods.
const (
	Explicit   Mood = 1 << iota // A word of the clause itself gives the stance.
	Soft                        // Prefers or avoids.
	Hedged                      // Leaves room for the opposite, or is read with doubt.
	Only                        // Excludes everything else.
	Universal                   // Says "all", "always" or the like.
	Passive                     // The subject is what the verb acts on.
	Unasked                     // Is about acting without a person's consent.
	Frozen                      // Is about editing, though no verb says so.
	Bygone                      // Is history, a plan or a bad example.
	Detailing                   // Is a fragment that only adds to a whole sentence before it.
	Contrasted                  // Is the rejected half of "X, not Y".
	Secondary                   // Is Later, and is not plainly an order.
	Later                       // Is not the first of its sentence.
	Here                        // Says "here" or "in this package".
	Listing                     // Is one of several that a list was multiplied out to.
	Aside                       // Stands in parentheses.
)

// Part is what a phrase is to its clause.
type Part uint8

// The parts.
const (
	Subject Part = iota
	Object
	Label     // Stands before a colon, or in a table's first column.
	Means     // With X, as X.
	Place     // In X, to X.
	Purpose   // For X, to do X.
	Detail    // That does X.
	Timing    // Before X.
	Condition // If X.
	Exception // Unless X.
	Lacking   // Without X.
	Example   // Such as X.
	Remark    // Because X; not read.
)

// A Phrase is a run of tokens with one part.
type Phrase struct {
	Part        Part
	Preposition *lex.Word
	Tokens      []lex.Token
	Listed      bool // It is a further member of the list that the phrase before it is in.
	Rejected    bool // It follows "not" or "instead of".
	Negated     bool // It is a condition or a detail with a "not".
}

// After reports whether the phrase follows a word of the role.
func (p Phrase) After(role lex.Role) bool { return p.Preposition != nil && p.Preposition.Role == role }

// Head returns the token that the phrase is about: "keys" in "the API keys of users". Its Word is nil if there is
// none.
func (p Phrase) Head() (head lex.Token) {
	for i, t := range p.Tokens {
		switch {
		case t.Role == lex.Of && head.Word != nil && !head.Is(lex.Empty) && !t.Written(lex.Ideograph):
			return head
		case t.Role == lex.Determiner && head.Word != nil && i > 1: // A docstring naming the bug.
			return cmp.Or(Phrase{Tokens: p.Tokens[:i-1]}.Head(), head)
		case t.Role != lex.Content || t.Is(lex.Manner|lex.Unasked):
		case head.Word == nil || head.Is(lex.Empty):
			head = t
		case t.Is(lex.Empty|lex.Weak) && !t.Written(lex.Code), t.Is(lex.Verb) && t.Written(lex.Past), t.Is(lex.Uses) && t.Written(lex.Gerund), isAdverb(t):
		default:
			head = t
		}
	}
	return head
}

func isAdverb(t lex.Token) bool {
	return len(t.Name) > 4 && t.Name[len(t.Name)-2:] == "ly" && !t.Is(lex.Verb) && !t.Written(lex.Named)
}

// A Clause is one order or fact.
type Clause struct {
	Tokens  []lex.Token
	Stance  Stance
	Mood    Mood
	Verbs   []*lex.Word // Several in "never edit or delete".
	Phrases []Phrase
}

// Is reports whether the clause has any of the moods.
func (c *Clause) Is(moods Mood) bool { return c.Mood&moods != 0 }

// Has reports whether the clause has a phrase of the part.
func (c *Clause) Has(part Part) bool {
	return slices.ContainsFunc(c.Phrases, func(p Phrase) bool { return p.Part == part })
}

// HasOwnVerb reports whether the clause has a verb that it did not take over from a lead-in.
func (c *Clause) HasOwnVerb() bool {
	return len(c.Verbs) > 0 && slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Word == c.Verbs[0] })
}

// names reports whether the clause names a thing of its own, as "Never edit generated code" does and "Never run
// these commands" does not.
func (c *Clause) names() bool {
	return slices.ContainsFunc(c.Phrases, func(p Phrase) bool {
		head := p.Head()
		return (p.Part == Object || p.Part == Subject && len(c.Verbs) == 0) && head.Word != nil && !head.Is(lex.Empty|lex.Weak)
	})
}

// Open reports whether the clause is a stance that waits for its content, as "Never:" and "Forbidden commands" do.
func (c *Clause) Open() bool { return c.Is(Explicit|Bygone) && !c.names() }

// Follow completes the clause from the one that introduces it: a label, a lead-in, a column title or a heading.
func (c *Clause) Follow(lead *Clause) {
	c.Mood |= lead.Mood & Bygone
	fragment := c.Stance == Mentions
	switch {
	case c.Is(Explicit) && len(c.Phrases) == 0 && len(c.Verbs) == 0: // Semicolons: never
		c.Verbs, c.Phrases = lead.Verbs, lead.Phrases
		c.Mood |= lead.Mood & Passive
		return
	case c.Is(Explicit), len(c.Verbs) > 0 && len(lead.Verbs) > 0 && !lead.Verbs[0].Is(lex.Light):
	case lead.Open() && (fragment || c.Stance == Requires || lead.Stance.Negative() && !c.Has(Subject)):
		c.Stance, c.Mood = lead.Stance, c.Mood|lead.Mood&^(Passive|Aside)
	case lead.Stance.Negative() && fragment: // What follows a whole ban is its instances, or else the remedy.
		c.Stance, c.Mood = lead.Stance, c.Mood|lead.Mood&^(Passive|Aside)|Hedged
	case fragment && lead.Stance != Mentions:
		c.Stance, c.Mood = lead.Stance, c.Mood|lead.Mood&(Soft|Hedged|Only|Universal)
		if lead.names() || lead.Stance == Describes {
			c.Mood |= Detailing
		}
	}
	if fragment && len(c.Verbs) == 0 {
		c.Verbs = lead.Verbs
	}
	c.Phrases = slices.Clip(c.Phrases)
	for _, p := range lead.Phrases[:min(len(lead.Phrases), maxPhrases)] {
		switch {
		case p.Rejected || p.Part == Example:
		case p.Part <= Label:
			c.Phrases = append(c.Phrases, Phrase{Part: Label, Tokens: p.Tokens})
		case fragment || lead.Open() || !lead.names() || p.Part == Condition:
			c.Phrases = append(c.Phrases, p)
		}
	}
}
