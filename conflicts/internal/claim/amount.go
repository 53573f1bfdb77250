package claim

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// An Amount gives a setting a number, or a product a version.
type Amount struct {
	Claim
	Product   *lex.Word // Nil unless it is a version.
	Dimension string    // Of its unit; may be empty.
	Low, High float64   // What it admits, ends included. A version counts as major.minor.patch in base 1000.
	Number    float64   // The one that is written, in the dimension's base.
	Limit     bool      // It is called a limit, whichever way it points.
	Written   string
}

// readAmounts adds the amounts of a clause.
func (r *Reader) readAmounts(c *clause.Clause) {
	if c.Stance == clause.Waives || c.Stance == clause.Denies || !hasRole(c.Tokens, lex.Number) {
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

// A quantity is a number, a range or a list of numbers, with its unit and bound.
type quantity struct {
	start, end int
	numbers    []lex.Token
	unit       *lex.Word
	unitText   string
	bound      lex.Bound
	lastBound  lex.Bound // Of the second number in ">=3.9, <3.13".
}

func readQuantity(tokens []lex.Token, i int) quantity {
	q := quantity{start: i, end: i + 1, numbers: tokens[i : i+1 : i+1]}
	for j := i - 1; j >= 0 && j >= i-2 && q.bound == lex.Exactly && tokens[j].Role > lex.Number; j-- {
		if b := tokens[j].Bound; b != lex.Through && b != lex.OrMore && b != lex.OrLess {
			q.bound = b
		}
	}
	for ; q.end < len(tokens); q.end++ {
		t := tokens[q.end]
		more := slices.IndexFunc(tokens[q.end:min(q.end+3, len(tokens))], func(t lex.Token) bool { return t.Role <= lex.Number })
		switch {
		case t.Unit != nil && q.unit == nil:
			q.unit, q.unitText = t.Word, t.Text
		case t.Bound == lex.OrMore:
			q.bound = lex.AtLeast
		case t.Bound == lex.OrLess:
			q.bound = lex.AtMost
		case more > 0 && tokens[q.end+more].Role == lex.Number && (t.Role.Joins() || t.Bound != lex.Exactly):
			q.end += more
			q.numbers, q.lastBound = append(q.numbers, tokens[q.end]), tokens[q.end-1].Bound
		default:
			return q
		}
	}
	return q
}

func (q quantity) written() string {
	text := q.numbers[0].Text
	if len(q.numbers) > 1 {
		text += " to " + q.numbers[len(q.numbers)-1].Text
	}
	if q.unit != nil && q.unit.Unit.Dimension != "count" {
		text += " " + q.unitText
	}
	switch {
	case len(q.numbers) > 1:
	case q.bound == lex.AtMost:
		text = "at most " + text
	case q.bound == lex.Below:
		text = "under " + text
	case q.bound == lex.AtLeast:
		text = "at least " + text
	case q.bound == lex.Above:
		text = "over " + text
	}
	return strings.Replace(text, " %", "%", 1)
}

func numberOf(t lex.Token) (float64, bool) {
	if t.Name != "" {
		return t.Value, true
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(t.Text, ",", ""), "_", ""), 64)
	return n, err == nil
}

var opposites = map[lex.Bound]lex.Bound{lex.Above: lex.AtMost, lex.AtLeast: lex.Below, lex.Below: lex.AtLeast, lex.AtMost: lex.Above}

func (r *Reader) readSetting(c *clause.Clause, at int, q quantity) {
	low, ok := numberOf(q.numbers[0])
	high, alsoOK := numberOf(q.numbers[len(q.numbers)-1])
	limit := false
	tokens := clauseTokens(c)
	for i, t := range tokens {
		limit = limit || t.Is(lex.Limit)
		if t.Bound == lex.Roughly && (t.Role == lex.Filler || q.bound == lex.Roughly) {
			return
		}
		if q.bound == lex.Exactly && (t.Bound == lex.AtMost || t.Bound == lex.AtLeast) && t.Role == lex.Filler && (i == 0 || tokens[i-1].Text != "/") {
			q.bound = t.Bound
		}
	}
	flips := c.Stance == clause.Forbids || slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Is(lex.Rejects) })
	if flips && (q.bound == lex.Above || q.bound == lex.Below || c.Stance == clause.Forbids) {
		if q.bound = opposites[q.bound]; q.bound == lex.Exactly {
			return
		}
	} else if c.Phrases[at].Part == clause.Condition || c.Phrases[at].Part == clause.Detail {
		return
	}
	if !ok || !alsoOK {
		return
	}
	a := &Amount{Claim: r.setting(c, at, q), Limit: limit, Written: q.written()}
	if q.unit != nil {
		a.Dimension, low, high = q.unit.Unit.Dimension, low*q.unit.Unit.Factor, high*q.unit.Unit.Factor
	}
	a.Number, a.Low, a.High = low, low, high
	if len(q.numbers) == 1 && (q.bound == lex.AtMost || q.bound == lex.Below) {
		a.Low = math.Inf(-1)
	} else if len(q.numbers) == 1 && (q.bound == lex.AtLeast || q.bound == lex.Above) {
		a.High = math.Inf(1)
	}
	r.nameSetting(a)
	// A count of things that exist is no setting, and neither is the "one" of "one component per file".
	set := a.About.Any(lex.Setting) || q.bound != lex.Exactly || limit || a.Dimension != "" && c.Stance != clause.Mentions ||
		q.numbers[0].Name == "" && (q.end == len(c.Tokens) && q.start > 0 && c.Tokens[q.start-1].Role != lex.Content || q.start == 0 && q.end == len(c.Tokens) || q.numbers[0].Written(lex.Code))
	if set && (len(a.About.Without(lex.Weak)) > 0 || len(a.About) > 0 && (limit || q.bound != lex.Exactly)) {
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
		claim.About = wordsOf(claim.About, c, clause.Label, -1)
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
	if a.Verb.Is(lex.Setting) || a.Verb != nil && !a.Verb.Is(lex.Light) && (len(a.About) == 0 || len(a.About) == 1 && a.About.Any(lex.Setting) && a.Verb.Is(lex.Noun)) {
		a.About, a.Verb = a.About.With(a.Verb), nil
	}
	wraps := a.Verb != nil && a.Verb.Name == "wrap" || a.About.Has(r.lex.Word("wrap"))
	prose := slices.ContainsFunc(a.About, func(w *lex.Word) bool {
		return w != line && w != length && w.Name != "wrap" && !w.Is(lex.Weak|lex.Limit) && w.Facets == 0
	})
	if prose && (wraps || a.Dimension == "width") { // The lines of a commit message are not those of the code.
		a.About = without(a.About, func(w *lex.Word) bool { return w == line || w == length || w.Name == "wrap" })
		a.Dimension, a.Limit, a.Verb = "width", true, nil
	} else if a.About.Has(length) || wraps || a.Dimension == "width" && (a.About.Has(line) || len(a.About.Without(lex.Limit|lex.Weak)) == 0 && a.Limit) {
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
