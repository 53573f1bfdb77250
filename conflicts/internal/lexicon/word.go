// Package lexicon turns text into tokens, each of which points at the [Word] that it means. All that lore knows of
// English, of tools and of units is in the YAML files of the data folder.
package lexicon

import "slices"

// A Word is one meaning. Inflections and synonyms share a Word, so words are compared as pointers.
type Word struct {
	Name    string // Its first spelling.
	Role    Role
	Traits  Trait
	Bound   Bound
	Facets  Facets
	Value   float64  // Of a number that is spelled out.
	Unit    *Unit    // What it measures after a number, or nil.
	Options []Option // The options of families that it names.
	Parts   Set      // The words of a phrase: "commit message" also speaks of a commit.
}

// Is reports whether the word has any of the traits. A nil word has none.
func (w *Word) Is(traits Trait) bool { return w != nil && w.Traits&traits != 0 }

// Role is what a word does in a sentence. data/grammar.yaml describes each.
type Role uint8

// The roles. Content is every word that grammar.yaml does not list.
const (
	Content Role = iota
	Number
	Filler
	Determiner
	Every
	Only
	Pronoun
	Copula
	Of

	Comma
	And
	Or
	Break
	Colon
	Dash
	Open
	Close

	With
	As
	In
	For
	To
	Around
	That
	If
	Unless
	Without
	InsteadOf
	Over
	SuchAs
	Because

	Never
	Not
	No
	Avoid
	Banned
	Frozen
	AskFirst
	Must
	Required
	Prefer
	May
	Allowed
	Optional
	Hedge

	Bygone
	Override
	Blanket
)

var roleNames = map[string]Role{
	"filler": Filler, "determiner": Determiner, "every": Every, "only": Only, "pronoun": Pronoun, "copula": Copula, "of": Of,
	"comma": Comma, "and": And, "or": Or, "break": Break, "colon": Colon, "dash": Dash, "open": Open, "close": Close,
	"with": With, "as": As, "in": In, "for": For, "to": To, "around": Around, "that": That, "if": If, "unless": Unless,
	"without": Without, "instead of": InsteadOf, "over": Over, "such as": SuchAs, "because": Because,
	"never": Never, "not": Not, "no": No, "avoid": Avoid, "banned": Banned, "frozen": Frozen, "ask first": AskFirst,
	"must": Must, "required": Required, "prefer": Prefer, "may": May, "allowed": Allowed, "optional": Optional,
	"hedge": Hedge, "bygone": Bygone, "override": Override, "blanket": Blanket,
}

// Joins reports whether the role links the members of a list.
func (r Role) Joins() bool { return r >= Comma && r <= Or }

// Ends reports whether the role ends a clause.
func (r Role) Ends() bool { return r >= Break && r <= Dash }

// Preposition reports whether the role opens a phrase that says how, where or what for.
func (r Role) Preposition() bool { return r >= With && r <= To }

// Subordinates reports whether the role opens a phrase that is not part of the main clause.
func (r Role) Subordinates() bool { return r >= Around && r <= Because }

// Forbids reports whether the role speaks against something.
func (r Role) Forbids() bool { return r >= Never && r <= AskFirst }

// Modal reports whether the role requires, allows or forbids.
func (r Role) Modal() bool { return r >= Never && r <= Hedge }

// Trait is a set of properties of a content word. data/words.yaml describes each.
type Trait uint64

// The traits.
const (
	Verb Trait = 1 << iota
	Noun
	Uses
	Runs
	Makes
	Places
	Adopts
	Removes
	Decides
	States
	Demands
	Rejects
	Empty
	Weak
	Broad
	Vague
	Setting
	Limit
	Versioned
	Component
	Local
	Consent
	Unasked
	Caption
	Meant
	Platform
	Manner
	Bare
	Outsider
	Parent
	Guidance
	Defers
	Lifts
	Extent
	Wary
	Tool
	Starts
	Edict
	Customary
	Audience
	Here         // See data/grammar.yaml.
	NeedsCapital // Its facets count only when it is written as a name, as "Go" and "Windows" are.

	// Light verbs say little beyond "have it": the thing that they take carries the meaning.
	Light = Uses | Runs | Makes | Places
)

var traitNames = map[string]Trait{
	"verb": Verb, "verb or noun": Verb | Noun, "uses": Verb | Uses, "runs": Verb | Runs, "makes": Verb | Makes,
	"places": Verb | Places, "adopts": Verb | Adopts, "removes": Verb | Removes, "decides": Verb | Decides,
	"states": Verb | States, "demands": Verb | Demands, "rejects": Verb | Rejects, "empty": Empty, "weak": Weak,
	"broad": Broad, "vague": Vague, "setting": Setting, "limit": Limit, "versioned": Versioned, "component": Component,
	"local": Local, "consent": Consent, "unasked": Unasked, "bare": Bare, "outsider": Outsider, "parent": Parent,
	"guidance": Guidance, "manner": Manner, "caption": Caption, "meant": Meant, "defers": Defers, "lifts": Lifts,
	"platform": Platform, "extent": Extent, "wary": Wary, "audience": Audience,
	"customary": Customary, "edict": Edict, "starts": Starts, "tool": Tool,
}

// Bound is how a word limits a number near it.
type Bound uint8

// The bounds. OrMore and OrLess follow their number.
const (
	Exactly Bound = iota
	AtMost
	Below
	AtLeast
	Above
	OrMore
	OrLess
	Through
	Roughly
)

var boundNames = map[string]Bound{
	"at most": AtMost, "below": Below, "at least": AtLeast, "above": Above, "or more": OrMore, "or less": OrLess,
	"through": Through, "roughly": Roughly,
}

// A Unit is a multiple of the base of its dimension.
type Unit struct {
	Dimension string
	Factor    float64
}

// A Family is a set of options of which a project picks one.
type Family struct {
	Name  string
	Topic Set // The words that name the choice itself, and so do not narrow it.
	Needs Need
	Style bool // Each programming language has its own.
	Tool  bool // Running an option's program picks it.
}

// Need is what must be said before a family's options exclude each other.
type Need string

// The needs. data/families.yaml describes each.
const (
	NeedsNothing Need = ""
	NeedsTopic   Need = "topic"
	NeedsSubject Need = "subject"
	NeedsPurpose Need = "purpose"
)

// An Option is a member of a family.
type Option struct {
	Family    *Family
	Name      string
	Ambiguous bool // This spelling is also an everyday word.
}

// A Set is a few words, in the order of the text.
type Set []*Word

// Has reports whether w is in the set.
func (s Set) Has(w *Word) bool { return slices.Contains(s, w) }

// Mentions reports whether w is in the set, or is part of a phrase that is.
func (s Set) Mentions(w *Word) bool {
	return slices.ContainsFunc(s, func(x *Word) bool { return x == w || x.Parts.Has(w) })
}

// Meets reports whether the sets share a word.
func (s Set) Meets(other Set) bool { return slices.ContainsFunc(s, other.Has) }

// Any reports whether a word of the set has one of the traits.
func (s Set) Any(traits Trait) bool {
	return slices.ContainsFunc(s, func(w *Word) bool { return w.Is(traits) })
}

// With returns the set with w in it. Like append, it may reuse the set's storage.
func (s Set) With(w *Word) Set {
	if w == nil || s.Has(w) {
		return s
	}
	return append(s, w)
}

// Without returns a new set of the words that have none of the traits.
func (s Set) Without(traits Trait) Set {
	if !s.Any(traits) {
		return slices.Clip(s)
	}
	return slices.DeleteFunc(slices.Clone(s), func(w *Word) bool { return w.Is(traits) })
}
