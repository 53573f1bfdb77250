package claim

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// productOf returns the thing of which a quantity is the version, or nil.
func productOf(c *clause.Clause, q quantity) *lex.Word {
	if q.unit != nil || q.numbers[0].Name != "" {
		return nil
	}
	number := q.numbers[0].Text
	isProduct := func(t lex.Token) bool {
		tool := len(t.Options) > 0 && t.Unit == nil && !t.Is(lex.Verb) && (!t.Options[0].Ambiguous || t.Written(lex.Named))
		name := t.Written(lex.Named) || t.Traits == 0 && t.Text[0] >= 'A' && t.Text[0] <= 'Z'
		dotted := strings.Count(number, ".") > 1 || strings.Contains(number, ".") && q.start > 0 && c.Tokens[q.start-1].Word == t.Word
		unknown := name && !t.Is(lex.Setting|lex.Limit) && (number[0] == 'v' || dotted)
		return tool || unknown || t.Is(lex.Versioned) && (t.Facets == 0 || t.Circumstances() != 0)
	}
	before := slices.Concat(clauseTokens(c)[len(c.Tokens):], c.Tokens[:q.start])
	isSetting := func(t lex.Token) bool { return t.Is(lex.Setting) && !t.Is(lex.Versioned|lex.Platform) }
	if n := len(before); n > 0 && before[n-1].Role != lex.Content && slices.ContainsFunc(before, isSetting) {
		return nil // The line length for Java is 100.
	}
	for i, t := range slices.Backward(before) {
		links := t.Is(lex.Empty) || i > 0 && (t.Is(lex.Light) || t.Name == "pin") // Go is pinned to 1.22.
		switch {
		case t.Role == lex.Content && isProduct(t):
			return t.Word
		case t.Role == lex.Content && !links, t.Role == lex.Number, t.Role.Joins():
			return nil
		}
	}
	return nil
}

func (r *Reader) readVersion(c *clause.Clause, at int, q quantity, product *lex.Word) {
	p := c.Phrases[at]
	if !requiresVersion(c, p, q) {
		return
	}
	a := &Amount{Claim: r.purpose(c, at), Product: product, Measure: Measure{Written: q.written(), Low: math.Inf(1), High: math.Inf(-1)}}
	a.About = without(a.About, func(w *lex.Word) bool {
		itself := c.Has(clause.Subject) && r.block.Setting.Has(w) && len(r.block.Component) == 0 // The admin runs on X.
		topic := slices.ContainsFunc(product.Options, func(o lex.Option) bool { return o.Family.Topic.Has(w) })
		return w == product || itself || topic || w.Is(lex.Light|lex.Platform)
	})
	if c.Stance == clause.Mentions && p.Part == clause.Place && c.Has(clause.Object) && len(a.About) > 0 {
		return // Generics arrived in Go 1.18.
	}
	if q.end < len(c.Tokens) && c.Tokens[q.end].Role == lex.Content && !c.Tokens[q.end].Is(lex.Empty|lex.Weak) && len(c.Tokens[q.end].Text) > 3 ||
		p.Part == clause.Subject && c.Has(clause.Object) && len(a.About) > 0 {
		if c.Stance != clause.Requires {
			return
		}
		a.Mood |= clause.Hedged // "Java 8 streams" is more about streams than about Java.
	}
	for _, number := range q.numbers {
		if product.Name == "java" {
			number.Text = strings.TrimPrefix(number.Text, "1.") // Java 1.8 is Java 8.
		}
		low, high := versions(number.Text)
		a.Low, a.High = min(a.Low, low), max(a.High, high)
	}
	if major := a.Low / 1e6; major > 200 && (major < 2000 || major > 2100) {
		return // A port, perhaps; not a version or a year.
	}
	last, _ := versions(q.numbers[len(q.numbers)-1].Text)
	minimum := slices.ContainsFunc(clauseTokens(c), func(t lex.Token) bool { return t.Bound == lex.AtLeast })
	switch {
	case q.lastBound == lex.Below:
		a.High = last - 1
	case q.lastBound == lex.AtMost:
	case q.bound == lex.Below:
		a.Low, a.High = 0, last-1
	case q.bound == lex.AtMost:
		a.Low = 0
	case q.bound == lex.AtLeast || q.bound == lex.Above || minimum:
		a.High = math.Inf(1)
	case strings.Contains(r.statement.Text, "^"+q.numbers[0].Text):
		_, a.High = versions(strings.Split(q.numbers[0].Text, ".")[0])
	}
	r.addVersion(a)
}

// requiresVersion reports whether a clause could be setting the version that it names in phrase p.
func requiresVersion(c *clause.Clause, p clause.Phrase, q quantity) bool {
	switch {
	case c.Stance.Negative(), c.Is(clause.Aside), p.Part > clause.Purpose, q.bound == lex.Roughly:
		return false
	case c.Tokens[0].Role == lex.Number && q.start > 0: // A numbered title.
		return false
	case c.Has(clause.Subject) && lex.HasWord(c.Tokens, "first"): // The first release to have it.
		return false
	}
	return len(c.Verbs) == 0 || !c.Verbs[0].Is(lex.Removes) && (p.Part != clause.Subject || c.Is(clause.Passive))
}

// addVersion adds a, or widens the version before it if they are one list: "Node 18, Node 20 and Node 22".
func (r *Reader) addVersion(a *Amount) {
	if n := len(r.claims.Amounts); n > 0 && a.Is(clause.Secondary) {
		if before := r.claims.Amounts[n-1]; before.Statement == a.Statement && before.Product == a.Product {
			before.Low, before.High, before.Written = min(before.Low, a.Low), max(before.High, a.High), before.Written+" or "+a.Written
			return
		}
	}
	r.claims.Amounts = append(r.claims.Amounts, a)
}

// versions returns the first and last version that a number such as 3.12 or 22.x stands for.
func versions(text string) (low, high float64) {
	scale := 1e9
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "v"), ".") {
		n, err := strconv.Atoi(part)
		if err != nil || scale == 1 {
			break
		}
		scale /= 1000
		low += float64(n) * scale
	}
	return low, low + scale - 1
}
