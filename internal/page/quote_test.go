package page

import (
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
)

func TestLinesAround(t *testing.T) {
	long := strings.Repeat("x ", maxContext)
	for _, c := range []struct {
		name, text string
		place      report.Place
		want       []quotedLine
	}{
		{
			"columns count characters", "日本 🎉 `a/b` here\r\n",
			report.Place{Line: 1, Column: 7, EndLine: 1, EndColumn: 10},
			[]quotedLine{{1, "日本 🎉 `", "a/b", "` here"}},
		},
		{
			"a range over two lines, without blank ends", "\n\nOne. Two\nlines. Three.\n\n\n",
			report.Place{Line: 3, Column: 6, EndLine: 4, EndColumn: 7},
			[]quotedLine{{3, "One. ", "Two", ""}, {4, "", "lines.", " Three."}},
		},
		{
			"a redacted line is marked whole", "ghp_FAKE0a1B2c3D4e5F6g7H8i9J `a/b`\n",
			report.Place{Line: 1, Column: 31, EndLine: 1, EndColumn: 34},
			[]quotedLine{{1, "", "[REDACTED] `a/b`", ""}},
		},
		{
			"a hidden character is spelled out", "a\u202eb\n",
			report.Place{Line: 1, Column: 2, EndLine: 1, EndColumn: 3},
			[]quotedLine{{1, "a", "⟨U+202E⟩", "b"}},
		},
		{
			"a long line is cut around the mark", long + "here" + long + "\n",
			report.Place{Line: 1, Column: len(long) + 1, EndLine: 1, EndColumn: len(long) + 5},
			[]quotedLine{{1, "…" + long[:maxContext], "here", long[:maxContext] + "…"}},
		},
		{
			"columns past the end", "short\n",
			report.Place{Line: 1, Column: 40, EndLine: 9, EndColumn: 50},
			[]quotedLine{{1, "short", "", ""}},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc, err := document.Parse([]byte(c.text))
			if err != nil {
				t.Fatal(err)
			}
			if got := linesAround(doc, c.place); !slices.Equal(got, c.want) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
