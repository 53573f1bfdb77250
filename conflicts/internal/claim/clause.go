package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
)

// A stance is what a clause does with its words.
type stance uint8

const (
	describes stance = iota
	requires
	forbids
)

// A clause is a part of a sentence that has one stance.
type clause struct {
	tokens     []words.Token
	roles      words.Role // Of all its words.
	stance     stance
	negated    bool // It describes what is not so.
	hedged     bool
	limited    bool // It has a condition, or its sentence has one.
	unfinished bool // It is a ban whose list goes on, and the last item may have more words for all.
	aside      bool // It leans on the clause before it, as in "X, not Y" and "X, Y and Z".
}

// maxItemTokens is the length of the longest clause that is taken for an item of a list.
const maxItemTokens = 2

// grammatical is the roles of words that say how a clause is meant, and not what it is about.
const grammatical = words.Filler | words.Article | words.Copula | words.Preposition | words.LightVerb | words.Requires |
	words.Forbids |
	words.Forbidden | words.Negates | words.Hedges | words.Conjunction | words.Exclusive | words.Universal

func isContent(t words.Token) bool { return t.Kind != words.Mark && !t.Is(grammatical) }

// clauses cuts a sentence. Banned says that it stands under a title such as "Never".
func clauses(tokens []words.Token, banned bool) (list []clause) {
	tokens = withoutBrackets(tokens)
	limited := false
	for afterComma := false; len(tokens) > 0; {
		length, gap := firstClause(tokens)
		c := clause{tokens: tokens[:length]}
		first, comma := tokens[0], gap > 0 && tokens[length].IsMark(",，")
		tokens = tokens[length+gap:]
		if first.Is(words.Reason | words.Example) {
			tokens = afterRemark(tokens, comma)
			continue
		}
		c.aside = len(list) > 0 && first.Is(words.Contrast|words.Negates)
		c.readStance()
		if len(list) > 0 && list[len(list)-1].isBareBan() {
			c.stance = forbids
		}
		switch {
		case first.Is(words.Condition): // It asserts nothing.
			limited, c.hedged = true, true
		case len(list) == 0 && first.Is(words.Preposition|words.Timing):
			limited, c.limited = !first.Is(words.Timing), true
		case banned && len(list) == 0:
			c.stance, c.hedged = forbids, c.hedged || c.has(words.Negates|words.Opposite)
		case len(list) == 1 && len(list[0].tokens) == 1 && isCode(list[0].tokens[0]) && !afterComma:
			c.aside = true // It says what a command does.
		case len(list) > 0 && c.continuesList() && (afterComma || list[len(list)-1].stance == forbids):
			previous := &list[len(list)-1]
			previous.unfinished = afterComma && previous.stance == forbids && len(c.tokens) <= maxItemTokens
			c.stance, c.hedged, c.negated, c.aside = previous.stance, previous.hedged, previous.negated, true
		}
		list, afterComma = append(list, c), comma
	}
	for i := range list {
		c := &list[i]
		c.limited = c.limited || limited || c.has(words.Condition) || c.stance == forbids && c.has(words.Timing)
	}
	return list
}

// afterRemark passes over the rest of a reason or an example, whose commas do not end it.
func afterRemark(tokens []words.Token, continues bool) []words.Token {
	if !continues {
		return tokens
	}
	if end := slices.IndexFunc(tokens, func(t words.Token) bool { return t.IsMark(";—") }); end >= 0 {
		return tokens[end+1:]
	}
	return nil
}

// isBareBan reports whether a clause is a "do not" whose object follows a comma.
func (c clause) isBareBan() bool {
	return c.stance == forbids && !slices.ContainsFunc(c.tokens, isContent)
}

// continuesList reports whether a clause is only a further item, as "or yarn" is in "Never use npm, or yarn".
func (c clause) continuesList() bool {
	return c.tokens[0].Key == "or" || c.stance == describes && !c.negated && !c.has(words.Copula|words.LightVerb)
}

// withoutBrackets drops the remarks in brackets.
func withoutBrackets(tokens []words.Token) []words.Token {
	if !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.IsMark("(") }) {
		return tokens
	}
	depth := 0
	return slices.DeleteFunc(slices.Clone(tokens), func(t words.Token) bool {
		if t.IsMark("(") {
			depth++
		}
		inside := depth > 0
		if t.IsMark(")") {
			depth = max(0, depth-1)
		}
		return inside
	})
}

// firstClause returns the number of tokens in the first clause, and of those that only part it from the next.
func firstClause(tokens []words.Token) (length, gap int) {
	for i := 1; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.IsMark(",-–") && i+1 < len(tokens) && tokens[i-1].Kind == words.Number &&
			tokens[i+1].Kind == words.Number:
		case t.IsMark(",;—–-→，；"):
			return i, 1
		case t.IsMark(":") && tokens[i-1].Is(words.Forbidden) && i > 1:
			return i, 1
		case t.Is(words.Reason | words.Example | words.Contrast):
			return i, 0
		case t.Is(words.Conjunction) && t.Key != "or" && startsOrder(tokens[i+1:]):
			return i, 1
		}
	}
	return len(tokens), 0
}

// startsOrder reports whether tokens start with an uninflected verb, an "always" or a "never".
func startsOrder(tokens []words.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	first := tokens[0]
	if first.Is(words.Forbids | words.Requires) {
		return true
	}
	text := strings.ToLower(first.Text)
	inflected := isPlural(text) || strings.HasSuffix(text, "ing") || strings.HasSuffix(text, "ed")
	isLabel := len(tokens) == 1 || tokens[1].IsMark(":")
	if inflected || isLabel || first.Kind != words.Plain {
		return false
	}
	takesObject := isContent(first) && !first.Is(words.Condition|words.Timing) &&
		tokens[1].Is(words.Article|words.Universal)
	return first.Is(words.Verb|words.LightVerb) || takesObject
}

func isPlural(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

func (c *clause) readStance() {
	bans, negations := 0, 0
	for i, t := range c.tokens {
		c.roles |= t.Roles
		switch {
		case t.Is(words.Forbids | words.Forbidden | words.Contrast):
			bans++
		case t.Is(words.Negates) && opensClause(c.tokens, i) && (c.aside || t.Key == "no"):
			bans++
		case t.Is(words.Negates | words.Opposite):
			negations++
		case t.Is(words.Hedges):
			c.hedged = true
		}
		if t.Is(words.Requires) || opensClause(c.tokens, i) && startsOrder(c.tokens[i:]) {
			c.stance = requires
		}
	}
	switch {
	case bans > 0 && negations == 0:
		c.stance = forbids
	case bans+negations > 1: // Two negatives are not plain.
		c.stance, c.hedged = describes, true
	case negations == 1 && c.stance == requires && c.has(words.Opposite): // "Omit it" is "do not include it".
		c.stance = forbids
	case negations == 1:
		c.stance, c.negated = describes, true
	}
}

// opensClause reports whether only a label or one small word stands before a token.
func opensClause(tokens []words.Token, i int) bool {
	return i == 0 || tokens[i-1].IsMark(":") ||
		i == 1 && tokens[0].Is(words.Filler|words.Exclusive|words.Timing|words.Conjunction)
}

func (c clause) has(roles words.Role) bool { return c.roles&roles != 0 }

func (c clause) denies() bool { return c.stance == forbids || c.negated }

// rest returns the sorted keys of the clause's content words, but for those that a claim has understood.
func (c clause) rest(understood func(i int, t words.Token) bool) []string {
	keys := make([]string, 0, len(c.tokens))
	for i, t := range c.tokens {
		if isContent(t) && !t.Is(words.Contrast) && !understood(i, t) {
			keys = append(keys, t.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// core returns the clause without the time or the purpose at its end: "before you commit", "to check it".
func (c clause) core(after int) clause {
	for i := after + 1; i+1 < len(c.tokens); i++ {
		if t := c.tokens[i]; t.Is(words.Timing) || t.Key == "to" && c.tokens[i+1].Kind == words.Plain {
			c.tokens = c.tokens[:i]
		}
	}
	return c
}

// subject returns the keys of the words between the clause's label and its verb, if that verb stands before a place.
func (c clause) subject(before int) []string {
	start := slices.IndexFunc(c.tokens[:before], func(t words.Token) bool { return t.IsMark(":") }) + 1
	length := slices.IndexFunc(c.tokens[start:before], func(t words.Token) bool {
		return t.Is(words.Copula | words.LightVerb | words.Requires)
	})
	return c.rest(func(i int, _ words.Token) bool { return i < start || i >= start+length })
}

func (c clause) hasKey(keys []string) bool {
	return slices.ContainsFunc(c.tokens, func(t words.Token) bool { return slices.Contains(keys, t.Key) })
}

// isLabelled reports whether the clause has the form "Formatter: Prettier".
func (c clause) isLabelled() bool {
	return slices.ContainsFunc(c.tokens[:len(c.tokens)-1], func(t words.Token) bool { return t.IsMark(":：") })
}

// quote returns the text from the first token to the last, without a "never" before it or punctuation after it.
func (r *Reader) quote(tokens []words.Token) string {
	for len(tokens) > 1 && (tokens[0].Kind == words.Mark || tokens[0].Is(words.Forbids|words.Negates)) {
		tokens = tokens[1:]
	}
	for len(tokens) > 1 && tokens[len(tokens)-1].Kind == words.Mark {
		tokens = tokens[:len(tokens)-1]
	}
	first, last := tokens[0], tokens[len(tokens)-1]
	from, to := first.From, last.From+len(last.Text)
	if first.Kind == words.Code {
		from--
	}
	if last.Kind == words.Code {
		to++
	}
	return r.text[from:to]
}
