package claim

import (
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

const (
	minCount      = 4 // Smaller numbers count the parts of one case far more often than all that a project has.
	maxCountWords = 3 // Of the name of what is counted.
)

// readCounts reads each "19 crates" and "5-6 waves" of a statement.
func (r *Reader) readCounts(tokens []words.Token) {
	if r.current.Block.Kind == document.Row { // A row counts for its own subject.
		return
	}
	for i := 0; i+1 < len(tokens); i++ {
		if !isNumber(tokens[i]) ||
			i > 0 && (tokens[i-1].Is(words.Ordinal|words.AtMost|words.AtLeast|words.Versioned) || tokens[i].Joined) {
			continue
		}
		low, ok := numberOf(tokens[i])
		high, text, next := low, tokens[i].Text, i+1
		if tokens[next].Joined && isNumber(tokens[next]) {
			high, _ = numberOf(tokens[next])
			text, next = text+"-"+tokens[next].Text, next+1
		}
		name := countedName(tokens[next:])
		if ok && low >= minCount && low == float64(int(low)) && len(name) > 0 {
			total := has(tokens[max(0, i-1):min(len(tokens), next+len(name)+1)], words.Total)
			r.add(Claim{
				Kind: Count, Topic: strings.ToLower(r.quote(name)), Value: text, Interval: Interval{low, high},
				Exclusive: total || len(name) > 1,
			})
		}
	}
}

// countedName returns the words at the start of tokens up to the first plural, or nil if they are no such name.
func countedName(tokens []words.Token) []words.Token {
	for i, t := range tokens[:min(len(tokens), maxCountWords)] {
		if t.Kind != words.Plain || t.Unit != nil || t.Is(grammatical|words.Condition) || i == 0 && t.Joined {
			return nil
		}
		if isPlural(t.Text) {
			return tokens[:i+1]
		}
	}
	return nil
}
