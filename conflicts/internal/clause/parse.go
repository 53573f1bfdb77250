package clause

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// maxPhrases is the most phrases that a clause takes over from another.
const maxPhrases = 8

// Parse returns the clauses of one statement, and may overwrite tokens. lead, which may be nil, introduces the first.
func Parse(tokens []lex.Token, lead *Clause) []Clause { return new(Parser).Parse(tokens, lead) }

// A Parser saves allocations by reusing the memory of its last result.
type Parser struct {
	clauses []Clause
	phrases []Phrase
}

// Parse is like the function [Parse], but its result is valid only until the next call.
func (p *Parser) Parse(tokens []lex.Token, lead *Clause) []Clause {
	tokens, asides := liftAsides(tokens)
	clauses := p.clauses[:0]
	p.phrases = p.phrases[:0]
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Role.Ends() })
		if end < 0 {
			end = len(tokens)
		}
		start := len(clauses)
		label := end < len(tokens)-1 && tokens[end].Role == lex.Colon && isLabel(tokens[:end], tokens[end+1:])
		clauses = p.parseRun(clauses, reword(tokens[:end]), lead, link{gapped: label})
		if len(clauses) > start {
			lead = nil
			if last := clauses[len(clauses)-1]; end < len(tokens)-1 && introduces(&last, tokens[end]) {
				lead = &last
				if last.Open() || last.Stance == Mentions && tokens[end].Role == lex.Colon || !last.HasOwnVerb() && !last.Stance.Negative() && warns(tokens[end:]) {
					clauses = clauses[:len(clauses)-1] // It lives on in what it introduces.
				}
			}
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	for i := 1; i < len(clauses); i++ {
		clauses[i].comesAfter(&clauses[i-1])
	}
	p.clauses = p.appendAsides(clauses, asides)
	return p.clauses
}

func introduces(c *Clause, mark lex.Token) bool {
	return mark.Role == lex.Colon || mark.Role == lex.Dash && (c.Stance == Mentions || c.Open())
}

func warns(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Role.Forbids() })
}

// An aside is what stood in parentheses, with the words that it followed.
type aside struct{ host, tokens []lex.Token }

// liftAsides takes out what stands in parentheses, unless it changes the meaning of what is around it.
func liftAsides(tokens []lex.Token) (kept []lex.Token, asides []aside) {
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
			start := len(kept)
			for start > 0 && kept[start-1].Role == lex.Content {
				start--
			}
			asides = append(asides, aside{kept[start:], slices.Clone(inner)})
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
	case lex.Not, lex.Never, lex.InsteadOf, lex.Unless, lex.If, lex.SuchAs, lex.Or, lex.Only, lex.For, lex.Optional:
		return true
	default:
		return isCodeList(inner) || (t.Role == lex.Number || t.Bound != lex.Exactly) && len(inner) < 4 || inner[len(inner)-1].Role == lex.Only
	}
}

func isCodeList(tokens []lex.Token) bool {
	return !slices.ContainsFunc(tokens, func(t lex.Token) bool { return !t.Role.Joins() && (t.Role != lex.Content || !t.Written(lex.Code)) })
}

// appendAsides reads each aside as a clause about the phrases before it.
func (p *Parser) appendAsides(clauses []Clause, asides []aside) []Clause {
	if len(clauses) == 0 {
		return clauses
	}
	for _, aside := range asides {
		start := len(clauses)
		clauses = p.parseRun(clauses, slices.DeleteFunc(aside.tokens, func(t lex.Token) bool { return t.Role == lex.Colon }), nil, link{})
		for i := start; i < len(clauses); i++ {
			clauses[i].Phrases = append(clauses[i].Phrases, Phrase{Part: Label, Tokens: aside.host})
			clauses[i].Mood |= Aside | clauses[0].Mood&Bygone
		}
	}
	return clauses
}

// parseRun parses tokens that have no full stop, colon or dash. Commas and conjunctions may yet divide them.
func (p *Parser) parseRun(clauses []Clause, tokens []lex.Token, lead *Clause, link link) []Clause {
	first := len(clauses)
	for len(tokens) > 0 {
		r := reader{tokens: tokens, open: -1, link: link}
		r.Phrases = p.phrases[len(p.phrases):]
		r.read()
		c := r.Clause
		p.phrases, c.Phrases = append(p.phrases, c.Phrases...), slices.Clip(c.Phrases)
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
	gapped bool // It has no verb, like a label or the second half of "tabs in Go and spaces in YAML".
}

// continues gives the clause what it shares with the one before it.
func (c *Clause) continues(before *Clause, l link) {
	c.Mood |= before.Mood & Bygone
	own := c.Has(Subject) && !l.gapped
	switch {
	case l.gapped && c.Stance.Negative():
		c.Verbs, c.Mood = before.Verbs, c.Mood|Contrasted|before.Mood&Passive
	case l.gapped:
		c.Stance, c.Mood, c.Verbs = before.Stance, c.Mood|before.Mood, before.Verbs
	case c.Is(Explicit) || own:
	case before.Stance.Negative() && l.by == lex.Or, before.Stance == Describes, before.Stance == Allows, c.Tokens[0].Name == "be":
		c.Stance, c.Mood = before.Stance, c.Mood|before.Mood&^Passive
	case before.Stance.Negative() && l.by == lex.And && (len(c.Verbs) == 0 || !c.Verbs[0].Is(lex.Uses)):
		c.Mood |= Bygone // "Never X and Y" may forbid Y or ask for it.
	}
	ownSubject := c.Has(Subject) || c.Tokens[0].Written(lex.Gerund) || c.Tokens[0].Role == lex.Pronoun
	sharesSubject := !ownSubject && (len(before.Verbs) > 0 || c.Is(Passive))
	for i, p := range before.Phrases[:min(len(before.Phrases), maxPhrases)] {
		fronted := p.Part > Label && !slices.ContainsFunc(before.Phrases[:i], func(q Phrase) bool { return q.Part <= Object })
		if fronted && before.Has(Object) && !c.Has(p.Part) || p.Part == Subject && sharesSubject {
			c.Phrases = append(c.Phrases, p)
		}
	}
}

// comesAfter adjusts a clause that is not the first of its sentence.
func (c *Clause) comesAfter(before *Clause) {
	if before.Stance != Mentions {
		c.Mood |= Later
	}
	if !c.Is(Explicit) && (c.Stance != Requires || len(c.Verbs) == 0 || c.Verbs[0].Is(lex.Noun)) {
		c.Mood |= Secondary | before.Mood&Bygone
	}
	if it := c.refers(); it > 0 && !c.Has(Subject) && !c.Has(Object) {
		// "Return errors as they are; do not wrap them."
		acted := func(p Phrase) bool {
			return p.Part == Object || p.Part == Subject && (before.Is(Passive) || !before.Has(Object))
		}
		if at := slices.IndexFunc(before.Phrases, acted); at >= 0 {
			c.Phrases, c.Mood = append(c.Phrases, Phrase{Part: Object, Tokens: before.Phrases[at].Tokens}), c.Mood|Hedged
			c.Tokens = c.Tokens[:it]
		}
	}
	if pronoun := c.Tokens[0].Name; (pronoun == "it" || pronoun == "they") && !c.Has(Subject) {
		if at := slices.IndexFunc(before.Phrases, func(p Phrase) bool { return p.Part == Subject }); at >= 0 {
			c.Phrases = append(c.Phrases, before.Phrases[at])
			if lex.HasRole(c.Tokens, lex.Copula) {
				c.Mood |= Passive
			}
		}
	}
}

// refers returns the index of an "it" or "them" that is the verb's object, or -1.
func (c *Clause) refers() int {
	for i := 1; i < len(c.Tokens) && len(c.Verbs) > 0; i++ {
		if t := c.Tokens[i]; (t.Name == "it" || t.Name == "them") && slices.Contains(c.Verbs, c.Tokens[i-1].Word) {
			return i
		}
	}
	return -1
}
