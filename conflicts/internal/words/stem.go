package words

import "strings"

// stem strips the English inflection from a lower-case word. The result is a key, not a word: "merge", "merges",
// "merged" and "merging" all give "merg".
func stem(word string) string {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	word = singular(word)
	if base, ok := strings.CutSuffix(word, "ied"); ok && len(base) > 1 {
		return base + "y"
	}
	for _, ending := range []string{"ed", "ing"} {
		if base, ok := strings.CutSuffix(word, ending); ok && hasVowel(base) && !strings.HasSuffix(word, "eed") {
			return withoutDoubledLetter(base)
		}
	}
	if len(word) > 3 || word == "use" {
		return strings.TrimSuffix(word, "e")
	}
	return word
}

func singular(word string) string {
	base, ok := strings.CutSuffix(word, "s")
	switch {
	case !ok || strings.HasSuffix(base, "s") || strings.HasSuffix(base, "u") || strings.HasSuffix(base, "si"):
		return word
	case len(base) > 3 && strings.HasSuffix(base, "ie"):
		return base[:len(base)-2] + "y"
	}
	return base
}

// withoutDoubledLetter turns the "committ" of "committed" into "commit", and leaves "install" and "pass".
func withoutDoubledLetter(base string) string {
	if n := len(base); n > 3 && base[n-1] == base[n-2] && !strings.ContainsAny(base[n-1:], "lsfz") {
		return base[:n-1]
	}
	return base
}

func hasVowel(text string) bool { return len(text) > 1 && strings.ContainsAny(text, "aeiouy") }
