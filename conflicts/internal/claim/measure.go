package claim

import (
	"math"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A Measure is the numbers that a statement admits.
type Measure struct {
	Dimension string  // Of its unit; may be empty.
	Low, High float64 // Ends included. A version counts as major.minor.patch in base 1000.
	Number    float64 // The one that is written, in the dimension's base.
	Limit     bool    // It is called a limit, whichever way it points.
	Reversed  bool    // The statement names what it does not admit, as "split files over 300 lines" does.
	Written   string
}

// Bounded reports whether the measure is a limit or a range.
func (m *Measure) Bounded() bool { return m.Limit || m.Low != m.High }

var opposites = map[lex.Bound]lex.Bound{lex.Above: lex.AtMost, lex.AtLeast: lex.Below, lex.Below: lex.AtLeast, lex.AtMost: lex.Above}

// measureOf returns what a quantity among some tokens admits, or nil for an estimate and for a ban on one number.
func measureOf(q quantity, tokens []lex.Token, stance clause.Stance) *Measure {
	low, ok := q.value(0)
	high, alsoOK := q.value(len(q.numbers) - 1)
	for i, t := range tokens {
		switch {
		case t.Bound == lex.Roughly && (t.Role == lex.Filler || q.bound == lex.Roughly):
			return nil
		case q.bound != lex.Exactly || t.Role != lex.Filler || i > 0 && tokens[i-1].Text == "/": // The "min" of "requests/min" is a minute.
		case t.Bound == lex.AtMost || t.Bound == lex.AtLeast, t.Bound == lex.Above && stance == clause.Forbids:
			q.bound = t.Bound
		}
	}
	m := &Measure{Number: low, Low: min(low, high), High: max(low, high), Limit: lex.HasTrait(tokens, lex.Limit)}
	if stance == clause.Forbids || lex.HasTrait(tokens, lex.Rejects) && (q.bound == lex.Above || q.bound == lex.Below) {
		q.bound, m.Reversed = opposites[q.bound], true
	}
	if !ok || !alsoOK || m.Reversed && q.bound == lex.Exactly {
		return nil
	}
	if m.Written = q.written(); q.unit != nil {
		m.Dimension = q.unit.Unit.Dimension
	}
	if len(q.numbers) == 1 && (q.bound == lex.AtMost || q.bound == lex.Below) {
		m.Low = math.Inf(-1)
	} else if len(q.numbers) == 1 && (q.bound == lex.AtLeast || q.bound == lex.Above) {
		m.High = math.Inf(1)
	}
	return m
}
