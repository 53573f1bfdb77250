package clash

import (
	"fmt"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// measures is the group of the gists that have a number.
var measures = &lex.Family{}

// gistKeys files a ban under its nouns, since a rule must have them all, and likewise a gist with a name or a number.
func gistKeys(g *claim.Gist, k *keys) {
	if g.Measure != nil {
		k.group = measures
	}
	ban := g.Stance == clause.Forbids && g.Measure == nil
	if !ban {
		k.has = append(k.has, g.About...)
	}
	if !ban && g.Measure == nil && len(g.Names) == 0 {
		return
	}
	for _, w := range g.About {
		if isNoun(w) && (ban || !g.Names.Has(w)) {
			k.needs = append(k.needs, w)
		}
	}
	if len(k.needs) == 0 {
		k.needs = append(k.needs, g.About...)
	}
}

// judgeGists finds two sentences that are alike but for a negation, a number or a name.
func (f *finder) judgeGists(a, b *claim.Gist) verdict {
	if !plainPair(a, b) {
		return verdict{}
	}
	l := f.likenessOf(a, b)
	kind := l.kind(a, b)
	if kind == 0 || f.elsewhere(&a.Claim, &b.Claim) || f.elsewhere(&b.Claim, &a.Claim) {
		return verdict{}
	}
	ordered := kind == Value || kind == Polarity && min(a.Stance, b.Stance) == clause.Requires
	level := sure(ordered && a.Source != b.Source && l.allOf(a) && l.allOf(b), &a.Claim, &b.Claim)
	return verdict{level: discount(level, &a.Claim, &b.Claim, false), kind: kind, reason: func() string {
		matter := f.quote(l.common, &a.Claim)
		switch kind {
		case Value:
			return fmt.Sprintf(twoValues, matter, a.Measure.Written, b.Measure.Written)
		case Choice:
			return fmt.Sprintf(settledDifferently, matter, f.quote(l.a.names, &a.Claim), f.quote(l.b.names, &b.Claim))
		}
		return fmt.Sprintf(opposed, matter, treatment(&a.Claim), treatment(&b.Claim))
	}}
}

// plainPair reports whether two gists are plain enough, and far enough apart, for their words alone to count.
func plainPair(a, b *claim.Gist) bool {
	together := a.Source == b.Source
	switch {
	case a.Section == b.Section, a.Doubtful, b.Doubtful, a.Yields:
		return false
	case b.Awareness != claim.Overrides && (b.Departs || b.Awareness == claim.Qualifies):
		return false
	case a.Is(clause.Secondary) && b.Is(clause.Secondary), together && (a.Is(clause.Secondary) || b.Is(clause.Secondary)):
		return false
	case a.Measure != nil && !disagree(a.Measure, b.Measure, false):
		return false
	}
	return !otherActions(&a.Claim, &b.Claim) && !mirrored(a.About, b.About)
}

// mirrored reports whether two bags have the same three words in opposite roles: "A imports B" and "B imports A".
func mirrored(a, b lex.Set) bool {
	return len(a) == 3 && len(b) == 3 && a[1].Is(lex.Verb) && a[0] == b[2] && a[1] == b[1] && a[2] == b[0]
}
