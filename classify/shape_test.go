package classify

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/term"
)

const longestMemory = 39 // Lines.

// checkShape returns the first fault in how a document was cut.
func checkShape(doc *document.Document, memories []Memory) error {
	holders, last := make([]int, len(doc.Lines)+1), 0
	for _, m := range memories {
		switch {
		case m.Start <= last || m.End < m.Start:
			return fmt.Errorf("lines %d-%d follow line %d", m.Start, m.End, last)
		case m.Title == "" || m.Reason == "" || term.Width(m.Title) > titleColumns ||
			!utf8.ValidString(m.Title+m.Content):
			return fmt.Errorf("line %d: title %q, reason %q, content %q", m.Start, m.Title, m.Reason, m.Content)
		}
		for n := m.Start; n <= m.End; n++ {
			holders[n]++
		}
		last = m.End
	}
	skipped := newSource(doc).skipped
	for i, line := range doc.Lines {
		if holders[i+1] == 0 && !skipped[i+1] && strings.Trim(line, "> \t") != "" {
			return fmt.Errorf("line %d, %q, is in no memory", i+1, line)
		}
	}
	for _, section := range doc.Sections {
		titles, end := map[string]bool{}, section.Blocks[len(section.Blocks)-1].End
		if memories[0].Start != section.Start {
			return fmt.Errorf("no memory starts with the section at line %d", section.Start)
		}
		for ; len(memories) > 0 && memories[0].Start <= end; memories = memories[1:] {
			if titles[memories[0].Title] {
				return fmt.Errorf("two memories of one section are titled %q", memories[0].Title)
			}
			titles[memories[0].Title] = true
		}
	}
	return nil
}

var pieces = []string{
	"\n", "\n", "Never:\n", "- Run `make test`.\n", "- Use tabs.\n", "  - It fails silently on Windows.\n",
	"1. Ask the user first.\n",
	"> A quoted rule.\n", "\n---\n", "\n| A | B |\n|-|-|\n| x | y |\n", "\n<!-- a comment -->\n",
	"- Odd. <!-- lore: discovery -->\n",
	"\n```sh\nmake all\n```\n", "\n```\n" + numbered("line %d\n\n", 25) + "```\n", numbered("- item %d\n", 35),
	"否则会失败。\n",
	"\n    indented code\n", "\n<br>\n", "A long sentence that is wrapped by hand, at about the usual width, and\n",
}

func randomBody(random *rand.Rand) string {
	body := make([]string, random.IntN(20))
	for i := range body {
		body[i] = pieces[random.IntN(len(pieces))]
	}
	return "\nFirst.\n" + strings.Join(body, "") + "\n"
}

func TestRandomDocumentsKeepTheirLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		text := "# Top\n## Section\n" + randomBody(random)
		lines := strings.Split(text, "\n")
		for _, m := range memoriesOf(t, text) {
			if m.End-m.Start >= longestMemory {
				t.Fatalf("lines %d-%d of\n%s", m.Start, m.End, text)
			}
			for _, line := range lines[max(m.Start, 2)-1 : m.End] {
				if !strings.Contains(m.Content, line) && !strings.Contains(line, "<!--") && line != "---" &&
					line != "<br>" {
					t.Fatalf("%q is missing from %q", line, m.Content)
				}
			}
		}
	}
}

func TestMemoriesDependOnTheirSectionAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	middle := func(text string) (memories []Memory) {
		for _, m := range memoriesOf(t, text) {
			if slices.Contains(m.Headings, "Middle") {
				m.Start, m.End = 0, 0
				memories = append(memories, m)
			}
		}
		return memories
	}
	for range 300 {
		section := "## Middle\n" + randomBody(random)
		want := middle("# Top\n\n" + section)
		if got := middle("# Top\n" + randomBody(random) + section + "## " +
			"Last\n" + randomBody(random)); !reflect.DeepEqual(
			got, want,
		) {
			t.Fatalf("among other sections:\n%+v\nalone:\n%+v", got, want)
		}
	}
}

func FuzzMemories(f *testing.F) {
	for _, piece := range pieces {
		f.Add("## Never\n" + piece + piece)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := document.Parse([]byte(text)); err == nil {
			if err := checkShape(doc, Memories(doc)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
