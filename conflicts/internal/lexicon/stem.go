package lexicon

import "strings"

// stem strips the English inflection from a lower-case word, and says which it was. The result is a key, not a
// word: "merge", "merges", "merged" and "merging" all give "merg".
func stem(word string) (string, Form) {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word, 0
	}
	var form Form
	if base, ok := singular(word); ok {
		word, form = base, Plural
	}
	if base, ok := strings.CutSuffix(word, "ied"); ok && len(base) > 1 {
		return base + "y", Past
	}
	if base, ok := strings.CutSuffix(word, "ed"); ok && hasVowel(base) && !strings.HasSuffix(base, "e") {
		word, form = base, Past
	} else if base, ok := strings.CutSuffix(word, "ing"); ok && hasVowel(base) {
		word, form = base, form|Gerund
	} else if base, ok := strings.CutSuffix(word, "ie"); ok && len(base) > 1 {
		word = base + "y" // As the plural gives.
	} else if len(word) > 3 || word == "use" {
		word = strings.TrimSuffix(word, "e")
	}
	if n := len(word); n > 3 && form&(Past|Gerund) != 0 && word[n-1] == word[n-2] && !strings.ContainsAny(word[n-1:], "lsfz") {
		word = word[:n-1]
	}
	for _, variant := range [][2]string{{"ically", "ic"}, {"isation", "ization"}, {"is", "iz"}, {"our", "or"}} {
		if base, ok := strings.CutSuffix(word, variant[0]); ok && len(base) > 2 {
			return base + variant[1], form
		}
	}
	return word, form
}

func singular(word string) (string, bool) {
	base, ok := strings.CutSuffix(word, "s")
	switch {
	case !ok || strings.HasSuffix(base, "s") || strings.HasSuffix(base, "u") || strings.HasSuffix(base, "si") || base == "http":
		return word, false
	case len(base) > 3 && strings.HasSuffix(base, "ie"):
		return base[:len(base)-2] + "y", true
	}
	return base, true
}

func hasVowel(text string) bool { return len(text) > 1 && strings.ContainsAny(text, "aeiouy") }
