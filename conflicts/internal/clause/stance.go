package clause

import (
	"slices"
	"strings"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// cues is the modal words of a clause.
type cues struct {
	roles   uint64
	always  bool
	factual bool // It says "does not" rather than "do not".
	either  bool // It offers alternatives.
}

func (c *cues) add(t lex.Token) {
	c.roles |= 1 << t.Role
	c.factual = c.factual || t.Role == lex.Not && t.Name != "not" && !t.Written(lex.Ideograph)
	c.always = c.always || strings.EqualFold(t.Text, "always")
}

func (c *cues) has(roles ...lex.Role) bool {
	return slices.ContainsFunc(roles, func(role lex.Role) bool { return c.roles&(1<<role) != 0 })
}

// settle decides the stance once the whole clause is read.
func (r *reader) settle() {
	cues := &r.cues
	ordered := r.shape.ordered || len(r.Verbs) > 0 && r.Verbs[0].Is(lex.Demands)
	if cues.roles != 0 {
		r.Mood |= Explicit
	}
	switch {
	case cues.has(lex.Optional), cues.has(lex.No) && cues.has(lex.Required):
		r.Stance = Waives
	case cues.has(lex.Never, lex.Banned, lex.Avoid, lex.AskFirst, lex.Frozen):
		r.Stance = Forbids
	case cues.has(lex.No, lex.Not):
		r.Stance = Forbids
		fact := r.shape.finite && !ordered || cues.factual || lex.HasWord(r.Tokens[:1], "not", "none")
		rule := cues.has(lex.Must, lex.May, lex.Allowed) || cues.has(lex.No) && r.Has(Lacking) // Nothing ships without a test.
		if fact && !rule {
			r.Stance = Denies
		}
	case cues.has(lex.May, lex.Allowed):
		r.Stance = Allows
	case cues.has(lex.Must, lex.Required, lex.Prefer), ordered, r.Is(Only) && !r.shape.finite:
		r.Stance = Requires
	case r.shape.finite:
		r.Stance = Describes
	}

	r.shade(Soft, cues.has(lex.Prefer, lex.Avoid))
	r.shade(Hedged, cues.either && !r.Stance.Negative())
	r.shade(Hedged, len(r.Tokens) > 1 && r.Tokens[0].Name == "never" && isVerb(r.Tokens[1]) && r.Tokens[1].Written(lex.Plural)) // Who never does?
	r.shade(Universal, cues.always)
	r.shade(Passive, r.shape.passive)
	r.shade(Unasked, cues.has(lex.AskFirst) || lex.HasWord(r.Tokens, "feel free to"))
	r.shade(Frozen, cues.has(lex.Frozen))
	r.shade(Here, lex.HasTrait(r.Tokens, lex.Here))
	r.readConsent()
	r.readIdioms()
	unfinished := len(r.Tokens) > 1 && r.Tokens[len(r.Tokens)-1].Role == lex.If // Use X when:
	r.shade(Bygone, r.isCaption() || r.narrates() || unfinished)
}

// readConsent turns "without asking" and "unless the user asks" into a mood, and "only when asked" into a ban.
func (r *reader) readConsent() {
	r.Phrases = slices.DeleteFunc(r.Phrases, func(p Phrase) bool {
		consent := p.Part >= Timing && p.Part <= Lacking &&
			slices.ContainsFunc(p.Tokens, func(t lex.Token) bool { return t.Is(lex.Consent) && !t.Written(lex.Code) })
		switch {
		case !consent:
			return false
		case p.Part == Lacking || r.Stance == Forbids && (p.Part == Exception || p.Preposition.Name == "until"):
		case r.Is(Only) && !r.Stance.Negative():
			r.Stance, r.Mood = Forbids, r.Mood&^Only|Explicit
		default:
			return false
		}
		r.Mood |= Unasked
		return true
	})
}

func (r *reader) shade(mood Mood, holds bool) {
	if holds {
		r.Mood |= mood
	}
}
