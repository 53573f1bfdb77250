package clause

import (
	"slices"
	"strings"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// lookahead is how many tokens may pass before a subject or an opening phrase must have ended.
const lookahead = 20

// A shape is where a clause has its subject and verb.
type shape struct {
	subjectEnd int
	verb       int  // Or -1.
	ordered    bool // It is an imperative, or says what "we" do.
	finite     bool // It has a subject and says something of it.
	passive    bool
}

// mainStart returns where the main clause starts, which is after an opening phrase such as "When you finish,".
func mainStart(tokens []lex.Token) int {
	start := 0
	for start < len(tokens) {
		first := start + skip(tokens[start:], func(t lex.Token) bool { return t.Role == lex.Filler || t.Role == lex.Only || t.Role.Joins() })
		if first == len(tokens) || !opens(tokens[first]) {
			break
		}
		window := tokens[first+1 : min(first+lookahead, len(tokens))]
		n := slices.IndexFunc(window, func(t lex.Token) bool { return t.Role == lex.Comma })
		if n >= 0 {
			start = first + n + 2
			continue
		}
		for i := 1; i < len(window); i++ {
			t := window[i]
			if t.Role == lex.Never && !strings.HasPrefix(t.Name, "can") || t.Role == lex.Must || window[i-1].Role == lex.Content && startsOrder(window[i:]) {
				return first + 1 + i
			}
		}
		if !tokens[first].Written(lex.Ideograph) {
			return len(tokens)
		}
		break
	}
	return start
}

func startsOrder(tokens []lex.Token) bool {
	return isBaseVerb(tokens[0]) && tokens[0].Is(lex.Light) && len(tokens) > 1 || tokens[0].Role == lex.Pronoun ||
		tokens[0].Role == lex.Determiner
}

func opens(t lex.Token) bool {
	return (t.Role.Preposition() || t.Role.Subordinates() && t.Role != lex.That || t.Role == lex.Override) && t.Bound == lex.Exactly ||
		t.Role == lex.To || t.Name == "once"
}

func skip(tokens []lex.Token, passes func(lex.Token) bool) (n int) {
	for n < len(tokens) && passes(tokens[n]) {
		n++
	}
	return n
}

func isVerb(t lex.Token) bool {
	return t.Is(lex.Verb) && !t.Written(lex.Code|lex.Identifier) && (t.Circumstances() == 0 || !t.Is(lex.NeedsCapital))
}

func isBaseVerb(t lex.Token) bool { return isVerb(t) && !t.Written(lex.Plural|lex.Gerund|lex.Past) }

// isAuxiliary reports whether the token can stand between a subject and its verb.
func isAuxiliary(t lex.Token) bool {
	return t.Role.Modal() || t.Role == lex.Filler || t.Role == lex.Only || t.Role == lex.Every || t.Role == lex.Copula ||
		t.Role == lex.Content && (t.Is(lex.Unasked) || isAdverb(t))
}

func shapeOf(tokens []lex.Token, start int) shape {
	first := start + skip(tokens[start:], func(t lex.Token) bool {
		return isAuxiliary(t) || t.Role == lex.Pronoun || t.Role == lex.To || t.Role.Joins()
	})
	if first == len(tokens) {
		return shape{subjectEnd: start, verb: -1}
	}
	t, rest, before := tokens[first], tokens[first+1:], tokens[start:first]
	determined := lex.HasWord(before, "no") || lex.HasRole(before, lex.Every)
	if isVerb(t) && t.Written(lex.Past) && lex.HasRole(before, lex.Copula) {
		return shape{subjectEnd: start, verb: first, finite: true, passive: true} // It must be signed.
	}
	if isOrder(before, t, rest, determined) {
		return shape{subjectEnd: start, verb: first, ordered: true}
	}
	s, found := pivot(tokens, first)
	acts := isVerb(t) && (len(rest) > 0 || len(before) > 0)
	switch {
	case acts && t.Written(lex.Gerund) && (!found || s.subjectEnd > first+1): // Editing vendored code is banned.
		return shape{subjectEnd: start, verb: first, finite: found}
	case found:
		return s
	case acts && t.Written(lex.Past|lex.Plural) && (t.Is(lex.Light) && !t.Is(lex.Noun) || len(rest) > 0 && rest[0].Role.Preposition() && t.Written(lex.Past)):
		return shape{subjectEnd: start, verb: first, finite: true, passive: t.Written(lex.Past)} // Built on X. Requires X.
	case acts && isBaseVerb(t) && !determined:
		return shape{subjectEnd: start, verb: first, ordered: true}
	}
	return shape{subjectEnd: start, verb: -1}
}

// isOrder reports whether t, the first content of a clause, is an imperative whatever comes later. determined says
// that "no" or "every" stands before it.
func isOrder(before []lex.Token, t lex.Token, rest []lex.Token, determined bool) bool {
	light := isVerb(t) && t.Is(lex.Light) && !t.Is(lex.Noun)
	switch {
	case determined:
		return light && !t.Written(lex.Gerund|lex.Past) && len(rest) > 0 // Spanish: no uses X.
	case isBaseVerb(t):
		takesObject := len(rest) > 0 && lex.HasRole(rest[:1], lex.Determiner, lex.Every, lex.Only, lex.Pronoun)
		return light || takesObject || lex.HasRole(before, lex.Never, lex.Must, lex.Pronoun)
	}
	if t.Role != lex.Content || t.Form != 0 || len(t.Options) > 0 || len(rest) == 0 {
		return false
	}
	return lex.HasWord(rest[:1], "it", "them") || t.Traits == 0 && lex.HasRole(rest[:1], lex.Determiner, lex.Every)
}

// pivot finds the end of a subject that starts at first.
func pivot(tokens []lex.Token, first int) (shape, bool) {
	for i := first + 1; i < min(first+lookahead, len(tokens)); i++ {
		t, before := tokens[i], tokens[i-1]
		switch {
		case t.Role.Subordinates() && t.Role != lex.Without && t.Role != lex.Over, before.Role.Joins() && (t.Role.Modal() || t.Role == lex.Pronoun):
			return shape{}, false
		case before.Role.Joins() && isVerb(tokens[first]) && !tokens[first].Written(lex.Plural):
			return shape{}, false
		case t.Role == lex.Copula, t.Role == lex.Must, t.Role == lex.May, t.Role == lex.Never, t.Role == lex.Optional,
			t.Role == lex.Not && t.Name != "not":
			return predicate(tokens, i), true
		case isFiniteVerb(tokens, first, i):
			return shape{subjectEnd: i, verb: i, finite: true}, true
		}
	}
	return shape{}, false
}

func isFiniteVerb(tokens []lex.Token, first, i int) bool {
	t, before := tokens[i], tokens[i-1]
	if t.Written(lex.Ideograph) {
		return isVerb(t) && !isVerb(tokens[first]) && (t.Is(lex.Light) || !t.Is(lex.Noun))
	}
	afterSubject := lex.HasRole(tokens[i-1:i], lex.Content, lex.Filler, lex.Only, lex.Every, lex.Close)
	if !isVerb(t) || t.Written(lex.Gerund|lex.Past) || i+1 == len(tokens) || !afterSubject {
		return false
	}
	next := tokens[i+1]
	if next.Role.Joins() || next.Role == lex.Copula || next.Role.Modal() && next.Role != lex.No || next.Role == lex.Of {
		return false
	}
	agrees := t.Written(lex.Plural) != before.Written(lex.Plural) || before.Written(lex.Named) || before.Role != lex.Content || t.Name == "have"
	if isBaseVerb(tokens[first]) {
		return agrees && t.Is(lex.States) && (!t.Is(lex.Noun) || before.Written(lex.Plural))
	}
	return agrees && (t.Is(lex.States) || !t.Is(lex.Noun) || next.Role != lex.Content || next.Written(lex.Named) || before.Written(lex.Plural))
}

// predicate reads on from the auxiliary at i to the verb, if there is one.
func predicate(tokens []lex.Token, i int) shape {
	s := shape{subjectEnd: i, verb: -1, finite: true}
	n := i + skip(tokens[i:], func(t lex.Token) bool { return isAuxiliary(t) || t.Role == lex.To })
	if n == len(tokens) || !isVerb(tokens[n]) && (tokens[n].Form != lex.Past || tokens[n].Role != lex.Content || len(tokens[n].Options) > 0) {
		return s
	}
	verb := tokens[n]
	copula := lex.HasRole(tokens[i:n], lex.Copula) && tokens[n-1].Role != lex.To
	followed := n+1 < len(tokens) && tokens[n+1].Role == lex.Content && !isAuxiliary(tokens[n+1]) && !verb.Written(lex.Past)
	if !copula || !verb.Written(lex.Plural) && !followed {
		s.verb, s.passive = n, copula && !verb.Written(lex.Gerund)
	}
	return s
}

// firstPiece returns the tokens up to the next comma or conjunction.
func firstPiece(tokens []lex.Token) []lex.Token {
	return tokens[:skip(tokens, func(t lex.Token) bool { return !t.Role.Joins() })]
}

// startsClause reports whether what follows a comma or conjunction is a clause rather than a member of a list.
func startsClause(rest []lex.Token, afterVerb bool) bool {
	piece := firstPiece(rest)
	piece = piece[skip(piece, func(t lex.Token) bool { return t.Role == lex.Filler || t.Role == lex.Only }):]
	if len(piece) == 0 {
		return false
	}
	switch t := piece[0]; {
	case t.Role == lex.Not || t.Role == lex.No || t.Role == lex.Never:
		order := t.Role == lex.Never && len(piece) > 1 && (isBaseVerb(piece[1]) || isAuxiliary(piece[1]))
		return order || t.Written(lex.Ideograph) || !afterVerb && t.Role == lex.No
	case t.Role.Modal() && t.Role != lex.Hedge && len(piece) > 1, t.Role == lex.Pronoun, t.Role == lex.Copula:
		return true
	case isBaseVerb(t) && len(piece) > 1:
		return !t.Is(lex.Noun) || piece[1].Role >= lex.Determiner && piece[1].Role <= lex.Pronoun || piece[1].Written(lex.Code) ||
			t.Is(lex.Light) || piece[1].Role.Preposition() || piece[1].Written(lex.Plural) && !t.Is(lex.Broad)
	}
	_, found := pivot(piece, 0)
	return found && afterVerb
}

// listEndsInOr reports whether the next conjunction is "or", as in "do not X, Y, or Z".
func listEndsInOr(rest []lex.Token) bool {
	i := slices.IndexFunc(rest, func(t lex.Token) bool { return t.Role == lex.And || t.Role == lex.Or })
	return i > 0 && i+1 < len(rest) && rest[i].Role == lex.Or && isBaseVerb(rest[i+1])
}
