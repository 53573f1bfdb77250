// Package words cuts a statement into tokens, and says what lore knows of each. All that it knows is in the YAML files
// of the folder data.
package words

import "github.com/lore/lore/internal/guidance/shell"

// A Word is what lore knows of a word or phrase. Its inflections and synonyms share it.
type Word struct {
	Key           string // Equal for words that mean the same.
	Roles         Role
	Options       []Option
	Circumstances Circumstances
	Unit          *Unit
	Number        float64 // Of a number that is written in letters.
}

// A Role is a set of jobs that a word can have in a sentence. data/grammar.yaml explains each.
type Role uint64

// The roles.
const (
	Filler Role = 1 << iota
	Article
	Copula
	Preposition
	Verb
	LightVerb
	Runs
	Uses
	Requires
	Forbids
	Forbidden
	Negates
	Opposite
	Hedges
	Condition
	Timing
	Reason
	Example
	Contrast
	Conjunction
	Exclusive
	Universal
	History
	Excuse
	Blanket
	Parent
	AtMost
	AtLeast
	OrMore
	Total
	BadHeading
	BadLabel
	GeneralHeading
	BadExample
	Versioned
	Ordinal
)

var roleNames = map[string]Role{
	"filler": Filler, "preposition": Preposition, "verb": Verb, "light verb": LightVerb, "runs": Runs,
	"requires": Requires, "forbids": Forbids, "forbidden": Forbidden, "negates": Negates, "hedges": Hedges,
	"condition": Condition, "reason": Reason, "example": Example, "contrast": Contrast, "conjunction": Conjunction,
	"exclusive": Exclusive, "universal": Universal, "history": History, "excuse": Excuse, "blanket": Blanket,
	"at most": AtMost, "at least": AtLeast, "or more": OrMore, "total": Total, "bad heading": BadHeading,
	"general heading": GeneralHeading, "bad example": BadExample, "versioned": Versioned, "ordinal": Ordinal,
	"copula": Copula, "timing": Timing, "bad label": BadLabel, "parent": Parent, "article": Article, "uses": Uses,
}

// A Family is a set of options of which a project picks one. data/families.yaml explains its fields.
type Family struct {
	Name         string
	Topic        []string // The keys of the words that name the choice itself.
	NeedsTopic   bool
	NeedsSubject bool
	Style        bool
}

// An Option is one member of a family.
type Option struct {
	Family   *Family
	Name     string
	Everyday bool // This spelling is also an ordinary word.
}

// ManagerFamily returns the name of the family that a package manager belongs to.
func ManagerFamily(m shell.Manager) string { return m.Ecosystem + " package manager" }

// A Unit is what may follow a number.
type Unit struct {
	Dimension string
	Factor    float64 // How many of the dimension's base unit it is worth.
}

// A Setting is a number that a project fixes once. data/settings.yaml explains its fields.
type Setting struct {
	Name         string
	Names, Also  []string // Keys of words.
	Dimension    string
	NeedsSubject bool
}

// Circumstances is a set of values from data/circumstances.yaml, such as "Python" and "in CI".
type Circumstances uint64
