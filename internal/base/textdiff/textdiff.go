// Package textdiff shows how a file's text changes, as a unified diff.
package textdiff

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/base/term"
)

// Unified returns the diff between two texts of one file, or "" if they are equal. A diff may end up in a log, so the
// secrets in both texts are hidden.
func Unified(name, before, after string) string {
	return udiff.Unified(term.Clean(name), term.Clean(name), secret.Hide(before), secret.Hide(after))
}

// Print prints a diff with indent before each line, and in colour on a terminal.
func Print(w *term.Writer, indent, diff string) {
	styles := map[byte]func(string) term.Styled{'+': term.Green, '-': term.Red, '@': term.Cyan}
	for line := range strings.Lines(diff) {
		style, ok := styles[line[0]]
		if !ok || !w.Terminal {
			w.Block(indent, line)
			continue
		}
		w.Printf("%s%s\n", indent, style(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "        ")))
	}
}
