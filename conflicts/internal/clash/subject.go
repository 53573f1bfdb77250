package clash

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// fit is how closely two claims are about the same thing.
type fit uint8

const (
	apart    fit = iota
	narrower     // One names a special case of the other's subject.
	near         // The subject is the same, and one says more of where or when.
	same
)

// extras counts what a claim says that the other and its surroundings do not.
type extras struct{ about, weak, where, conditions int }

func (e extras) any() bool { return e.about+e.where+e.conditions > 0 }

func (f *finder) extrasOf(c, other *claim.Claim) (e extras) {
	for _, w := range c.About {
		switch {
		case f.covers(other, w):
		case w.Is(lex.Weak):
			e.weak++
		default:
			e.about++
		}
	}
	e.where, e.conditions = f.missing(c.Where, other), f.missing(c.Conditions, other)
	return e
}

// covers reports whether a claim speaks of w, or lies in the folder that w names.
func (f *finder) covers(c *claim.Claim, w *lex.Word) bool {
	return c.Implies(w) || f.lex.Holds(w, c.Facets) || strings.Contains(w.Name, "/") && claim.NamesFolder(w, f.sources[c.Source].AppliesTo)
}

// missing counts the telling words of set that c does not cover.
func (f *finder) missing(set lex.Set, c *claim.Claim) (n int) {
	for _, w := range set {
		if !w.Is(lex.Weak) && !f.covers(c, w) {
			n++
		}
	}
	return n
}

// elsewhere reports whether c is limited to a path or a special circumstance that the other claim is not in.
func (f *finder) elsewhere(c, other *claim.Claim) bool {
	foreign := func(w *lex.Word) bool { return strings.Contains(w.Name, "/") && !f.covers(other, w) }
	return c.Entry != nil && foreign(c.Entry) || slices.ContainsFunc(c.Where, foreign) || slices.ContainsFunc(c.About, foreign) ||
		slices.ContainsFunc(c.Conditions, foreign) || f.lex.Special(c.Facets, other.Facets) && !other.Is(clause.Universal)
}

func (f *finder) fitOf(a, b *claim.Claim) fit {
	x, y := f.extrasOf(a, b), f.extrasOf(b, a)
	switch {
	case f.elsewhere(a, b) || f.elsewhere(b, a):
		return apart
	case x.about > 0 && y.about > 0, x.where > 0 && y.where > 0 && !a.About.Meets(b.About), x.conditions > 0 && y.any(), y.conditions > 0 && x.any():
		return apart
	case (x.weak > 0 || x.about > 0) && (y.weak > 0 || y.about > 0) && !a.About.Meets(b.About):
		return apart // "Files" and "modules".
	case x.about+y.about > 2:
		return apart
	case x.about+y.about > 0 || x.conditions+y.conditions > 0 || x.where > 0 && y.where > 0:
		return narrower
	case x.where+y.where > 0 || otherActions(a, b):
		return near
	}
	return same
}

// otherActions reports whether two claims are about doing different things, as storing and displaying are.
func otherActions(a, b *claim.Claim) bool {
	return a.Verb != nil && b.Verb != nil && !a.Verb.Is(lex.Light) && !b.Verb.Is(lex.Light) && !b.Says(a.Verb) && !a.Says(b.Verb)
}

// ownStyles reports whether two claims about style are each for another programming language, even if neither says so.
func (f *finder) ownStyles(a, b *claim.Claim) bool {
	if a.Is(clause.Universal) {
		return false
	}
	if f.lex.Format(a.Facets) != f.lex.Format(b.Facets) {
		return true // Makefiles need tabs, whatever the code does.
	}
	return f.lex.Apart(f.lex.Within(f.lex.Languages(a.Facets), a.Languages), f.lex.Within(f.lex.Languages(b.Facets), b.Languages))
}

// sure returns Certain if the condition holds and neither claim leaves room for doubt.
func sure(condition bool, a, b *claim.Claim) Level {
	if condition && !a.Is(clause.Hedged) && !b.Is(clause.Hedged) && !a.Long && !b.Long && !a.Doubtful && !b.Doubtful {
		return Certain
	}
	return Likely
}

// quote joins words for a message, spelled as the claim's statement spells them.
func (f *finder) quote(words lex.Set, c *claim.Claim) string {
	tokens := f.lex.Tokens(nil, c.Text)
	var text strings.Builder
	for i, w := range words {
		token := lex.Token{Text: w.Name}
		if at := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Word == w }); at >= 0 {
			token = tokens[at]
		}
		if i > 0 && !token.Written(lex.Ideograph) {
			text.WriteByte(' ')
		}
		if !token.Written(lex.Named) {
			token.Text = strings.ToLower(token.Text)
		}
		text.WriteString(token.Text)
	}
	return quote(text.String())
}

// shared returns the words of a's subject that b speaks of too, or else all of it.
func shared(a, b *claim.Claim) lex.Set {
	if both := slices.DeleteFunc(slices.Clone(a.About), func(w *lex.Word) bool { return !b.Implies(w) }); len(both) > 0 {
		return both
	}
	return a.About
}

func quote(text string) string { return fmt.Sprintf(`"%s"`, text) }
