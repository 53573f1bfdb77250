// Package secret finds credentials in text. [Find] is for prose and code, where a false alarm costs a reader's trust.
// [Suspect] and [InValue] are for files and settings that leave the machine, where a miss costs a credential.
//
// The scan is one pass over the bytes, without regular expressions, and its cost is linear in the text.
package secret

import (
	"slices"
	"strings"
)

// A Match is one secret. Start and End are byte offsets of the value alone, without its name, quotes or scheme.
type Match struct {
	Start, End int
	Kind       string // Reads well in a message: "GitHub token", "password in a URL".
	Name       string // The name that the value is assigned to, if the name is what identified it.
}

// KindURLPassword is the Kind of the password in scheme://user:password@host.
const KindURLPassword = "password in a URL"

// Find returns the secrets in text, in order and not overlapping. It passes over placeholders, references to
// variables, paths, code, and a line with a lore-ignore comment.
func Find(text string) []Match {
	var matches []Match
	done := 0 // The end of the last match.
	for at := 0; at < len(text); {
		match, next := step(text, at)
		if match.End > match.Start && match.Start >= done {
			matches = append(matches, match)
			done, next = match.End, max(next, match.End)
		}
		at = next
	}
	if cells := inTables(text); len(cells) > 0 {
		matches = Merge(append(matches, cells...))
	}
	return slices.DeleteFunc(matches, func(match Match) bool { return isAllowed(text, match) })
}

// Hide returns text with each secret replaced by "[hidden]".
func Hide(text string) string {
	return Replace(text, Find(text), func(Match) string { return "[hidden]" })
}

// Replace returns text with each of its matches, which must be in order, replaced by what with returns.
func Replace(text string, matches []Match, with func(Match) string) string {
	var out strings.Builder
	done := 0
	for _, match := range matches {
		out.WriteString(text[done:match.Start] + with(match))
		done = match.End
	}
	return out.String() + text[done:]
}

// step tries the one rule that can start at a position, and returns where to go on.
func step(text string, at int) (match Match, next int) {
	c := text[at]
	switch {
	case isAlnum(c):
		next = span(text, at, isAlnum)
		switch word := text[at:next]; {
		case at > 0 && text[at-1] == '\\' && strings.IndexByte("nrt", c) >= 0:
			return Match{}, at + 1 // An escaped line break ends a word, as in a JSON transcript.
		case isScheme(word):
			return afterScheme(text, word, next), next
		case word == "hooks" || word == "discord":
			return webhook(text, at), next
		}
		return atWord(text, at, next)
	case c == ':' && strings.HasPrefix(text[at:], "://"):
		return urlPassword(text, at+len("://")), at + 1
	case c == ':' || c == '=' || strings.HasPrefix(text[at:], "："):
		name, value := assigned(text, at)
		return named(text, name, value), at + 1
	case c == '-' && strings.HasPrefix(text[at:], pemBegin):
		return privateKey(text, at), at + 1
	case c == '-' && (at == 0 || text[at-1] == ' '):
		if match = clientFlag(text, at); match.End == 0 && strings.HasPrefix(text[at:], "--") {
			match = flagValue(text, at)
		}
	}
	return match, at + 1
}

// atWord tries the rules that start at the word text[at:end].
func atWord(text string, at, end int) (match Match, next int) {
	if match, next = token(text, at, end); match.End > 0 || next > end {
		return match, next
	}
	if end-at >= minGenerated {
		match = generatedValue(text, at, end)
	}
	if match.End == 0 && endsAsSecretName(text[at:end]) {
		match = afterName(text, at, end)
	}
	return match, end
}

// span returns the end of the run of bytes, from at, that are in a class.
func span(text string, at int, in func(byte) bool) int {
	for at < len(text) && in(text[at]) {
		at++
	}
	return at
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isName(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isDotted(c byte) bool { return isName(c) || c == '.' }
func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }

// count returns how many bytes of text are in a class.
func count(text string, in func(byte) bool) (n int) {
	for i := range len(text) {
		if in(text[i]) {
			n++
		}
	}
	return n
}
