package clash

import (
	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// How many statements of two files must share a word for it to be a theme of theirs, or their very subject.
const (
	theme   = 4
	subject = 10
)

// maxOutright is the most words of a statement that is an order and nothing else.
const maxOutright = 8

// discount lowers the level of a pair that has nothing in common but words that its files use all over. In a long
// guide, such pairs meet by chance.
func discount(level Level, a, b *claim.Claim, named bool) Level {
	if level == None {
		return None
	}
	shared, rarest := 0, subject
	for _, w := range a.Words {
		if !w.Is(lex.Weak|lex.Light) && b.Words.Mentions(w) {
			mentions := a.Mentions(w)
			if a.File != b.File {
				mentions += b.Mentions(w)
			}
			shared, rarest = shared+1, min(rarest, mentions)
		}
	}
	switch {
	case shared == 0 || rarest < theme:
		return level
	case !outright(a) || !outright(b), shared == 1 && !named && rarest >= subject:
		return None
	case shared == 1 && !named:
		return Likely
	}
	return level
}

// outright reports whether a claim is a short order, and the main point of its statement.
func outright(c *claim.Claim) bool {
	return c.Stance >= clause.Requires && c.Stance <= clause.Forbids && len(c.Words) <= maxOutright &&
		!c.Is(clause.Secondary|clause.Detailing|clause.Hedged)
}

// crowd is the number of pairs of statements past which two files are long.
const crowd = 200

// beyondChance reports whether a pair is plain enough to be an error in files of its size. Among hundreds of pairs,
// a few always look opposed through some misreading, so there both must be short and say nothing else.
func beyondChance(k Kind, a, b *claim.Claim) bool {
	if a.Size()*b.Size() < crowd {
		return true
	}
	plain := func(c *claim.Claim) bool {
		return len(c.Words) <= maxOutright && !c.Is(clause.Secondary|clause.Detailing|clause.Listing) && c.Node.Kind != document.Row
	}
	order := func(c *claim.Claim) bool { return outright(c) && !c.Is(clause.Later) }
	if k == Polarity && (a.Negates && b.Negates || !order(a) || !order(b) || a.Source == b.Source && a.Verb != b.Verb) {
		return false
	}
	return plain(a) && plain(b)
}
