package claim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A quantity is a number, a range or a list of numbers, with its unit and bound.
type quantity struct {
	start, end int
	numbers    []lex.Token
	unit       *lex.Word // Of the last number.
	firstUnit  *lex.Word // Of the first number, in "1 minute to 2 hours".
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
	if i > 0 && tokens[i-1].Name == "column" {
		q.unit, q.unitText = tokens[i-1].Word, "columns"
	}
	for ; q.end < len(tokens); q.end++ {
		t := tokens[q.end]
		more := slices.IndexFunc(tokens[q.end:min(q.end+3, len(tokens))], func(t lex.Token) bool { return t.Role <= lex.Number })
		switch {
		case t.Unit != nil && q.unit == nil:
			q.unit, q.unitText = t.Word, t.Text
		case q.unit == nil && t.Role == lex.Content && t.Written(lex.Past) && q.end+1 < len(tokens) && tokens[q.end+1].Unit != nil: // 300 changed lines.
		case t.Bound == lex.OrMore:
			q.bound = lex.AtLeast
		case t.Bound == lex.OrLess:
			q.bound = lex.AtMost
		case more > 0 && tokens[q.end+more].Role == lex.Number && (t.Role.Joins() || t.Bound != lex.Exactly):
			q.end += more
			q.firstUnit, q.unit = cmp.Or(q.firstUnit, q.unit), nil
			q.numbers, q.lastBound = append(q.numbers, tokens[q.end]), tokens[q.end-1].Bound
		default:
			return q
		}
	}
	return q
}

// value returns one of the numbers, in the base of its unit's dimension.
func (q quantity) value(i int) (float64, bool) {
	n, ok := numberOf(q.numbers[i])
	unit := q.unit
	if i == 0 {
		unit = cmp.Or(q.firstUnit, unit)
	}
	if unit != nil {
		n *= unit.Unit.Factor
	}
	return n, ok && (q.firstUnit == nil || q.unit != nil && q.firstUnit.Unit.Dimension == q.unit.Unit.Dimension)
}

func (q quantity) written() string {
	text := q.numbers[0].Text
	if q.firstUnit != nil && q.firstUnit != q.unit {
		text += " " + q.firstUnit.Name
	}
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

// standsAlone reports whether the quantity is given as a value, like the 3 of "retries: 3" and "x is 3".
func (q quantity) standsAlone(tokens []lex.Token) bool {
	last := q.end == len(tokens) && (q.start == 0 || tokens[q.start-1].Role != lex.Content)
	return q.numbers[0].Name == "" && (last || q.numbers[0].Written(lex.Code))
}
