package discover

import (
	"strings"
	"testing"

	"github.com/lore/lore/document"
)

// FuzzRule covers the two things read out of a guidance file here: its globs and its includes.
func FuzzRule(f *testing.F) {
	f.Add("---\nglobs: *.{ts,tsx}, \"a/**\",,}\n---\n# See @a.md\n\n`@b.md` and\n@c\\ d.md `")
	f.Add("---\nglobs: [\"\", '!']\n---\n| @a |\n|---|\n| @b |\n\n**@c**\n")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := document.Parse([]byte(text))
		if err != nil {
			return
		}
		for _, pattern := range readCursorRule(doc.Front).globs {
			if strings.Trim(pattern, " ") == "" {
				t.Errorf("an empty glob in %q", doc.Front)
			}
		}
		for _, m := range mentions(doc) {
			if m.text == "" || m.line < 1 || m.line > len(doc.Lines) {
				t.Errorf("the mention %+v in %d lines", m, len(doc.Lines))
			}
		}
	})
}
