package claim

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// An Amount gives a setting a number, or a product a version.
type Amount struct {
	Claim
	Measure
	Product *lex.Word // Nil unless it is a version.
}

// readAmounts adds the amounts of a clause.
func (r *Reader) readAmounts(c *clause.Clause) {
	if c.Stance == clause.Waives || c.Stance == clause.Denies || !lex.HasRole(c.Tokens, lex.Number) {
		return
	}
	first := len(r.claims.Amounts)
	for i := 0; i < len(c.Tokens) && len(r.claims.Amounts) < first+4; i++ {
		at := phraseOf(c, &c.Tokens[i])
		if c.Tokens[i].Role != lex.Number || at < 0 || c.Phrases[at].Rejected || c.Phrases[at].Part >= clause.Exception {
			continue
		}
		q := readQuantity(c.Tokens, i)
		if product := productOf(c, q); product != nil {
			r.readVersion(c, at, q, product)
		} else {
			r.readSetting(c, at, q)
		}
		i = q.end - 1
	}
}

func phraseOf(c *clause.Clause, t *lex.Token) int {
	return slices.IndexFunc(c.Phrases, func(p clause.Phrase) bool {
		for i := range p.Tokens {
			if &p.Tokens[i] == t {
				return true
			}
		}
		return false
	})
}

func (r *Reader) readSetting(c *clause.Clause, at int, q quantity) {
	part := c.Phrases[at].Part
	m := measureOf(q, clauseTokens(c), c.Stance)
	if m == nil || (part == clause.Condition || part == clause.Detail) && !m.Reversed {
		return
	}
	a := &Amount{Claim: r.setting(c, at, q), Measure: *m}
	bounded := m.Bounded()
	r.nameSetting(a)
	// A count of things that exist is no setting, and neither is the "one" of "one component per file".
	set := a.About.Any(lex.Setting) || bounded || a.Dimension != "" && c.Stance != clause.Mentions || q.standsAlone(c.Tokens)
	if set && (len(a.About.Without(lex.Weak)) > 0 || len(a.About) > 0 && bounded) {
		r.claims.Amounts = append(r.claims.Amounts, a)
	}
}

// clauseTokens returns the tokens of a clause with those of its label.
func clauseTokens(c *clause.Clause) []lex.Token {
	tokens := slices.Clip(c.Tokens)
	for _, p := range c.Phrases {
		if p.Part == clause.Label {
			tokens = append(tokens, p.Tokens...)
		}
	}
	return tokens
}

// setting makes a claim whose About names what a quantity measures.
func (r *Reader) setting(c *clause.Clause, at int, q quantity) Claim {
	claim := r.purpose(c, at)
	claim.About = words(claim.About, c.Phrases[at].Tokens)
	claim.Facets = r.lex.Within(facets(c.Phrases[at].Tokens), claim.Facets)
	if !c.Has(clause.Subject) && len(c.Verbs) == 0 {
		claim.About = wordsOf(claim.About, c, clause.Label)
	}
	if c.Is(clause.Aside) {
		claim.Mood |= clause.Hedged
	}
	claim.About = without(claim.About, func(w *lex.Word) bool { return w == q.unit })
	for _, w := range claim.Where {
		if w.Is(lex.Setting) {
			claim.About = claim.About.With(w)
		}
	}
	claim.Where = without(claim.Where, claim.About.Has)
	return claim
}

// nameSetting brings the ways of naming one setting together: "wrap at 80 columns" is about the line length.
func (r *Reader) nameSetting(a *Amount) {
	line, length := r.lex.Word("line"), r.lex.Word("line length")
	// The verb may name the setting ("retry 3 times"), or be a noun after all ("upload size").
	unnamed := len(a.About) == 0 || len(a.About) == 1 && a.About.Any(lex.Setting) && a.Verb.Is(lex.Noun)
	if a.Verb.Is(lex.Setting) || a.Verb != nil && !a.Verb.Is(lex.Light) && unnamed {
		a.About, a.Verb = a.About.With(a.Verb), nil
	}
	if a.Dimension == "time" && a.Verb != nil && a.Verb.Name == "keep" && !a.Bounded() {
		a.About = a.About.With(r.lex.Word("retention"))
	}
	isAddress := func(w *lex.Word) bool { return w.Name == "http" || w.Name == "https" || w.Name == "localhost" }
	if a.About.Has(r.lex.Word("port")) {
		a.About, a.Where = without(a.About, isAddress), without(a.Where, isAddress)
	}
	wraps := a.Verb != nil && a.Verb.Name == "wrap" || a.About.Has(r.lex.Word("wrap"))
	prose := slices.ContainsFunc(a.About, func(w *lex.Word) bool {
		return w != line && w != length && w.Name != "wrap" && !w.Is(lex.Weak|lex.Limit) && w.Facets == 0
	})
	bareLimit := a.Limit && len(a.About.Without(lex.Limit|lex.Weak)) == 0
	if prose && (wraps || a.Dimension == "width") { // The lines of a commit message are not those of the code.
		a.About = without(a.About, func(w *lex.Word) bool { return w == line || w == length || w.Name == "wrap" })
		a.Dimension, a.Limit, a.Verb = "width", true, nil
	} else if a.About.Has(length) || wraps || a.Dimension == "width" && (a.About.Has(line) || bareLimit) {
		a.About = without(a.About, func(w *lex.Word) bool { return w == line || w.Name == "wrap" || w.Name == "code" }).With(length)
		a.Dimension, a.Limit, a.Verb = "width", true, nil
	}
	if a.Dimension == "indent" {
		a.About = a.About.With(r.lex.Word("indent"))
	}
	a.About = without(a.About, func(w *lex.Word) bool {
		return w.Is(lex.Limit) && w != length || w.Name == "size" && a.Dimension == "size"
	})
}
