package claim

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lore/lore/conflicts/internal/words"
)

const (
	// maxPickRest is how many words a clause may have that are neither an option nor its family's topic.
	maxPickRest = 3
	// minSubjectWords is how many words name a subject well enough to find it again, as "admin handlers" does.
	minSubjectWords = 2
)

// readPicks reads the choice of a tool or style.
func (r *Reader) readPicks(c clause) {
	for i, t := range c.tokens {
		for _, option := range t.Options {
			r.readPick(c, i, option)
		}
	}
}

func (r *Reader) readPick(c clause, at int, option words.Option) {
	family := option.Family
	inFamily := func(t words.Token) bool {
		return slices.ContainsFunc(t.Options, func(o words.Option) bool { return o.Family == family })
	}
	others := clause{tokens: slices.Concat(c.tokens[:at], c.tokens[at+1:])}
	underTopic := slices.ContainsFunc(r.current.TitleKeys,
		func(key string) bool { return slices.Contains(family.Topic, key) })
	isRival := func(t words.Token) bool {
		return slices.ContainsFunc(t.Options,
			func(o words.Option) bool { return o.Family == family && o.Name != option.Name })
	}
	onTopic := others.hasKey(family.Topic)
	switch {
	case option.Everyday && (!onTopic && !isName(c.tokens[at], at) || strings.HasSuffix(c.tokens[at].Text, "ing")),
		family.NeedsTopic && !onTopic && !underTopic,
		c.stance != forbids && slices.ContainsFunc(others.tokens, isRival), // It allows several.
		c.negated, c.hedged, c.limited, c.stance == describes && strings.HasSuffix(c.tokens[0].Text, "ing") &&
			!c.isLabelled():
		return
	}
	understood := func(_ int, t words.Token) bool {
		isLanguage := r.scanner.Languages(t.Circumstances) != 0
		isGeneral := t.Is(words.GeneralHeading) && !family.NeedsSubject
		return inFamily(t) || isLanguage || isGeneral || isNumber(t) || slices.Contains(family.Topic, t.Key)
	}
	pick := Claim{
		Kind: Pick, Topic: family.Name, Family: family, Value: option.Name, Rest: c.core(at).rest(understood),
		Denies: c.denies(), Firm: c.stance != describes || onTopic || underTopic,
	}
	if c.aside { // "X, not Y" rejects Y only where X is chosen, and "X, Y" is a list.
		if chosen := r.lastPick(family); chosen != nil && pick.Denies && len(pick.Rest) == 0 {
			pick.Rest = chosen.Rest
			r.add(pick)
		}
		return
	}
	if c.stance == describes && len(pick.Rest) > 0 && !c.isLabelled() && !c.has(words.Copula|words.LightVerb) {
		return
	}
	next := c.tokens[min(at+1, len(c.tokens)-1)]
	isModifier := next.Kind == words.Plain && isContent(next) && !next.Is(words.Timing) &&
		!understood(0, next) // "npm scope"
	if subject := c.subject(at); family.NeedsSubject && len(subject) >= minSubjectWords &&
		!slices.Equal(subject, pick.Rest) {
		bySubject := pick
		bySubject.Rest, bySubject.Firm = subject, false
		r.add(bySubject)
	}
	if !isModifier && len(pick.Rest) <= maxPickRest && (!family.NeedsSubject || len(pick.Rest) > 0 || onTopic) {
		r.add(pick)
	}
}

// lastPick returns what the current statement has said of a family so far, or nil.
func (r *Reader) lastPick(family *words.Family) *Claim {
	return r.last(func(c *Claim) bool { return c.Family == family })
}

// isName reports whether a token is written as a name: in code, or with a capital inside a sentence.
func isName(t words.Token, at int) bool {
	return t.Kind == words.Code || at > 0 && unicode.IsUpper(rune(t.Text[0]))
}
