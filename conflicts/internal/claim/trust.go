package claim

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// trust is how far the text under a heading or a lead-in can be taken for rules.
type trust uint8

const (
	trusted  trust = iota
	doubtful       // It may as well be a list of mistakes.
	bansOnly       // It tells of the past or of what is wrong, where only a "never" is likely to be meant.
	unread
)

// trustIn judges a heading, a column's title or a lead-in.
func trustIn(tokens []lex.Token) trust {
	wary := slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Is(lex.Wary) && !t.Written(lex.Code) })
	switch aim := aimOf(tokens); {
	case isBygone(tokens), aim != nil && (wary || !aim.Is(lex.Verb)): // Ways to fool yourself.
		return bansOnly
	case wary:
		return doubtful
	}
	return trusted
}

// aimOf returns the verb of "how to X", "ways to X" or "things that X", or nil.
func aimOf(tokens []lex.Token) *lex.Word {
	for i, t := range tokens[:max(0, len(tokens)-2)] {
		many, next, aim := t.Is(lex.Empty) && t.Written(lex.Plural), tokens[i+1], tokens[i+2]
		if next.Role == lex.To && (t.Name == "how" || many && t.Name == "way") || next.Role == lex.That && many && aim.Role == lex.Content {
			return aim.Word
		}
	}
	return nil
}

// isBygone reports whether a title or a comment announces something other than rules.
func isBygone(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Role == lex.Bygone || t.Is(lex.Caption) && !t.Written(lex.Code|lex.Gerund)
	})
}

// isDated reports whether a statement is about some year, as an entry in a log is.
func isDated(tokens []lex.Token) bool {
	for i, t := range tokens {
		year := len(t.Text) == 4 && (t.Text[:2] == "20" || t.Text[:3] == "199") && t.Role == lex.Number
		if !year || i+1 < len(tokens) && tokens[i+1].Unit != nil {
			continue
		}
		month := i == 1 && len(tokens) > 2 && tokens[0].Traits == 0 && tokens[2].Role.Ends()       // March 2021: ...
		day := i+2 < len(tokens) && tokens[i+1].Bound == lex.Through && len(tokens[i+2].Text) == 2 // 2021-03-01
		if i == 0 || month || day || lex.HasWord(tokens[i-1:i], "in", "until", "before", "during", "from") {
			return true
		}
	}
	return false
}
