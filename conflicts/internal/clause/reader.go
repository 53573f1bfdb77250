package clause

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A reader takes one clause from the start of its tokens.
type reader struct {
	Clause
	tokens []lex.Token
	link   link // To the clause before.
	next   link // To the clause after.
	at     int

	main  int // Where the main clause starts, after any "In CI,".
	shape shape

	phrase Phrase // The one being read.
	open   int    // Its first token, or -1.
	outer  Phrase // What to go back to after parentheses.
	cues   cues
}

func (r *reader) read() {
	r.main = mainStart(r.tokens)
	r.shape = shapeOf(r.tokens, r.main)
	if r.link.gapped {
		r.main, r.shape = 0, shape{verb: -1}
	}
	end := len(r.tokens)
	for ; r.at < len(r.tokens); r.at++ {
		if r.at == r.main {
			r.begin(Subject, nil)
		}
		if r.at == r.shape.subjectEnd && r.at >= r.main {
			r.begin(Object, nil)
		}
		if at := r.at; !r.step(r.tokens[at]) {
			end = at
			break
		}
	}
	r.close(end)
	r.Tokens = r.tokens[:end]
	r.settle()
}

// step reads one token, and reports whether the clause goes on.
func (r *reader) step(t lex.Token) bool {
	switch role := t.Role; {
	case r.at == r.shape.verb:
		r.begin(Object, nil)
		r.Verbs = append(r.Verbs, t.Word)
	case t.Name == "once" && lex.HasRole(r.tokens[r.at:], lex.Copula): // Once the build is green.
		r.begin(Timing, t.Word)
	case role == lex.Content || role == lex.Number:
		if r.open >= 0 && t.Written(lex.Ideograph) && t.Is(lex.Verb) && r.phrase.Part == Object {
			r.begin(Purpose, nil) // Chinese needs no word for "to".
		}
		if r.open < 0 {
			r.open = r.at
		}
	case role.Joins():
		return r.join()
	case t.Bound != lex.Exactly && r.beforeNumber():
		r.close(r.at)
	case role == lex.Open:
		r.close(r.at)
		if r.outer = r.phrase; r.at+1 < len(r.tokens) && r.tokens[r.at+1].Role == lex.Content && r.phrase.Part < Detail {
			r.begin(Example, t.Word)
		}
	case role == lex.Close:
		r.begin(r.outer.Part, r.outer.Preposition)
	case role == lex.Pronoun && r.open >= 0 && r.phrase.Part == Object && r.at+1 < len(r.tokens):
		r.begin(Detail, nil) // The errors you cannot handle.
		r.open = r.at
	case role == lex.Every:
		r.Mood |= Universal
	case role == lex.Only:
		r.Mood |= Only
	case role == lex.Bygone && r.phrase.Part < Detail:
		r.Mood |= Bygone
	case role == lex.Override:
		r.begin(Remark, nil)
	case role == lex.Copula:
		if r.phrase.Part < Detail {
			r.begin(Object, nil)
		}
	case role.Modal():
		return r.modal(t)
	case role.Preposition() || role.Subordinates():
		r.connective(t)
	}
	return true
}

func (r *reader) beforeNumber() bool {
	return r.at+1 < len(r.tokens) && r.tokens[r.at+1].Role == lex.Number
}

func (r *reader) begin(part Part, preposition *lex.Word) {
	r.close(r.at)
	r.phrase = Phrase{Part: part, Preposition: preposition}
}

func (r *reader) close(end int) {
	if r.open >= 0 && r.phrase.Part != Remark && !r.pointsHere(end) {
		r.phrase.Tokens = r.tokens[r.open:end]
		r.Phrases = append(r.Phrases, r.phrase)
		r.phrase.Listed = false
	}
	r.open = -1
}

// pointsHere reports whether the open phrase only names what the file is about, as "in this schema" does.
func (r *reader) pointsHere(end int) bool {
	part := r.phrase.Part
	return r.open > 0 && r.tokens[r.open-1].Name == "this" && !r.phrase.Rejected &&
		(part == Place || part == Purpose || part == Subject && r.tokens[r.open].Is(lex.Component) && end == r.open+1)
}

func (r *reader) reject() {
	r.close(r.at)
	r.phrase = Phrase{Part: Object, Rejected: true}
}

var parts = [...]Part{
	lex.With: Means, lex.As: Means, lex.In: Place, lex.For: Purpose, lex.To: Place, lex.Around: Timing, lex.That: Detail,
	lex.If: Condition, lex.Unless: Exception, lex.Without: Lacking, lex.Over: Place, lex.SuchAs: Example, lex.Because: Remark,
}

func (r *reader) connective(t lex.Token) {
	part, current := parts[t.Role], r.phrase
	rest := r.tokens[r.at+1:]
	switch {
	case current.Part == Remark:
	case t.Role == lex.That && r.at > r.main && r.tokens[r.at-1].Role == lex.Comma, current.Rejected && r.open >= 0 && r.at < r.main:
		r.begin(Remark, nil)
	case t.Role == lex.InsteadOf || (r.cues.has(lex.Prefer) || lex.HasWord(r.tokens[:r.at], "choose", "pick")) && setsAgainst(r.tokens, r.at):
		r.reject()
	case t.Role == lex.To && r.at+1 == r.shape.verb:
	case current.Part >= Detail && current.Part != Example && part < Timing:
		r.begin(current.Part, current.Preposition) // It is still within the condition.
	case t.Role == lex.To && len(rest) > 1 && isBaseVerb(rest[0]) && (rest[1].Role <= lex.Pronoun || !rest[0].Is(lex.Noun)):
		r.begin(Purpose, t.Word)
	default:
		empty := r.open < 0
		r.begin(part, t.Word)
		r.phrase.Listed = empty && current.Listed && part == current.Part
		r.phrase.Rejected = current.Rejected && empty
	}
}

func (r *reader) modal(t lex.Token) bool {
	denial := t.Role == lex.Not || t.Role == lex.No || t.Role == lex.Never
	switch {
	case t.Role == lex.Hedge:
		r.Mood |= Hedged
	case r.phrase.Part == Remark:
	case t.Name == "optional" && r.at > 0 && r.tokens[r.at-1].Role == lex.Determiner: // A noun or an adjective.
	case r.phrase.Part == Lacking && t.Role == lex.Banned: // Code without tests is rejected.
		r.close(r.at)
		r.cues.add(t)
	case r.inSubclause() && !t.Written(lex.Ideograph):
		r.phrase.Negated = r.phrase.Negated || denial
	case t.Name == "not" && r.open >= 0 && r.shape.verb < 0 && !r.shape.finite && r.at+1 < len(r.tokens) && r.tokens[r.at+1].Written(lex.Past):
		r.begin(Detail, nil) // Options not taken.
	case denial && r.at+1 < len(r.tokens) && r.tokens[r.at+1].Role == lex.Allowed: // It is never fine.
		r.close(r.at)
		r.cues.add(t)
	case denial && r.at > max(r.shape.verb, r.shape.subjectEnd) && r.namesSomething() && r.at+1 < len(r.tokens) && !t.Written(lex.Ideograph):
		r.reject()
	case (t.Role == lex.Required && r.at > r.main || t.Name == "optional") && r.at+1 < len(r.tokens) && r.tokens[r.at+1].Role == lex.Content:
		// An adjective: "the required fields".
	default:
		r.close(r.at)
		r.cues.add(t)
	}
	return true
}

// inSubclause reports whether the token being read belongs to a condition or a detail, and not to the main clause.
func (r *reader) inSubclause() bool {
	return r.phrase.Part >= Detail && r.phrase.Part != Example && r.at != r.shape.subjectEnd && (r.at > r.shape.verb || r.at < r.main)
}

func (r *reader) namesSomething() bool {
	if r.at < r.main {
		return false
	}
	return r.shape.passive || r.open >= 0 && r.phrase.Part != Subject || slices.ContainsFunc(r.Phrases, func(p Phrase) bool {
		return p.Part == Object || p.Part > Label && r.main == 0
	})
}

// join reads a comma or conjunction, which may continue a list or start another clause.
func (r *reader) join() bool {
	from, by := r.at, lex.Comma
	r.close(from)
	for ; r.at < len(r.tokens) && r.tokens[r.at].Role.Joins(); r.at++ {
		by = max(by, r.tokens[r.at].Role)
	}
	rest := r.tokens[r.at:]
	switch {
	case len(rest) == 0:
		return false
	case r.at <= max(r.main, r.shape.subjectEnd, r.shape.verb):
	case isNumber(rest[0]) && r.continuesRange(from, by):
	case from > 0 && from-1 == r.shape.verb && rest[0].Is(lex.Verb) && !rest[0].Written(lex.Code):
		r.shape.verb = r.at
	case startsClause(rest, r.shape.verb >= 0 || r.shape.finite):
		if by == lex.Comma && listEndsInOr(rest) {
			by = lex.Or
		}
		r.next = link{by: by}
		return false
	case r.isGap(rest):
		r.next = link{by: by, gapped: true}
		return false
	case by == lex.Comma && rest[0].Is(lex.Verb) && rest[0].Written(lex.Gerund|lex.Past) && r.phrase.Part != Object:
		r.phrase = Phrase{Part: Remark}
	}
	if by == lex.Or && r.phrase.Part <= Means {
		r.cues.either = true
	}
	r.phrase.Listed = true
	r.at--
	return true
}

// continuesRange reports whether the conjunction at an index is that of "15, 16 and 17" or of "between 5 and 50".
func (r *reader) continuesRange(at int, by lex.Role) bool {
	near := r.tokens[max(0, at-3):at]
	alone := r.at+1 == len(r.tokens) || r.tokens[r.at+1].Unit == nil && r.tokens[r.at+1].Role != lex.For
	return at > 0 && isNumber(r.tokens[at-1]) && (by == lex.Or || alone) || by == lex.And && lex.HasWord(near, "between")
}

// isGap reports whether rest repeats the pattern of the clause without its verb.
func (r *reader) isGap(rest []lex.Token) bool {
	if len(r.Phrases) == 0 || r.phrase.Part >= Detail || r.phrase.Rejected {
		return false
	}
	piece := firstPiece(rest)
	if slices.ContainsFunc(piece, isNumber) && slices.ContainsFunc(r.tokens[:r.at], isNumber) {
		return !isNumber(piece[0]) && piece[0].Bound == lex.Exactly || lex.HasRole(piece, lex.Content)
	}
	return r.phrase.Preposition != nil && slices.ContainsFunc(piece[1:], func(t lex.Token) bool {
		return t.Role == r.phrase.Preposition.Role
	})
}

func isNumber(t lex.Token) bool { return t.Role == lex.Number }

// setsAgainst reports whether the token at an index could be the preposition of "prefer X over Y" or "prefer X to Y".
func setsAgainst(tokens []lex.Token, at int) bool {
	named := func(t lex.Token) bool { return t.Written(lex.Named) || len(t.Options) > 0 }
	return tokens[at].Role == lex.Over || tokens[at].Role == lex.To && at > 0 && at+1 < len(tokens) && named(tokens[at-1]) && named(tokens[at+1])
}
