package classify

import (
	"strings"
	"testing"
)

func TestLongSectionsAreCutEvenly(t *testing.T) {
	for name, test := range map[string]struct{ text, prefix, suffix string }{
		"list": {"## A\nNever:\n" + numbered("- item %d\n", 100), "## A\n\nNever:\n", ""},
		"table": {"## A\n| K | V |\n|-|-|\n" + numbered("| k%d | v |\n", 100), "## A\n\n| K | V |\n|-|-|\n| k",
			"|"},
		"code":      {"## A\nLike so:\n````go\n" + numbered("f(%d)\n", 100) + "````", "## A\n\nLike so:\n", ")\n````"},
		"in a list": {"## A\n- ~~~\n" + numbered("  f(%d)\n", 100) + "  ~~~", "## A\n\n- ~~~\n", ")\n  ~~~"},
		"paragraph": {"## A\n" + numbered("and the tide comes in and the tide goes out again for time number %d,\n",
			100), "## A\n\nand", ","},
	} {
		memories := memoriesOf(t, test.text)
		if len(memories) < 4 || len(memories) > 6 {
			t.Errorf("%s: %d memories", name, len(memories))
		}
		for _, m := range memories {
			if lines := m.End - m.Start + 1; lines < 15 || lines > usualLines {
				t.Errorf("%s: a memory of %d lines", name, lines)
			}
			if !strings.HasPrefix(m.Content, test.prefix) || !strings.HasSuffix(m.Content, test.suffix) ||
				name == "code" && strings.Count(m.Content, "````go\nf(") != 1 {
				t.Errorf("%s: content %q", name, m.Content)
			}
		}
	}
}

func TestCutsFallAtNaturalPlaces(t *testing.T) {
	for name, test := range map[string]struct{ text, start string }{
		"between groups": {numbered("- group %d\n  - a\n  - b\n  - c\n  - d\n  - e\n  - f\n", 9), "- group"},
		"between functions": {"```go\n" + numbered("func f%d() {\n\ta()\n\n\tb()\n\tc()\n}\n\n", 9) + "```",
			"```go\nfunc"},
		"around code": {numbered("Sample %d:\n```go\n"+strings.Repeat("f()\n", 12)+"```\n", 5), "Sample"},
	} {
		memories := memoriesOf(t, test.text)
		if len(memories) < 2 {
			t.Errorf("%s: not cut", name)
		}
		lines := strings.Split(test.text, "\n")
		for _, m := range memories[1:] {
			if !strings.HasPrefix(m.Content, test.start) ||
				!strings.Contains(test.start, strings.Fields(lines[m.Start-1])[0]) {
				t.Errorf("%s: cut before %q", name, lines[m.Start-1])
			}
		}
	}
}

func TestLongLinesAreCutByBytes(t *testing.T) {
	for _, m := range memoriesOf(t, numbered("- item %d"+strings.Repeat(" word", 200)+"\n", 20)) {
		if len(m.Content) > usualBytes*5/4 {
			t.Errorf("a memory of %d bytes", len(m.Content))
		}
	}
}

func TestRepeatedContextIsBounded(t *testing.T) {
	huge := strings.Repeat("word ", 20_000)
	alternating := "- a <!-- lore: config -->\n- b <!-- lore: manual -->\n"
	for name, text := range map[string]string{
		"lead-in": "Never " + huge + "do these:\n" + strings.Repeat(alternating, 2000),
		"header": "| Never " + huge + " | B |\n|-|-|\n" + strings.Repeat("| a | b | <!-- lore: config -->\n| a | b "+
			"| <!-- lore: manual -->\n", 2000),
		"fence":   "Never:\n```" + huge + "\n" + strings.Repeat("a\n", 20_000) + "```",
		"ticks":   "Never:\n" + strings.Repeat("`", 100_000) + "\n" + strings.Repeat("a\n", 20_000),
		"heading": "# [Never](" + strings.Repeat("x", 100_000) + ")\n" + strings.Repeat(alternating, 2000),
	} {
		size := 0
		for _, m := range memoriesOf(t, text) {
			if size += len(m.Content); !strings.Contains(m.Content, "Never") {
				t.Fatalf("%s: %q has lost its negation", name, m.Content)
			}
		}
		if size > 5*len(text) {
			t.Errorf("%s: %d bytes became %d", name, len(text), size)
		}
	}
}
