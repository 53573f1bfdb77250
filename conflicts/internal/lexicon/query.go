package lexicon

import "slices"

// HasRole reports whether a token has one of the roles.
func HasRole(tokens []Token, roles ...Role) bool {
	return Survey(tokens).Has(roles...)
}

// HasTrait reports whether a token has one of the traits.
func HasTrait(tokens []Token, traits Trait) bool {
	return Survey(tokens).Is(traits)
}

// HasWord reports whether a token is one of the words, given by their first spellings.
func HasWord(tokens []Token, names ...string) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return slices.Contains(names, t.Name) })
}

// A Summary is which roles and traits occur among some tokens, for asking many questions at little cost.
type Summary struct {
	roles  uint64
	traits Trait
}

// Survey returns the summary of tokens.
func Survey(tokens []Token) (s Summary) {
	for i := range tokens {
		s.roles, s.traits = s.roles|1<<tokens[i].Role, s.traits|tokens[i].Traits
	}
	return s
}

// Has reports whether a token has one of the roles.
func (s Summary) Has(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool { return s.roles&(1<<role) != 0 })
}

// Is reports whether a token has one of the traits.
func (s Summary) Is(traits Trait) bool { return s.traits&traits != 0 }

// Count returns how many tokens have the role.
func Count(tokens []Token, role Role) (n int) {
	for i := range tokens {
		if tokens[i].Role == role {
			n++
		}
	}
	return n
}
