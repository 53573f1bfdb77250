package classify

import (
	"strings"

	"github.com/lore/lore/internal/base/term"
)

const ellipsis = "…"

// clip shortens text to a number of terminal columns, at the end of a word where one is near.
func clip(text string, limit int) string {
	used, keep := 0, 0
	for i, r := range text {
		if used < limit {
			keep = i
		}
		if used += term.Width(string(r)); used > limit {
			if space := strings.LastIndexByte(text[:keep+1], ' '); space > keep/2 {
				keep = space
			}
			return strings.TrimRight(text[:keep], " ,;:(-—") + ellipsis
		}
	}
	return text
}

// clipMiddle shortens text to about a number of bytes. It keeps both ends, since a negation stands at one of them.
func clipMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+" "+ellipsis+" "+text[len(text)-limit/2:], "")
}
