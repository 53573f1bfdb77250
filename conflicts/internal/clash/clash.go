// Package clash finds the claims that disagree, in three steps: candidates.go pairs the claims that have one topic and
// load together, a judge for each kind decides on each pair, and limits.go bounds the work and what is reported.
package clash

import (
	"cmp"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/words"
)

// A Source is one file. Sources are given in load order, and a claim's Source is an index into them.
type Source struct {
	Claims    []*claim.Claim
	AppliesTo []string
}

// A Pair is two claims that were compared. A loads first.
type Pair struct {
	A, B *claim.Claim
	Verdict
}

// Level says how sure a disagreement is.
type Level uint8

// The levels.
const (
	None     Level = iota // The pair was passed over.
	Override              // They disagree, and the text says that it is meant.
	Likely
	Certain
)

// A Verdict is what a judge says of a pair.
type Verdict struct {
	Level  Level
	Kind   string // As the package conflicts names it.
	Reason string // How they disagree, as a sentence; or why they were passed over, as a phrase.
	Doubt  string // Why it is only likely, as a phrase.
}

func passOver(reason string) Verdict { return Verdict{Reason: reason} }

// doubted lowers a certain verdict to a likely one.
func (v Verdict) doubted(doubt string) Verdict {
	if v.Level == Certain {
		v.Level, v.Doubt = Likely, doubt
	}
	return v
}

// Find returns the pairs that disagree, one for each two statements, sorted by B and then A. If onPair is not nil, it
// is told of every pair that was compared.
func Find(lexicon *words.Lexicon, sources []Source, onPair func(Pair)) []Pair {
	c := comparison{lexicon, sources}
	var pairs []Pair
	for candidate := range candidates(sources) {
		pair := Pair{candidate.a, candidate.b, c.judge(candidate)}
		if onPair != nil {
			onPair(pair)
		}
		if pair.Level != None {
			pairs = append(pairs, pair)
		}
	}
	slices.SortStableFunc(pairs, func(x, y Pair) int {
		return cmp.Or(inLoadOrder(x.B, y.B), inLoadOrder(x.A, y.A), cmp.Compare(y.Level, x.Level),
			cmp.Compare(x.A.Kind, y.A.Kind))
	})
	pairs = slices.CompactFunc(pairs,
		func(x, y Pair) bool { return x.A.Statement == y.A.Statement && x.B.Statement == y.B.Statement })
	c.extendOverrides(pairs)
	return withinLimits(pairs)
}

func inLoadOrder(a, b *claim.Claim) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Start, b.Start), cmp.Compare(a.Text, b.Text))
}
