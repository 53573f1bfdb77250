package document_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/testkit/shared"
)

// awkward holds the inputs on which a Markdown parser tends to be quadratic, with the limit that refuses each, if any.
func awkward() map[string]struct{ text, limit string } {
	const n = 1 << 18
	repeat := strings.Repeat
	var stairs strings.Builder
	for depth := range 1000 {
		stairs.WriteString(repeat("  ", depth) + "- a\n")
	}
	return map[string]struct{ text, limit string }{
		"too large":        {repeat("a", document.MaxBytes+1), "size"},
		"too long":         {repeat("\n", n), "length"},
		"quotes":           {repeat(">", n), "nesting"},
		"bullets":          {repeat("- ", n) + "a", "nesting"},
		"staircase":        {stairs.String(), "nesting"},
		"deep and blank":   {repeat("- ", 99) + "a" + repeat("\n", n/2), "nesting over all its lines"},
		"tags":             {repeat("<x>\n", 200) + "</x>\n", "nesting"},
		"wide table":       {repeat("|a", 5000) + "\n" + repeat("|-", 5000) + "\n" + repeat("|\n", 5000), "columns"},
		"deepest list":     {repeat("- ", 100) + "a", ""},
		"widest table":     {repeat("|a", 200) + "\n" + repeat("|-", 200) + "\n" + repeat("|a\n", n/4), ""},
		"brackets":         {repeat("[", n) + repeat("]", n), ""},
		"open links":       {repeat("[a](", n), ""},
		"nested links":     {repeat("![", n) + repeat("](a)", n), ""},
		"emphasis":         {repeat("*a_ ", n), ""},
		"stars":            {repeat("*", n) + "a" + repeat("*", n), ""},
		"open comments":    {repeat("a <!--", n), ""},
		"link definitions": {repeat("[a]: b\n", n/4), ""},
		"stops":            {repeat("a", n) + repeat(" e.g. ", n/4), ""},
		"managed blocks":   {repeat("<!-- mnemo:start -->\n", n/4), ""},
		"one paragraph":    {repeat("and more words\n", n/4), ""},
	}
}

func TestLimits(t *testing.T) {
	for name, c := range awkward() {
		_, err := document.Parse([]byte(c.text))
		if c.limit == "" && err != nil || c.limit != "" && (err == nil || !strings.Contains(err.Error(), c.limit)) {
			t.Errorf("%s: got %v, want the limit %q", name, err, c.limit)
		}
	}
}

// checkLines fails unless every line that is not blank is held exactly once, and every lead precedes its block.
func checkLines(t *testing.T, text string) {
	t.Helper()
	doc, err := document.Parse([]byte(text))
	if err != nil {
		return
	}
	holders := make([]int, len(doc.Lines)+1)
	hold := func(start, end int) {
		for line := start; line <= end; line++ {
			holders[line]++
		}
	}
	for _, skip := range doc.Skipped {
		hold(skip.Start, skip.End)
	}
	for _, section := range doc.Sections {
		seen := map[*document.Block]bool{nil: true}
		next := section.Start
		for _, block := range section.Blocks {
			if block.Start < next || block.End < block.Start || !seen[block.Lead] {
				t.Fatalf("block %+v is out of place in %q", block, text)
			}
			for ; next < block.Start; next++ {
				holders[next] = max(holders[next], 1) // Headings, and markup between blocks.
			}
			hold(block.Start, block.End)
			checkRanges(t, text, block)
			seen[block], next = true, block.End+1
		}
	}
	for i, line := range doc.Lines {
		if n := holders[i+1]; n > 1 || n == 0 && line != "" {
			t.Fatalf("line %d is held %d times in %q", i+1, n, text)
		}
	}
}

func TestEveryLineIsHeldOnce(t *testing.T) {
	pieces := []string{
		"\n",
		"\n",
		"\n",
		"\n\n",
		"word ",
		"Rule. ",
		"Never:",
		"# ",
		"## H\n",
		"- ",
		"1. ",
		"2. ",
		"  ",
		"\t",
		"> ",
		"```",
		"`",
		"**",
		"**B**\n",
		"|a|b|\n",
		"|-|-|\n",
		"---\n",
		"===\n",
		"<x>\n",
		"</x>\n",
		"<!--",
		"-->",
		"<!-- lore-ignore -->",
		"<private>",
		"</private>",
		"<!-- mnemo:start -->\n",
		"<!-- mnemo:end -->\n",
		"[a](#b)",
		"\\",
		"❌ ",
		"。",
		"&amp;",
		"@a.md ",
		"[",
		"](b)",
		"~~",
		"<br>",
		"\u3000",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(25) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkLines(t, text.String())
	}
}

func corpus(tb testing.TB) (texts []string) {
	tb.Helper()
	err := filepath.WalkDir(shared.Path(tb, "corpus/repos"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		texts = append(texts, string(text))
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return texts
}

func TestRealFiles(t *testing.T) {
	for _, text := range corpus(t) {
		parse(t, text)
		checkLines(t, text)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range structureCases {
		f.Add(c.text)
	}
	f.Fuzz(checkLines)
}

func BenchmarkParse(b *testing.B) {
	run := func(name string, texts ...string) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(strings.Join(texts, ""))))
			b.ReportAllocs()
			for b.Loop() {
				for _, text := range texts {
					_, _ = document.Parse([]byte(text)) // Refusals are measured too.
				}
			}
		})
	}
	for name, c := range awkward() {
		run(name, c.text)
	}
	run("real files", corpus(b)...)
}
