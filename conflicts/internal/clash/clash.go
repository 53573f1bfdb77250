// Package clash finds the claims that cannot both be followed. Each kind of conflict has a file, with the words by
// which its claims are indexed and a judge of one pair.
package clash

import (
	"cmp"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// Kind is how two statements disagree. Of two findings on one pair that are equally sure, the lower kind is kept.
type Kind uint8

// The kinds.
const (
	Command Kind = iota + 1
	Choice
	Value
	Polarity
)

// Level is how sure a judge is.
type Level uint8

// The levels.
const (
	None Level = iota
	Likely
	Certain
)

// A Source is the claims of one file. Sources are in load order, and a claim names its own by index.
type Source struct {
	claim.Claims
	AppliesTo []string
	Folder    lex.Set // See [claim.Reader.Folder].
}

// A Clash is two statements that disagree. A loads first.
type Clash struct {
	A, B     *claim.Statement
	Kind     Kind
	Level    Level
	Reason   string
	Override bool // The text says that it is meant.
}

const (
	maxClashes = 3  // For one statement, with those that load before it.
	maxEchoes  = 20 // For one statement, with the later ones of one file.
)

// An echo is a statement and a file that clashes with it.
type echo struct {
	statement *claim.Statement
	source    int
}

type finder struct {
	lex     *lex.Lexicon
	sources []Source
	scopes  []*scope
	found   map[*claim.Statement][]Clash // By B.
	echoes  map[echo]int
}

// Find returns the clashes between claims that load together, sorted by the place of B and then of A.
func Find(l *lex.Lexicon, sources []Source) []Clash {
	f := &finder{lex: l, sources: sources, scopes: scopesOf(sources), found: map[*claim.Statement][]Clash{}, echoes: map[echo]int{}}
	search(f, kind[*claim.Call]{Command, func(c *claim.Claims) []*claim.Call { return c.Calls }, f.callKeys, f.judgeCalls})
	search(f, kind[*claim.Pick]{Choice, func(c *claim.Claims) []*claim.Pick { return c.Picks }, pickKeys, f.judgePicks})
	search(f, kind[*claim.Amount]{Value, func(c *claim.Claims) []*claim.Amount { return c.Amounts }, amountKeys, f.judgeAmounts})
	search(f, kind[*claim.Rule]{Polarity, func(c *claim.Claims) []*claim.Rule { return c.Rules }, ruleKeys, f.judgeRules})
	search(f, kind[*claim.Gist]{Polarity, func(c *claim.Claims) []*claim.Gist { return c.Gists }, gistKeys, f.judgeGists})

	var all []Clash
	for _, clashes := range f.found {
		all = append(all, clashes...)
	}
	slices.SortFunc(all, func(x, y Clash) int { return cmp.Or(compare(x.B, y.B), compare(x.A, y.A)) })
	f.inheritOverrides(all)
	return all
}

func compare(a, b *claim.Statement) int {
	if order := cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Start, b.Start)); order != 0 {
		return order
	}
	return cmp.Compare(a.Text, b.Text)
}

// A verdict is what a judge makes of a pair.
type verdict struct {
	level  Level
	reason func() string // Called only for a clash that is reported.
	kind   Kind          // If it is not that of the judge.
}

// record keeps a verdict on a and b, of which a loads first.
func (f *finder) record(k Kind, a, b *claim.Claim, v verdict) {
	clash := Clash{A: a.Statement, B: b.Statement, Kind: cmp.Or(v.kind, k), Level: v.level}
	if !f.excuse(&clash, a, b) {
		return
	}
	if !beyondChance(clash.Kind, a, b) {
		clash.Level = Likely
	}
	clashes := f.found[clash.B]
	at := slices.IndexFunc(clashes, func(c Clash) bool { return c.A == clash.A })
	if at < 0 && len(clashes) == maxClashes {
		at = slices.IndexFunc(clashes, func(c Clash) bool { return c.Level < clash.Level })
	}
	switch {
	case at < 0 && len(clashes) < maxClashes:
		clash.Reason = v.reason()
		f.found[clash.B] = append(clashes, clash)
		f.echoes[echo{clash.A, clash.B.Source}]++
	case at >= 0 && clashes[at].Level < clash.Level:
		clash.Reason = v.reason()
		clashes[at] = clash
	}
}
