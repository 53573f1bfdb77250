package clash

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

// A comparison is what the judges know besides the two claims.
type comparison struct {
	lexicon *words.Lexicon
	sources []Source
}

// judge asks the judge for the claims' kind, and then what holds for all kinds.
func (c comparison) judge(pair candidate) Verdict {
	a, b := pair.a, pair.b
	var verdict Verdict
	switch a.Kind {
	case claim.Call:
		verdict = judgeCalls(a, b)
	case claim.Pick:
		verdict = c.judgePicks(a, b)
	case claim.Version:
		verdict = c.judgeVersions(a, b)
	case claim.Amount:
		verdict = c.judgeAmounts(pair)
	case claim.Path:
		verdict = judgePaths(a, b)
	case claim.Order:
		verdict = judgeOrders(a, b)
	case claim.Label:
		verdict = c.judgeLabels(a, b)
	default:
		verdict = c.judgeRepeats(pair)
	}
	switch {
	case verdict.Level == None:
		return verdict
	case a.Block == b.Block || a.Block == b.Block.Lead:
		return passOver("they are parts of one paragraph, item or code block")
	case a.Block.Kind == document.Row && a.Block.Lead == b.Block.Lead:
		return passOver("they are two rows of one table")
	case a.Text == b.Text && a.Bans == b.Bans:
		return passOver("one is a copy of the other")
	case c.lexicon.Apart(a.Circumstances, b.Circumstances):
		return passOver("they name different languages, systems or environments")
	case c.excused(a, b) && c.sameScope(a, b):
		return passOver("one of them states an exception")
	case c.excused(a, b):
		verdict.Level = Override
	case !a.Firm || !b.Firm:
		return verdict.doubted("one of them is only listed or described")
	case narrowed(a, b) && !b.Denies || narrowed(b, a) && !a.Denies: // A general ban covers every special case.
		return verdict.doubted("a heading or lead-in may narrow one of them")
	}
	return verdict
}

// narrowed reports whether the titles above a claim name something that the other's do not.
func narrowed(c, other *claim.Claim) bool {
	return slices.ContainsFunc(c.Subject, func(key string) bool {
		onTopic := c.Family != nil && slices.Contains(c.Family.Topic, key)
		return !onTopic && !slices.Contains(other.Subject, key)
	})
}

// aboutDifferentThings reports whether the titles above each claim name something that the other's do not.
func aboutDifferentThings(a, b *claim.Claim) bool { return narrowed(a, b) && narrowed(b, a) }

// sameScope reports whether two claims govern the same part of the project.
func (c comparison) sameScope(a, b *claim.Claim) bool {
	return slices.Equal(c.sources[a.Source].AppliesTo, c.sources[b.Source].AppliesTo)
}

// forOtherLanguages reports whether two claims stand in guides about different programming languages.
func (c comparison) forOtherLanguages(a, b *claim.Claim) bool {
	language := func(x *claim.Claim) words.Circumstances {
		if own := c.lexicon.Languages(x.Circumstances); own != 0 {
			return own
		}
		return x.Languages
	}
	return c.lexicon.Apart(language(a), language(b))
}

// banFirst returns the claim that denies, and then the other.
func banFirst(a, b *claim.Claim) (ban, order *claim.Claim) {
	if a.Denies {
		return a, b
	}
	return b, a
}

// opposed says in a sentence that one of two claims rules a thing out.
func opposed(thing string, first *claim.Claim) string {
	if first.Denies {
		return thing + " is ruled out by the first and called for by the second."
	}
	return thing + " is called for by the first and ruled out by the second."
}
