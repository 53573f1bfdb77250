package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
)

const (
	maxOrderWords = 7 // The content words of the longest order that is short and plain.
	minFactWords  = 3 // Shorter descriptions agree by chance.
	minCaseWords  = 2 // Of the part of an order that a general ban may match, unless it is code.
)

// readOrder reads a clause as a whole, so that its mirror image can be found. An order such as "Use enums for states"
// is also read as a case of "use enums", which a general ban rules out.
func (r *Reader) readOrder(c clause) {
	if c.hedged || c.aside || c.unfinished || c.stance == describes && c.isLabelled() || c.leadsIn() ||
		c.lacksSubject() {
		return
	}
	all := c.rest(func(int, words.Token) bool { return false })
	if len(all) == 0 || len(all) > maxOrderWords || c.stance == describes && len(all) < minFactWords {
		return
	}
	whole := Claim{Kind: Order, Topic: strings.Join(all, " "), Denies: c.denies(), Firm: c.stance != describes}
	if !whole.Firm { // A description meets only another, and the order of its words matters.
		whole.Topic = frame(c.tokens, func(t words.Token) bool { return !isContent(t) })
	}
	if c.limited && !c.has(words.Condition|words.Timing) { // Its condition is in another clause.
		if c.stance != requires {
			return
		}
		whole.Rest = []string{"a condition"}
	}
	whole.Value = r.quote(c.tokens)
	r.add(whole)
	if c.stance == requires && !c.limited {
		r.readCase(c, all)
	}
}

// leadsIn reports whether a clause is the "You must:" above a list.
func (c clause) leadsIn() bool { return c.tokens[len(c.tokens)-1].IsMark(":：") }

// lacksSubject reports whether a clause is like "must be edited by hand", whose subject stands elsewhere.
func (c clause) lacksSubject() bool {
	at := slices.IndexFunc(c.tokens, func(t words.Token) bool { return t.Kind != words.Mark })
	return at >= 0 && at+1 < len(c.tokens) && c.tokens[at].Is(words.Requires) && c.tokens[at+1].Is(words.Copula)
}

// readCase reads an order without its last phrase, by that phrase alone, and without its subject.
func (r *Reader) readCase(c clause, all []string) {
	add := func(part []words.Token) (added bool) {
		keys := clause{tokens: part}.rest(func(int, words.Token) bool { return false })
		if added = len(keys) < len(all) && (len(keys) >= minCaseWords || slices.ContainsFunc(part, isCode)); added {
			rest := slices.DeleteFunc(slices.Clone(all), func(key string) bool { return slices.Contains(keys, key) })
			r.add(Claim{Kind: Order, Topic: strings.Join(keys, " "), Value: r.quote(part), Rest: rest, Firm: true})
		}
		return added
	}
	for i, t := range c.tokens {
		if t.Is(words.Preposition|words.Timing) && add(c.tokens[:i]) {
			break
		}
	}
	for i, t := range slices.Backward(c.tokens) {
		if t.Key == "with" || t.Key == "as" {
			add(c.tokens[i+1:])
			break
		}
	}
	if must := slices.IndexFunc(c.tokens, func(t words.Token) bool { return t.Is(words.Requires) }); must > 0 {
		add(c.tokens[must:])
	}
}

func isCode(t words.Token) bool { return t.Kind == words.Code }

// readPath reads an order about one path or glob, such as "Never edit `gen/**`".
func (r *Reader) readPath(c clause) {
	isPath := func(t words.Token) bool {
		return t.Kind == words.Code && strings.ContainsAny(t.Text, "/*.") && !strings.Contains(t.Text, " ")
	}
	at := slices.IndexFunc(c.tokens, isPath)
	if at < 0 || c.stance == describes || c.limited || c.hedged {
		return
	}
	action := c.rest(func(i int, t words.Token) bool {
		return i >= at || t.Key == "fil" || t.Key == "hand" || t.Key == "manually"
	})
	rest := c.rest(func(i int, t words.Token) bool { return i <= at || t.Key == "manually" })
	if len(action) == 1 && (c.stance == requires || len(rest) == 0) {
		r.add(Claim{Kind: Path, Topic: action[0], Value: c.tokens[at].Key, Denies: c.denies(), Firm: true})
	}
}
