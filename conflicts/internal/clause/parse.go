package clause

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// maxPhrases is the most phrases that a clause takes over from another.
const maxPhrases = 8

// Parse appends the clauses of one statement. lead, which may be nil, introduces the first of them.
func Parse(clauses []Clause, tokens []lex.Token, lead *Clause) []Clause {
	tokens, asides := liftAsides(tokens)
	first := len(clauses)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Role.Ends() })
		if end < 0 {
			end = len(tokens)
		}
		start := len(clauses)
		clauses = parseRun(clauses, tokens[:end], lead)
		if len(clauses) > start {
			lead = nil
			if last := clauses[len(clauses)-1]; end < len(tokens)-1 && introduces(&last, tokens[end]) {
				lead = &last
				if last.Open() || last.Stance == Mentions && tokens[end].Role == lex.Colon {
					clauses = clauses[:len(clauses)-1] // It lives on in what it introduces.
				}
			}
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return appendAsides(clauses, first, asides)
}

func introduces(c *Clause, mark lex.Token) bool {
	return mark.Role == lex.Colon || mark.Role == lex.Dash && (c.Stance == Mentions || c.Open())
}

// liftAsides takes out what stands in parentheses, unless it changes the meaning of what is around it.
func liftAsides(tokens []lex.Token) (kept []lex.Token, asides [][]lex.Token) {
	kept = tokens[:0]
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Role != lex.Open {
			kept = append(kept, tokens[i])
			continue
		}
		n := slices.IndexFunc(tokens[i:], func(t lex.Token) bool { return t.Role == lex.Close })
		if n < 0 {
			n = len(tokens) - i
		}
		inner := tokens[i+1 : i+n]
		if len(inner) > 0 && belongs(inner) {
			kept = append(kept, tokens[i:min(i+n+1, len(tokens))]...)
		} else if len(inner) > 0 {
			asides = append(asides, slices.Clone(inner))
		}
		i += n
	}
	return kept, asides
}

func belongs(inner []lex.Token) bool {
	if slices.ContainsFunc(inner, func(t lex.Token) bool { return t.Role.Ends() }) {
		return false
	}
	switch t := inner[0]; t.Role {
	case lex.Not, lex.Never, lex.No, lex.InsteadOf, lex.Unless, lex.If, lex.SuchAs, lex.Or, lex.Only, lex.For, lex.Optional:
		return true
	default:
		return (t.Role == lex.Number || t.Bound != lex.Exactly) && len(inner) < 4 || inner[len(inner)-1].Role == lex.Only
	}
}

// appendAsides reads each aside as a clause about the phrases before it.
func appendAsides(clauses []Clause, first int, asides [][]lex.Token) []Clause {
	if len(clauses) == first {
		return clauses
	}
	for _, aside := range asides {
		start := len(clauses)
		clauses = parseRun(clauses, aside, nil)
		for i := start; i < len(clauses); i++ {
			clauses[i].Mood |= Aside | clauses[first].Mood&Bygone
		}
	}
	return clauses
}

// parseRun parses tokens that have no full stop, colon or dash. Commas and conjunctions may yet divide them.
func parseRun(clauses []Clause, tokens []lex.Token, lead *Clause) []Clause {
	first := len(clauses)
	for link := (link{}); len(tokens) > 0; {
		r := reader{tokens: tokens, open: -1, link: link}
		r.read()
		c := r.Clause
		if len(clauses) > first {
			c.continues(&clauses[len(clauses)-1], link)
		}
		if len(c.Phrases) > 0 || len(c.Verbs) > 0 || c.Is(Explicit|Bygone) {
			clauses = append(clauses, c)
		}
		tokens, link = tokens[r.at:], r.next
	}
	for i := first; lead != nil && i < len(clauses); i++ {
		if i == first || !lead.Stance.Negative() || clauses[i].Stance == Mentions {
			clauses[i].Follow(lead)
		}
	}
	return clauses
}

// A link is how a clause is tied to the one before it.
type link struct {
	by     lex.Role
	gapped bool // It leaves out the verb, as the second half of "tabs in Go and spaces in YAML" does.
}

// continues gives the clause what it shares with the one before it.
func (c *Clause) continues(before *Clause, l link) {
	c.Mood |= before.Mood & Bygone
	own := c.Has(Subject) && !l.gapped
	switch {
	case l.gapped:
		c.Stance, c.Mood, c.Verbs = before.Stance, c.Mood|before.Mood, before.Verbs
	case c.Is(Explicit) || own:
	case before.Stance.Negative() && l.by == lex.Or, before.Stance == Describes, before.Stance == Allows:
		c.Stance, c.Mood = before.Stance, c.Mood|before.Mood&^Passive
	case before.Stance.Negative() && l.by == lex.And && (len(c.Verbs) == 0 || !c.Verbs[0].Is(lex.Uses)):
		c.Mood |= Bygone // "Never X and Y" may forbid Y or ask for it.
	}
	for i, p := range before.Phrases[:min(len(before.Phrases), maxPhrases)] {
		fronted := p.Part > Label && !slices.ContainsFunc(before.Phrases[:i], func(q Phrase) bool { return q.Part <= Object })
		if fronted && before.Has(Object) && !c.Has(p.Part) || p.Part == Subject && !own && len(before.Verbs) > 0 && !(l.gapped && c.Has(Subject)) {
			c.Phrases = append(c.Phrases, p)
		}
	}
}
