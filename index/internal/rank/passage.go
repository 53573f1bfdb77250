package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/index/internal/terms"
)

const (
	passageWeight  = 1.0  // Of the concepts that stand in one passage.
	inheritedShare = 0.6  // Of a concept that the passage has only from the title.
	exactBonus     = 0.1  // For a word in the very form that was typed.
	adjacentBonus  = 0.15 // For two concepts that follow each other as in the query.
	aimBonus       = 0.5  // For a heading that says nothing but what the query asks.
)

// A Reading is what the text of one candidate shows.
type Reading struct {
	Bonus    float64  // To add to the candidate's score.
	Aim      float64  // To multiply it by: 1 or more.
	Coverage float64  // The share of the query that the title and text hold, by weight.
	Excerpt  string   // The passage that answers best, on one line.
	Matches  [][2]int // The byte ranges of the excerpt that match the query, in order.
}

// Read weighs a candidate's text. It returns false when the text lacks a quoted phrase.
func (q *Query) Read(title, heading, content string) (Reading, bool) {
	for _, phrase := range q.phrases {
		if indexOf(q.analyzer.Stems(content), phrase) < 0 && indexOf(q.analyzer.Stems(title), phrase) < 0 {
			return Reading{}, false
		}
	}
	inherited, _, _ := q.match(title)
	best, bestRank, held := Reading{}, -1.0, slices.Clone(inherited)
	for _, passage := range passages(content) {
		values, bonus, matches := q.match(passage)
		own := 0.0
		for i, value := range values {
			bonus += passageWeight * max(value, inheritedShare*inherited[i])
			own, held[i] = own+value, max(held[i], value)
		}
		best.Bonus = max(best.Bonus, bonus)
		if strings.HasPrefix(passage, "#") && strings.Contains(title, strings.TrimLeft(passage, "# ")) {
			bonus, own = 0, -0.5 // The title is shown already, so any other passage says more.
		}
		if bonus+own > bestRank {
			bestRank, best.Excerpt, best.Matches = bonus+own, passage, matches
		}
	}
	best.Coverage, best.Aim = q.coverage(held), 1+aimBonus*q.shareOf(heading)
	return best, true
}

// shareOf returns the share of a heading's words that the query asks for. "Testing" is about tests, while "Testing the
// release script on Windows" only mentions them.
func (q *Query) shareOf(heading string) float64 {
	var words, asked float64
	for token := range q.analyzer.Tokens(heading) {
		if token.Stem == "" || loadVocabulary().Filler.has(token.Exact) {
			continue
		}
		best := 0.0
		for _, c := range q.concepts {
			for _, f := range c.forms {
				if !f.identifier && len(f.terms) == 1 && f.terms[0] == token.Stem {
					best = max(best, f.weight)
				}
			}
		}
		words, asked = words+1, asked+best
	}
	return asked / max(words, 1)
}

// coverage sets the values that a text has for each concept against the most that they could be.
func (q *Query) coverage(values []float64) float64 {
	var held, most float64
	for i, c := range q.concepts {
		// A word that no document has is at least as rare as any.
		whole := c.weight * cmp.Or(c.forms[0].rarity, q.rarest)
		held, most = held+min(values[i], whole), most+whole
	}
	return held / max(most, math.SmallestNonzeroFloat64)
}

// match returns the value of each concept in text, the bonus for their form and order, and where they are.
func (q *Query) match(text string) (values []float64, bonus float64, matches [][2]int) {
	// With room for a usual passage, these stay off the heap.
	plain, identifiers, stems := make([]terms.Token, 0, 64), make([]terms.Token, 0, 8), make([]string, 0, 64)
	for token := range q.analyzer.Tokens(text) {
		if token.Stem == "" {
			identifiers = append(identifiers, token)
		} else {
			plain, stems = append(plain, token), append(stems, token.Stem)
		}
	}
	values = make([]float64, len(q.concepts))
	for i, c := range q.concepts {
		for _, f := range c.forms {
			var found []terms.Token
			if f.rarity == 0 {
				continue
			} else if f.identifier {
				at := slices.IndexFunc(identifiers, func(t terms.Token) bool { return t.Exact == f.terms[0] })
				if at >= 0 {
					found = identifiers[at : at+1]
				}
			} else if at := indexOf(stems, f.terms); at >= 0 {
				found = plain[at : at+len(f.terms)]
			}
			if found != nil {
				values[i] = max(values[i], c.weight*f.weight*f.rarity)
				matches = append(matches, [2]int{found[0].Start, found[len(found)-1].End})
			}
		}
		if slices.ContainsFunc(plain, func(t terms.Token) bool { return t.Exact == c.exact }) {
			bonus += exactBonus * values[i]
		}
		if i > 0 && follows(stems, q.concepts[i-1].forms[0].terms[0], c.forms[0].terms[0]) {
			bonus += adjacentBonus * (values[i-1] + values[i])
		}
	}
	return values, bonus, merge(matches)
}

// follows reports whether second comes after first, with at most one word between.
func follows(stems []string, first, second string) bool {
	for i, stem := range stems {
		if stem == first && slices.Contains(stems[i+1:min(len(stems), i+3)], second) {
			return true
		}
	}
	return false
}

func indexOf(stems, run []string) int {
	for i := 0; i+len(run) <= len(stems); i++ {
		if stems[i] == run[0] && slices.Equal(stems[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

func merge(ranges [][2]int) (merged [][2]int) {
	slices.SortFunc(ranges, func(a, b [2]int) int { return a[0] - b[0] })
	for _, r := range ranges {
		if last := len(merged) - 1; last >= 0 && r[0] <= merged[last][1] {
			merged[last][1] = max(merged[last][1], r[1])
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// passages splits a memory into what a reader takes in at once: a paragraph, a list item, a table row, or a line of
// code with the comment or introduction before it.
func passages(content string) (list []string) {
	var words []string
	flush := func() {
		if len(words) > 0 {
			list, words = append(list, strings.Join(words, " ")), nil
		}
	}
	inCode := false
	for line := range strings.Lines(content) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			if len(words) > 0 && !strings.HasSuffix(words[len(words)-1], ":") {
				flush()
			}
			continue
		}
		first := fields[0]
		switch {
		case strings.HasPrefix(first, "```") || strings.HasPrefix(first, "~~~"):
			inCode = !inCode
		case inCode:
			words = append(words, fields...)
			if first != "#" && first != "//" && fields[len(fields)-1] != `\` {
				flush()
			}
		case strings.Trim(line, "|-: \t\n") == "":
		case first[0] == '|' || strings.Trim(first, "#") == "":
			flush()
			words = fields
			flush()
		case isBullet(first):
			flush()
			words = fields[1:]
		default:
			words = append(words, fields...)
		}
	}
	flush()
	return list
}

func isBullet(word string) bool {
	marker := strings.TrimLeft(word, "0123456789")
	return word == "-" || word == "*" || word == "+" || marker != word && (marker == "." || marker == ")")
}
