package clash

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A likeness is what two gists have in common, and what each has alone.
type likeness struct {
	common lex.Set
	weight int // Two for each specific word in common, and one for each broad one.
	a, b   leftover
}

type leftover struct {
	nouns, verbs, conditions int
	names                    lex.Set
}

func (l leftover) words() int { return l.nouns + l.verbs + len(l.names) }

func isNoun(w *lex.Word) bool {
	return w.Is(lex.Manner) || !w.Is(lex.Weak) && (!w.Is(lex.Verb) || w.Is(lex.Noun))
}

func (f *finder) likenessOf(a, b *claim.Gist) (l likeness) {
	for _, w := range a.About {
		if !b.About.Mentions(w) {
			continue
		}
		switch l.common = append(l.common, w); {
		case w.Is(lex.Weak):
		case w.Is(lex.Broad):
			l.weight++
		default:
			l.weight += 2
		}
	}
	l.a, l.b = f.leftoverOf(a, b), f.leftoverOf(b, a)
	return l
}

func (f *finder) leftoverOf(g, other *claim.Gist) (l leftover) {
	for _, w := range g.About {
		switch {
		case f.covers(&other.Claim, w) && (other.Says(w) || !other.Words.Has(w)): // Another part of its sentence does not count.
		case g.Names.Has(w):
			l.names = append(l.names, w)
		case isNoun(w):
			l.nouns++
		case !w.Is(lex.Weak):
			l.verbs++
		}
	}
	l.conditions = f.missing(g.Conditions, &other.Claim)
	return l
}

// kind returns how two gists of this likeness clash, or 0.
func (l likeness) kind(a, b *claim.Gist) Kind {
	together := a.Source == b.Source
	switch {
	case l.weight == 0:
	case a.Measure != nil:
		if l.oneSetting(together) {
			return Value
		}
	case a.Stance == clause.Forbids && l.oneMatter(l.a, l.b, b, together), b.Stance == clause.Forbids && l.oneMatter(l.b, l.a, a, together):
		return Polarity
	case a.Stance != clause.Forbids && b.Stance != clause.Forbids && a.Entry == nil && b.Entry == nil && l.oneSlot(together):
		return Choice
	}
	return 0
}

// allOf reports whether a gist is a whole sentence, and says nothing but what the two have in common.
func (l likeness) allOf(g *claim.Gist) bool {
	return len(l.common) > 1 && len(l.common) == len(g.About) && len(g.Conditions) == 0 && !g.Is(clause.Secondary)
}

// sameOccasion reports whether neither has a condition of its own, nor each an action of its own.
func (l likeness) sameOccasion() bool {
	return l.a.conditions+l.b.conditions == 0 && min(l.a.verbs, l.b.verbs) == 0
}

// oneSetting reports whether two numbers are for the same thing.
func (l likeness) oneSetting(together bool) bool {
	extra := l.a.nouns + l.b.nouns + len(l.a.names) + len(l.b.names)
	return l.sameOccasion() && (extra == 0 && l.weight > 1 || extra == 1 && l.weight > 2 && !together || extra == 1 && l.weight > 3)
}

// oneMatter reports whether a rule is about all that a ban is about.
func (l likeness) oneMatter(ban, more leftover, rule *claim.Gist, together bool) bool {
	if ban.conditions > 0 || ban.nouns+len(ban.names) > 0 || rule.Is(clause.Only) {
		return false
	}
	if together {
		return l.weight > 2 && ban.verbs+more.words()+more.conditions == 0
	}
	telling := len(l.common) > 1 || len(l.common[0].Options) == 0 && more.verbs+more.conditions == 0 || rule.Is(clause.Universal)
	meant := rule.Stance == clause.Requires || l.weight > 2 && more.words() == 0
	return telling && meant && l.weight > 1+2*ban.verbs && l.weight > more.nouns+len(more.names)
}

// oneSlot reports whether two sentences differ in a name, and in little else.
func (l likeness) oneSlot(together bool) bool {
	if len(l.a.names) != 1 || len(l.b.names) != 1 || !l.sameOccasion() {
		return false
	}
	rivals := slices.ContainsFunc(l.a.names[0].Options, func(x lex.Option) bool {
		return slices.ContainsFunc(l.b.names[0].Options, func(y lex.Option) bool { return x.Family == y.Family && x.Name != y.Name })
	})
	extra := l.a.nouns + l.b.nouns
	if rivals {
		return extra == 0 || !together && l.weight > 1 && min(l.a.nouns, l.b.nouns) == 0 && extra < 3
	}
	several := func(w *lex.Word) bool { return strings.ContainsAny(w.Name, " ./") } // Commands and files do not exclude each other.
	return !together && l.weight > 2 && extra == 0 && !several(l.a.names[0]) && !several(l.b.names[0])
}
