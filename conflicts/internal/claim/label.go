package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

const maxLabelWords = 3

// readLabel reads a list item such as "Cache: is not shared" or "Cache (off by default)" as a fact about its label.
func (r *Reader) readLabel(tokens []words.Token) {
	end := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Kind == words.Mark })
	if r.current.Block.Kind != document.Item || end < 1 || end > maxLabelWords || end+1 == len(tokens) ||
		!tokens[end].IsMark(":(") {
		return
	}
	fact := tokens[end+1:]
	if tokens[end].IsMark(":") {
		fact = withoutBrackets(fact)
	}
	length, _ := firstClause(fact)
	c := clause{tokens: fact[:length]}
	c.readStance()
	label := strings.ToLower(r.quote(tokens[:end]))
	if c.stance == describes && label != "" && !c.hedged && !c.has(words.Condition) {
		rest := c.rest(func(int, words.Token) bool { return false })
		r.add(Claim{Kind: Label, Topic: label, Value: r.current.Text, Rest: rest, Denies: c.negated})
	}
}
