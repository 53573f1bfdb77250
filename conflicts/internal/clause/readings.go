package clause

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// maxReadings bounds what the lists of one clause multiply out to.
const maxReadings = 12

// Readings appends the simple clauses that c amounts to: one for each verb and each member of a list, and a ban for
// whatever it rejects. None has more than one verb, nor a Listed or Rejected phrase.
func (c *Clause) Readings(out []Clause) []Clause {
	if len(c.Verbs) < 2 && !slices.ContainsFunc(c.Phrases, func(p Phrase) bool { return p.Listed || p.Rejected }) {
		return append(out, *c)
	}
	first := len(out)
	kept := slices.DeleteFunc(slices.Clone(c.Phrases), func(p Phrase) bool { return p.Rejected })
	for i := range max(len(c.Verbs), 1) {
		simple := *c
		if slices.ContainsFunc(kept, func(p Phrase) bool { return p.Listed && p.Part <= Purpose }) {
			simple.Mood |= Listing
		}
		simple.Verbs, simple.Phrases = c.Verbs[i:min(i+1, len(c.Verbs))], nil
		out = multiply(out, simple, kept, first+maxReadings)
	}
	if len(out) == first || c.Stance.Negative() {
		return out
	}
	for _, p := range c.Phrases {
		if p.Rejected && len(out) < first+2*maxReadings {
			out = append(out, out[first].banning(p))
		}
	}
	return out
}

func multiply(out []Clause, c Clause, rest []Phrase, limit int) []Clause {
	if len(out) >= limit {
		return out
	}
	if len(rest) == 0 {
		return append(out, c)
	}
	n := 1
	for n < len(rest) && rest[n].Listed && rest[n].Part == rest[0].Part {
		n++
	}
	before := c.Phrases
	if rest[0].Part >= Detail && rest[0].Part != Lacking { // Conditions and examples are not multiplied out.
		c.Phrases = slices.Concat(before, rest[:n])
		return multiply(out, c, rest[n:], limit)
	}
	for _, p := range rest[:n] {
		if head := p.Head(); n > 1 && head.Is(lex.Empty) && !head.Written(lex.Code) {
			continue // Leaving it out would widen the clause.
		}
		c.Phrases = slices.Concat(before, []Phrase{p})
		out = multiply(out, c, rest[n:], limit)
	}
	return out
}

// banning returns the ban that "not X" adds to a clause: X takes the place of the phrase that it is set against.
func (c Clause) banning(rejected Phrase) Clause {
	against, best := -1, 0
	for i, p := range c.Phrases {
		if score := contrast(p, rejected); score >= best && score > 0 {
			against, best = i, score
		}
	}
	c.Stance, c.Mood = Forbids, c.Mood&^(Only|Universal)|Explicit|Contrasted
	c.Phrases = slices.Clone(c.Phrases)
	rejected.Rejected = false
	if first := rejected.Tokens[0]; isVerb(first) && first.Written(lex.Gerund) && len(rejected.Tokens) > 1 {
		c.Verbs, rejected.Tokens = []*lex.Word{first.Word}, rejected.Tokens[1:]
		c.Phrases = []Phrase{rejected}
	} else if against < 0 {
		c.Phrases = append(c.Phrases, rejected)
	} else {
		c.Phrases[against].Tokens = rejected.Tokens
	}
	return c
}

// contrast scores how likely it is that rejected is set against p.
func contrast(p, rejected Phrase) int {
	head := p.Head()
	switch {
	case head.Word == nil || p.Part == Label || p.Part > Purpose:
		return 0
	case rejected.Preposition != nil && p.Part == rejected.Part:
		return 5
	case len(head.Options) > 0 || head.Written(lex.Code):
		return 4
	case p.Part == Means:
		return 3
	case p.Part == Object:
		return 2
	case p.Part == Subject:
		return 0
	}
	return 1
}
