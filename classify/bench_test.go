package classify

import (
	"os"
	"strings"
	"testing"

	"github.com/lore/lore/document"
)

// BenchmarkMemories has parsing the same text as its baseline.
func BenchmarkMemories(b *testing.B) {
	fixture, err := os.ReadFile("../fixtures/classify/AGENTS.md")
	if err != nil {
		b.Fatal(err)
	}
	for _, test := range []struct{ name, text string }{
		{"sections", strings.Repeat(string(fixture), 1000)},
		{"one list", numbered("- Run `make test` after change %d, or the cache goes stale.\n", 30_000)},
		{"one fence", "```\n" + numbered("call(%d)\n", 150_000)},
		{"one line", strings.Repeat("word ", 400_000)},
	} {
		doc, err := document.Parse([]byte(test.text))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(test.name+"/parse", func(b *testing.B) {
			b.SetBytes(int64(len(test.text)))
			for b.Loop() {
				_, _ = document.Parse([]byte(test.text))
			}
		})
		b.Run(test.name+"/classify", func(b *testing.B) {
			b.SetBytes(int64(len(test.text)))
			for b.Loop() {
				Memories(doc)
			}
		})
	}
}
