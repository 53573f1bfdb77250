package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
)

const (
	minTwinWords = 3 // The plain content words that make a sentence more than a label.
	maxTwinSpans = 3 // A sentence with more code spans is a list of names.
)

// readTwins reads a whole sentence with its numbers left open, and again with each code span left open.
func (r *Reader) readTwins(tokens []words.Token) {
	var numbers, spans []string
	plain := 0
	for i, t := range tokens {
		switch {
		case isNumber(t) && i > 0 && tokens[i-1].Is(words.Ordinal):
			return
		case isNumber(t):
			numbers = append(numbers, t.Text)
		case t.Kind == words.Code:
			spans = append(spans, t.Key)
		case isContent(t):
			plain++
		}
	}
	exclusive := has(tokens, words.Exclusive|words.Universal) &&
		!has(tokens, words.Forbids|words.Negates|words.Condition)
	if plain < minTwinWords && (!exclusive || plain == 0) {
		return
	}
	if len(numbers) > 0 {
		r.add(Claim{
			Kind: Twin, Topic: "number " + frame(tokens, isNumber), Value: strings.Join(numbers, ", "),
			Firm: true,
		})
	}
	if len(spans) > maxTwinSpans {
		return
	}
	for _, span := range slices.Compact(spans) {
		isOpen := func(t words.Token) bool { return t.Kind == words.Code && t.Key == span }
		r.add(Claim{Kind: Twin, Topic: "name " + frame(tokens, isOpen), Value: span, Exclusive: exclusive})
	}
}

// frame joins the keys of the tokens, without punctuation and those that are left open.
func frame(tokens []words.Token, isOpen func(words.Token) bool) string {
	var text strings.Builder
	text.Grow(8 * len(tokens))
	for _, t := range tokens {
		if t.Kind != words.Mark && !isOpen(t) {
			text.WriteString(t.Key)
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// readSlot reads a short clause that has one proper name, as "Send alerts to Slack" does. Another clause with the same
// other words, in any order, fills that slot too.
func (r *Reader) readSlot(c clause) {
	isSlot := func(i int, t words.Token) bool {
		return isContent(t) && !isCode(t) && isName(t, i) && c.tokens[i-1].Is(words.Preposition|words.LightVerb)
	}
	var names []string
	for i, t := range c.tokens {
		if isSlot(i, t) {
			names = append(names, t.Text)
		}
	}
	if len(names) != 1 || c.denies() || c.hedged || c.limited || c.aside || c.leadsIn() {
		return
	}
	if rest := c.rest(isSlot); len(rest) >= minSubjectWords {
		r.add(Claim{Kind: Twin, Topic: "slot " + strings.Join(rest, " "), Value: names[0], Exclusive: true})
	}
}
