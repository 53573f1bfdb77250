package claim

import (
	"slices"
	"strings"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// Awareness is how plainly some text shows that its writer knows of another rule.
type Awareness uint8

// The degrees.
const (
	Unaware   Awareness = iota
	Qualifies           // It says more than was understood, which may be a condition or an excuse.
	Alludes             // It speaks of some rule, or of the rest of the project.
	Overrides           // It says that it departs from another rule.
)

// A sentence is tokens with their summary.
type sentence struct {
	tokens []lex.Token
	lex.Summary
}

func sentenceOf(tokens []lex.Token) sentence { return sentence{tokens, lex.Survey(tokens)} }

func (s sentence) says(names ...string) bool { return lex.HasWord(s.tokens, names...) }

// any reports whether test holds for some token, given the few on either side of it.
func (s sentence) any(test func(before []lex.Token, t lex.Token, after []lex.Token) bool) bool {
	for i, t := range s.tokens {
		if test(s.tokens[max(0, i-4):i], t, s.tokens[i+1:min(i+4, len(s.tokens))]) {
			return true
		}
	}
	return false
}

// awareness grades the sentence. "The nearest file wins" and "follow the root guide" show none.
func (s sentence) awareness() Awareness {
	here := s.Is(lex.Here)
	switch {
	case s.Has(lex.Blanket):
		return Unaware
	case s.Has(lex.Override), s.isOverrideLabel(), s.setsRuleAside():
		return Overrides
	case here && (s.Is(lex.Meant) || s.Has(lex.Only) && s.Has(lex.Allowed, lex.May)): // It is allowed in this crate only.
		return Overrides
	case (!s.Is(lex.Defers) || s.Has(lex.Not, lex.Never, lex.Unless)) && (s.any(namesOthers) || here && s.any(namesParent)):
		return Alludes
	case s.goesOn() && (here || s.says("these", "our") || s.Is(lex.Customary) || s.any(namesParent)):
		return Qualifies
	}
	return Unaware
}

func (s sentence) isOverrideLabel() bool {
	return len(s.tokens) > 1 && s.tokens[1].Role == lex.Colon && !s.tokens[0].Written(lex.Code) && lex.HasWord(s.tokens[:1], "exception", "override")
}

func isOverrideTitle(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Written(lex.Plural) && (t.Name == "override" || t.Name == "exception" && len(tokens) == 1)
	})
}

// goesOn reports whether the sentence gives a reason, or is long and has several parts.
func (s sentence) goesOn() bool {
	n := len(s.tokens)
	return s.Has(lex.Because, lex.Break) && s.says("because", "since", "so", "but", "however") ||
		n > 11 && lex.HasRole(s.tokens[:n-1], lex.Comma, lex.Break, lex.Colon, lex.Dash, lex.Open)
}

// setsRuleAside reports whether the sentence speaks of "the root rule" or the like, other than to agree with it.
func (s sentence) setsRuleAside() bool {
	if !s.Is(lex.Parent|lex.Guidance|lex.Customary) && !s.Has(lex.Every, lex.Because, lex.InsteadOf, lex.Not) && !s.any(namesGuideAbove) {
		return false
	}
	contrast := s.Has(lex.InsteadOf, lex.Not, lex.Because, lex.Bygone, lex.Unless) || s.Is(lex.Lifts) ||
		s.says("but", "here", "override", "however", "whereas", "while", "instead", "say")
	agrees := !contrast && s.Is(lex.Defers)
	return s.any(concedes) || !agrees && (s.any(namesRuleAbove) || s.any(namesGuideAbove)) || contrast && s.any(namesWhatIsAbove)
}

// concedes finds "though the repo", "not the usual" and "the ban is lifted".
func concedes(before []lex.Token, t lex.Token, after []lex.Token) bool {
	switch {
	case len(after) < 2 || t.Written(lex.Code):
		return false
	case t.Role == lex.InsteadOf || t.Role == lex.Not:
		return after[0].Role == lex.Determiner &&
			(lex.HasTrait(after, lex.Customary) && !lex.HasWord(after, "library") || owns(after[1]) && after[1].Is(lex.Parent|lex.Empty))
	case t.Role == lex.Because:
		return strings.HasSuffix(t.Name, "though") && (lex.HasTrait(after, lex.Parent) || lex.HasWord(after, "repo", "project", "codebase"))
	}
	if t.Is(lex.Lifts) && t.Form == 0 && len(before) == 0 { // Disregard the style rules.
		return after[0].Role == lex.Determiner && (lex.HasTrait(after, lex.Edict) || owns(after[1]) && after[1].Is(lex.Parent|lex.Empty))
	}
	return t.Is(lex.Guidance) && after[0].Role == lex.Copula && lex.HasTrait(after, lex.Lifts)
}

// namesRuleAbove finds "the root convention", "the repo-wide ..." and "the root forbids".
func namesRuleAbove(before []lex.Token, t lex.Token, after []lex.Token) bool {
	n := len(before)
	switch {
	case t.Role == lex.Every:
		return strings.HasSuffix(t.Name, "-wide") && n > 0 && before[n-1].Role == lex.Determiner
	case !isParent(t) && (t.Name != "repo" || !owns(t)), len(after) == 0:
		return false
	case slices.ContainsFunc(after, func(t lex.Token) bool { return t.Is(lex.Guidance) || strings.HasPrefix(t.Name, "rule ") }):
		return true
	}
	speaks := after[0].Role.Modal() || after[0].Written(lex.Plural) && !after[0].Is(lex.Noun|lex.Weak|lex.Broad)
	return (t.Name == "root" || t.Name == "parent") && speaks && (n < 2 || !before[n-2].Role.Preposition())
}

func namesGuideAbove(_ []lex.Token, t lex.Token, _ []lex.Token) bool {
	return t.Text == "/AGENTS.md" || strings.HasSuffix(t.Text, "../AGENTS.md") || strings.HasSuffix(t.Text, "../CLAUDE.md")
}

// namesWhatIsAbove finds "the root's" and "the parent file".
func namesWhatIsAbove(_ []lex.Token, t lex.Token, after []lex.Token) bool {
	return isParent(t) && (owns(t) || lex.HasWord(after, "file"))
}

// namesParent finds "the root" or "the monorepo", other than as the place where something is done.
func namesParent(before []lex.Token, t lex.Token, _ []lex.Token) bool {
	n := len(before)
	return isParent(t) && t.Name != "shared" && n > 0 && before[n-1].Role == lex.Determiner && !lex.HasRole(before[max(0, n-2):], lex.In, lex.To)
}

// namesOthers finds "the language policy" and "the other packages", but not "the rule is: ...".
func namesOthers(before []lex.Token, t lex.Token, after []lex.Token) bool {
	switch {
	case !t.Is(lex.Edict|lex.Empty) || t.Written(lex.Code):
		return false
	case t.Is(lex.Edict):
		stated := len(after) > 0 && (after[0].Role == lex.Colon || after[0].Role == lex.Copula || after[0].Name == "here")
		ofSomething := slices.ContainsFunc(before, func(t lex.Token) bool { return owns(t) && !t.Is(lex.Parent|lex.Empty) })
		return !stated && !ofSomething && lex.HasWord(before, "the", "that", "la") && !lex.HasWord(before, "lint", "eslint")
	}
	return t.Name == "other" && len(after) > 0 && after[0].Is(lex.Component|lex.Parent|lex.Empty) && after[0].Written(lex.Plural) &&
		(len(before) == 0 || lex.HasWord(before, "the", "our", "every", "all"))
}

func isParent(t lex.Token) bool { return t.Is(lex.Parent) && !t.Written(lex.Code) && t.Name != "main" }

func owns(t lex.Token) bool { return strings.HasSuffix(t.Text, "'s") }
