package clause

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

var (
	only = lex.Token{Word: &lex.Word{Name: "only", Role: lex.Only}, Text: "only"}
	with = lex.Token{Word: &lex.Word{Name: "with", Role: lex.With}, Text: "with"}
	is   = lex.Token{Word: &lex.Word{Name: "is", Role: lex.Copula}, Text: "is"}
)

// reword puts some roundabout turns of phrase in the plain order that the parser expects. It may overwrite tokens.
func reword(tokens []lex.Token) []lex.Token {
	last := len(tokens) - 1
	if last < 2 {
		return tokens
	}
	for i, t := range tokens[:last] {
		if t.Name == "get" && tokens[i+1].Written(lex.Past) { // It gets formatted.
			tokens[i] = is
		}
	}
	switch first := tokens[0]; {
	case first.Is(lex.Empty|lex.Weak) && tokens[1].Name == "that" && lex.HasRole(tokens[2:min(5, last)], lex.Never):
		return tokens[2:] // Files that must never be committed.
	case first.Name == "name" && isBaseVerb(first) && tokens[last].Written(lex.Code) && tokens[last-1].Role == lex.Content:
		return slices.Concat(tokens[:last], []lex.Token{with}, tokens[last:]) // Name branches X.
	}
	return uncleave(tokens)
}

// uncleave turns "the only way to lint is X" and "X is how we lint" into "lint with X".
func uncleave(tokens []lex.Token) []lex.Token {
	copula := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Role == lex.Copula })
	if copula < 1 {
		return tokens
	}
	if role := tokens[copula+1:]; copula == 1 && tokens[0].Role == lex.Content && len(role) > 1 && role[0].Name == "the" && namesTool(role) {
		return slices.Concat(role, tokens[1:2], tokens[:1]) // X is the HTTP client.
	}
	for i, t := range tokens[:len(tokens)-2] {
		way := t.Name == "way" && tokens[i+1].Role == lex.To && (lex.HasRole(tokens[:i], lex.Only) || lex.HasWord(tokens[:i], "one"))
		ours := i == copula+1 && tokens[i+1].Role == lex.Pronoun
		switch {
		case way && i+2 < copula:
			return slices.Concat([]lex.Token{only}, tokens[i+2:copula], []lex.Token{with}, tokens[copula+1:])
		case way && i > copula && !lex.HasRole(tokens[copula:i], lex.Not) && lex.HasRole(tokens[:copula], lex.Content):
			return slices.Concat([]lex.Token{only}, tokens[i+2:], []lex.Token{with}, tokens[:copula])
		case way && i > copula && !lex.HasRole(tokens[copula:i], lex.Not): // There is one way to lint: X.
			return slices.Concat([]lex.Token{only}, tokens[i+2:])
		case ours && t.Name == "how":
			return slices.Concat(tokens[i+1:], []lex.Token{with}, tokens[:copula])
		case ours && t.Name == "what": // X is what we use for Y.
			return slices.Concat(tokens[i+1:i+3], tokens[:copula], tokens[i+3:])
		}
	}
	return tokens
}

// namesTool reports whether a phrase is about a kind of tool.
func namesTool(tokens []lex.Token) bool {
	head := tokens[:skip(tokens, func(t lex.Token) bool { return !t.Role.Preposition() && t.Role != lex.Pronoun })]
	return lex.HasTrait(head[len(head)-1:], lex.Tool)
}
