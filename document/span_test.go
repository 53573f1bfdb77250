package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lore/lore/document"
)

const token = "ghp_" + "FAKE4a8Bc1De5Fg7Hi9Jk2Lm3No6Pq0RsTuV"

// written returns what a file holds in a range.
func written(file string, r document.Range) string {
	offset := func(p document.Position) (at int) {
		for range p.Line - 1 {
			at += strings.IndexByte(file[at:], '\n') + 1
		}
		for range p.Column - 1 {
			_, size := utf8.DecodeRuneInString(file[at:])
			at += size
		}
		return at
	}
	return file[offset(r.Start):offset(r.End)]
}

// checkRanges fails unless the ranges of a block's spans, and of each statement's last character, hold their text.
func checkRanges(t *testing.T, file string, block *document.Block) {
	t.Helper()
	if !utf8.ValidString(file) || strings.ContainsAny(file, "\r\x00\uFEFF\u00a0") {
		return // The file would first have to be decoded.
	}
	for i, s := range block.Statements {
		whole := written(file, block.Range(i))
		if strings.Contains(s.Text, "[REDACTED]") || strings.ContainsAny(whole, "&<") {
			continue
		}
		last, size := utf8.DecodeLastRuneInString(s.Text)
		got := written(file, block.RangeOf(i, len(s.Text)-size, len(s.Text)))
		if block.Kind != document.Row && got != string(last) {
			t.Fatalf("%q ends in %q in %q", s.Text, got, file)
		}
		for _, span := range block.Spans(i) {
			got, shown := written(file, span.Range), s.Text[span.From:span.To]
			if span.Kind == document.Link && got != span.Text || span.Kind == document.CodeSpan && shown[0] != '`' {
				t.Fatalf("%+v is %q in the statement, and %q in %q", span, shown, got, file)
			}
		}
	}
}

func TestSpansAndRanges(t *testing.T) {
	long := strings.Repeat("é", 2000)
	for _, c := range []struct {
		file string
		want []string // Each statement as written, and then its spans as "kind text|in the statement|in the file".
	}{
		{"- [x] **Run**  `make`. See [the `a` guide](<a b.md> \"T\")\n", []string{
			"**Run**  `make`.", "code make|`make`|make",
			"See [the `a` guide](<a b.md> \"T\")", "code a|`a`|a", "link a b.md|the `a` guide|a b.md",
		}},
		{"> 请 read @a\\ b.md, x@y and `@c`\n> or ``d ` e`` ![i](i.png) ~~[old](o)~~ Q&amp;\n", []string{
			"请 read @a\\ b.md, x@y and `@c`\n> or ``d ` e`` ![i](i.png) ~~[old](o)~~ Q&amp;",
			"mention a b.md,|@a\\ b.md,|a\\ b.md,", "code @c|`@c`|@c", "code d ` e|``d ` e``|d ` e",
			"link i.png||i.png",
		}},
		{"Use " + token + " in `a`.\n", []string{"Use " + token + " in `a`.", "code a|`a`|a"}},
		{"<private>\né\né</private> Then `a`.\n", []string{"Then `a`.", "code a|`a`|a"}},
		{long + " " + token + " " + long + " `a`", []string{long + " " + token + " " + long + " `a`", "code a|`a`|a"}},
		{"a|b\n-|-\n| *x* `p\\|q` |  [l](t) @m |\n", []string{
			"| *x* `p\\|q` |  [l](t) @m |", "code p|q|`p|q`|p\\|q", "link t|l|t", "mention m|@m|m",
		}},
		{"## In `src` ##\n\tmake `a` \\\n\t  all\n",
			[]string{"In `src`", "code src|`src`|src", "make `a` \\\n\t  all"}},
		{"<summary>See @a.md</summary>\n\nx\n", []string{"See @a.md", "mention a.md|@a.md|a.md", "x"}},
	} {
		var got []string
		for _, section := range parse(t, c.file).Sections {
			blocks := section.Blocks
			if section.Heading != nil {
				blocks = append([]*document.Block{section.Heading}, blocks...)
			}
			for _, block := range blocks {
				for i, s := range block.Statements {
					got = append(got, written(c.file, block.Range(i)))
					for _, span := range block.Spans(i) {
						kind := []string{"code", "link", "mention"}[span.Kind]
						shown := s.Text[span.From:span.To]
						got = append(got,
							fmt.Sprintf("%s %s|%s|%s", kind, span.Text, shown, written(c.file, span.Range)))
					}
				}
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestSecretsThatOnlyAgentsSee(t *testing.T) {
	file := "<!-- é " + token + " -->\n<private>\n" + token + "\n</private>\n<private> x\n"
	var got []string
	for _, w := range parse(t, file).Warnings {
		got = append(got, fmt.Sprint(w.Line, w.Kind == document.Secret, w.Unclosed, " ", written(file, w.Range)))
	}
	want := []string{
		"1 true false " + token,
		"2 false false <private>\n" + token + "\n</private>",
		"3 true false " + token,
		"5 false true <private> x",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func ExampleBlock_Spans() {
	doc, _ := document.Parse([]byte("- Run `make` as [the guide](docs/build.md) says.\n"))
	for _, span := range doc.Sections[0].Blocks[0].Spans(0) {
		fmt.Println(span.Text, span.Range)
	}
	// Output:
	// make {{1 8} {1 12}}
	// docs/build.md {{1 29} {1 42}}
}
