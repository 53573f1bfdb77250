package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A Pick chooses one thing for a purpose: an option of a family, or whatever fills the slot in "Use ... for errors".
// Its About is the purpose.
type Pick struct {
	Claim
	Family *lex.Family // Nil for a slot.
	Name   string
	Filler lex.Set     // The words of the thing chosen.
	Topic  bool        // The family's topic is named too.
	Part   clause.Part // Of the phrase that names the thing.
	Form   FillerForm
}

// Offers reports whether the pick's statement also picks what the other does, as "use X or Y" does.
func (p *Pick) Offers(other *Pick) bool { return p.Is(clause.Listing) && p.Words.Meets(other.Filler) }

// FillerForm is how the thing chosen is written.
type FillerForm uint8

// The forms of filler.
const (
	Plain FillerForm = iota
	Proper
	Path
	CommandLine
	Ran // A program that a command runs.
)

// readPicks adds the picks of a simple clause of whole, and reports whether one is of a family.
func (r *Reader) readPicks(c, whole *clause.Clause) (picked bool) {
	caption := c.Stance == clause.Mentions && strings.HasSuffix(r.statement.Text, ":")
	if caption || c.Stance.Negative() || len(c.Verbs) > 0 && c.Verbs[0].Is(lex.Removes) {
		return false
	}
	for i, p := range c.Phrases {
		// A choice that a lead-in makes is claimed there, not by each of its items.
		if p.Part > clause.Purpose || p.Part == clause.Label || len(p.Tokens) == 0 || !strings.Contains(r.statement.Text, p.Tokens[0].Text) {
			continue
		}
		for j, t := range p.Tokens {
			for _, option := range t.Options {
				picked = r.readOption(c, i, j, option) || picked
			}
		}
		r.readSlot(c, whole, i)
	}
	if len(c.Verbs) > 0 && (c.Stance == clause.Requires || c.Is(clause.Passive)) { // Squash commits. Tests are colocated.
		for _, option := range c.Verbs[0].Options {
			if pick := r.pick(c, -1, option); pick.Topic && (!option.Ambiguous || wordsOf(nil, c, clause.Object).Meets(option.Family.Topic)) {
				pick.Verb, pick.Filler = nil, lex.Set{c.Verbs[0]}
				r.claims.Picks = append(r.claims.Picks, pick)
			}
		}
	}
	return picked
}

// readOption adds a pick for token j of phrase i, unless the option is merely mentioned.
func (r *Reader) readOption(c *clause.Clause, i, j int, option lex.Option) bool {
	p, family := c.Phrases[i], option.Family
	t := p.Tokens[j]
	isTopic := func(t lex.Token) bool { return family.Topic.Has(t.Word) }
	after := slices.IndexFunc(p.Tokens[j+1:], func(t lex.Token) bool { return !isTopic(t) && !isEmpty(t) && !t.Is(lex.Weak) })
	narrows := false
	if after >= 0 {
		next := p.Tokens[j+1+after]
		narrows = next.Role == lex.Content && !next.Written(lex.Ideograph|lex.Past) && len(next.Options) == 0 && next.Unit == nil
	}
	// "The yarn cache" picks no package manager, but "camelCase variables" does pick a case.
	modifies := family.Needs == lex.NeedsTopic || family.Needs == lex.NeedsSubject && len(family.Topic) > 0 && t.Facets == 0
	if narrows && !modifies || !chooses(c, p, family) {
		return false
	}
	if narrows && c.Stance == clause.Mentions && !family.Style {
		return false
	}
	pick := r.pick(c, i, option)
	pick.Filler, pick.Part = lex.Set{t.Word}, p.Part
	counted := j > 0 && p.Tokens[j-1].Role == lex.Number && p.Tokens[j-1].Value != 1 && t.Unit != nil
	pick.Topic = pick.Topic || counted || slices.ContainsFunc(p.Tokens, isTopic) || slices.ContainsFunc(t.Parts, family.Topic.Has)
	form := p.Part == clause.Means && p.After(lex.As) && len(pick.About) > 0 // All of "as decimal strings" is what is chosen.
	for _, other := range p.Tokens {
		if !form && other.Word != t.Word && !isTopic(other) && !slices.ContainsFunc(other.Options, func(o lex.Option) bool { return o == option }) {
			pick.About = words(pick.About, []lex.Token{other})
		}
	}
	nearby := pick.Topic || r.block.Setting.Meets(family.Topic)
	offTopic := family.Needs == lex.NeedsTopic && (!nearby || narrows)
	everyday := option.Ambiguous && !t.Written(lex.Named) && !r.usedAlone(pick, p, t)
	mention := c.Stance == clause.Mentions && len(pick.About) > 0 && family.Needs != lex.NeedsSubject
	if !pick.Topic && (offTopic || everyday || mention) {
		return false
	}
	r.claims.Picks = append(r.claims.Picks, pick)
	return pick.Topic || c.Stance != clause.Mentions
}

// usedAlone reports whether an everyday word can only mean its option, as in "Use tabs" and "Use poetry".
func (r *Reader) usedAlone(pick *Pick, p clause.Phrase, t lex.Token) bool {
	if len(words(nil, p.Tokens)) != 1 || !pick.Verb.Is(lex.Uses) {
		return false
	}
	forLanguage := r.lex.Languages(pick.Facets) != 0 || r.lex.Format(pick.Facets)
	return pick.Family.Tool && len(pick.About)+len(pick.Where) == 0 || t.Written(lex.Plural) && (len(pick.About)+len(pick.Where) == 0 || forLanguage)
}

// chooses reports whether a phrase is in a position to be what its clause chooses.
func chooses(c *clause.Clause, p clause.Phrase, family *lex.Family) bool {
	var verb *lex.Word
	if len(c.Verbs) > 0 {
		verb = c.Verbs[0]
	}
	apt := verb == nil || verb.Is(lex.Light) || family.Topic.Has(verb)
	switch p.Part {
	case clause.Subject: // pnpm is the package manager.
		return verb == nil && (c.Is(clause.Explicit) || family.Topic.Meets(wordsOf(nil, c, clause.Object))) ||
			c.Is(clause.Passive) && verb.Is(lex.Uses) || verb != nil && (verb.Name == "handle" || verb.Name == "manage" || family.Topic.Has(verb))
	case clause.Object:
		return apt || verb.Is(lex.Adopts) || family.Needs == lex.NeedsSubject && p.Head().Facets == 0
	case clause.Means:
		if verb == nil && c.Stance == clause.Describes && c.Has(clause.Object) {
			return false // X is compatible with Y.
		}
		return apt || c.Stance != clause.Describes || c.Is(clause.Passive)
	case clause.Place:
		// "In Python" names a circumstance, unless nothing else is chosen: "write it in Python".
		circumstance := p.Head().Facets != 0
		chosen := slices.ContainsFunc(c.Phrases, func(p clause.Phrase) bool {
			return p.Part == clause.Object && p.Head().Word != nil && len(p.Head().Options) > 0
		})
		medium := p.After(lex.In) && !family.Tool && verb.Is(lex.Light|lex.Decides) && (!circumstance || verb.Is(lex.Makes) && !chosen)
		return medium || family.Topic.Has(verb) || family.Needs == lex.NeedsSubject && !circumstance
	}
	return false
}

func (r *Reader) pick(c *clause.Clause, omit int, option lex.Option) *Pick {
	pick := &Pick{Claim: r.purpose(c, omit), Family: option.Family, Name: option.Name}
	if pick.Stance == clause.Mentions && c.Has(clause.Label) && option.Family.Needs == lex.NeedsSubject {
		pick.Stance = clause.Describes
	}
	isTopic := func(w *lex.Word) bool {
		found := option.Family.Topic.Has(w)
		pick.Topic = pick.Topic || found
		return found
	}
	for _, w := range wordsOf(nil, c, clause.Label) {
		isTopic(w)
	}
	for i, w := range pick.About {
		if len(w.Parts) == 2 && option.Family.Style && isTopic(w.Parts[1]) {
			pick.About[i] = w.Parts[0] // "File names are X" is "name files X".
		}
	}
	pick.About, pick.Where = without(pick.About, isTopic), without(pick.Where, isTopic)
	pick.Conditions = without(pick.Conditions, isTopic)
	if option.Family.Needs != lex.NeedsSubject {
		pick.About = pick.About.Without(lex.Weak)
	}
	if isTopic(pick.Verb) {
		pick.Verb = nil
	}
	if option.Family.Needs == lex.NeedsSubject && len(pick.About.Without(lex.Weak)) == 0 {
		if pick.Verb != nil && !pick.Verb.Is(lex.Light) {
			pick.About, pick.Verb = lex.Set{pick.Verb}, nil // Reply in English.
		} else if len(pick.About) == 0 {
			pick.About, pick.Where = pick.Where, nil
		}
	}
	return pick
}

// purpose makes a claim whose About says what the phrase at index omit is for.
func (r *Reader) purpose(c *clause.Clause, omit int) Claim {
	claim := r.claim(c, omit)
	for i, p := range c.Phrases {
		if i != omit && (p.Part == clause.Purpose || p.Part == clause.Means && p.After(lex.As)) {
			claim.About = words(claim.About, p.Tokens)
		}
	}
	claim.Where = without(claim.Where, claim.About.Has)
	bareOrder := !c.Has(clause.Purpose) && omit >= 0 && c.Phrases[omit].Part == clause.Object // Logging: use X.
	if len(claim.About) == 0 || c.Is(clause.Aside) || !c.Has(clause.Subject) && (claim.Verb == nil || bareOrder) {
		claim.About = wordsOf(claim.About, c, clause.Label)
	}
	return claim
}
