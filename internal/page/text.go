package page

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/lore/lore/internal/base/secret"
)

// safe prepares a user's text for the page's data. Escaping it is left to the templates and to the scripts.
func safe(text string) string { return reveal(redact(text)) }

// redact hides more than a document does, because a page is made to be sent to others.
func redact(text string) string {
	// The detector passes over a marked line. A mark silences a finding, and must not publish a secret.
	unmarked := strings.ReplaceAll(text, "lore-ignore", "lore ignore")
	return secret.Replace(text, secret.Suspect(unmarked), func(secret.Match) string { return "[REDACTED]" })
}

// reveal spells out the characters that a browser would hide, or let reorder the text around them.
func reveal(text string) string {
	if !strings.ContainsFunc(text, isHidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isHidden(r) {
			fmt.Fprintf(&out, "⟨%U⟩", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isHidden(r rune) bool {
	switch r {
	case '\n', '\t', '\u200c', '\u200d': // Emoji and some scripts need the joiners.
		return false
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}
