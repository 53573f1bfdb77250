package document_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lore/lore/document"
)

func parse(t testing.TB, text string) *document.Document {
	t.Helper()
	doc, err := document.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// outline writes a line for each statement, as "LINES headings / leads > text {marks}", and then the skips.
func outline(doc *document.Document) string {
	var out strings.Builder
	span := func(start, end int) string {
		if start == end {
			return fmt.Sprint(start)
		}
		return fmt.Sprintf("%d-%d", start, end)
	}
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			context := ""
			for lead := block.Lead; lead != nil; lead = lead.Lead {
				text := strings.Join(lead.Cells, "|")
				if lead.Kind != document.Header {
					text = lead.Statements[len(lead.Statements)-1].Text
				}
				context = text + " > " + context
			}
			if len(section.Headings) > 0 {
				context = strings.Join(section.Headings, " / ") + " / " + context
			}
			for _, s := range block.Statements {
				fmt.Fprintf(&out, "%s %s%s", span(s.Start, s.End), context, s.Text)
				if len(block.Marks) > 0 {
					fmt.Fprintf(&out, " {%s}", strings.Join(block.Marks, " "))
				}
				out.WriteString("\n")
			}
		}
	}
	for _, skip := range doc.Skipped {
		fmt.Fprintf(&out, "%s skipped: %s\n", span(skip.Start, skip.End), skip.Reason)
	}
	return out.String()
}

var structureCases = []struct{ name, text, want string }{
	{"lead-in", "Never:\n\n- Force push\n  to main\n- Commit\n  - keys\n\nThen rest.\n", `
1 Never:
3-4 Never: > Force push to main
5 Never: > Commit
6 Never: > Commit > keys
8 Then rest.`},
	{"a rule is no lead-in", "Do not use npm.\n- Use pnpm\n\nAvoid the following.\n- yarn\n", `
1 Do not use npm.
2 Use pnpm
4 Avoid the following.
5 Avoid the following. > yarn`},
	{"a lead-in survives a comment and a change of bullet", "Never:\n- a\n<!-- x -->\n- b\n* c\n", `
1 Never:
2 Never: > a
4 Never: > b
5 Never: > c
3 skipped: comment`},
	{"labels share a lead-in", "Never:\n\n**Git:**\n- force push\n\n**CI:**\n- skip it\n", `
1 Never:
3 Never: > Git:
4 Never: > Git: > force push
6 Never: > CI:
7 Never: > CI: > skip it`},
	{"lines without bullets", "Never:\nForce push\nDelete tags\nAlways:\n• Sign\n", `
1 Never:
2 Never: > Force push
3 Never: > Delete tags
4 Always:
5 Always: > Sign`},
	{"a numbered list resumes after code", "Never:\n1. Run:\n```\nrm x\n```\n2. Push\n", `
1 Never:
2 Never: > Run:
4 Never: > Run: > rm x
6 Never: > Push`},
	{"hash in a fence", "# A\nBuild it.\n```sh\n# not a heading\nmake \\\n  all\n```\n", `
2 A / Build it.
4 A / Build it. > # not a heading
5-6 A / Build it. > make all`},
	{"table", "Tools:\n| Do | Don't |\n|--|--|\n| `a | b` | x \\| y |\n| short\n", `
1 Tools:
4 Tools: > Do|Don't > ` + "`a | b`" + ` | x | y
5 Tools: > Do|Don't > short`},
	{"several H1s and setext", "# A\n## B\none\n\nC\n=\ntwo\n\nA full sentence.\n---\n", `
3 A / B / one
7 C / two
9 C / A full sentence.
10 skipped: markup`},
	{"bold headings", "## A\n**Tests**\nRun them.\n\n**Style**\n\n- tabs\n\n**Never push.**\n", `
3 A / Tests / Run them.
7 A / Style / tabs
9 A / Style / Never push.`},
	{
		"tags",
		"# A\n<DEV_SETUP>\n- make\n# " +
			"Inner\nx\n</DEV_SETUP>\nafter\n<details>\n<summary>More</summary>\n\ny\n</details>\n",
		`
3 A / DEV SETUP / make
5 A / DEV SETUP / Inner / x
7 A / after
11 A / More / y
6 skipped: markup
8 skipped: markup
12 skipped: markup`,
	},
	{"a heading that is a rule", "# Never commit secrets\n# Notes\n", `
1 Never commit secrets / Never commit secrets
2 skipped: empty section`},
	{"comments", "<!--\nold\n--> kept\n\na <!-- b --> c\n\n<!-- never closed\n", `
3 kept
5 a c
7 <!-- never closed
1-2 skipped: comment`},
	{"mnemo's block", "# A\nx\n<!-- mnemo:start -->\n## mnemo\n- save\n<!-- mnemo:end -->\ny\n", `
2 A / x
7 A / y
3-6 skipped: mnemo's managed block`},
	{"an unclosed mnemo block loses nothing", "<!-- mnemo:start -->\nx\n", `
2 x
1 skipped: comment`},
	{"navigation", "---\na: b\n---\n- [One](#one)\n\n![logo](x.png)\n\n[x]: https://example.com\n", `
1-3 skipped: front matter
4 skipped: table of contents
6 skipped: markup
8 skipped: link definition`},
	{"rules are not front matter", "---\nUse tabs\n\n---\n", `
2 Use tabs
1 skipped: markup
4 skipped: markup`},
	{
		"sentences",
		"Use a linter, e.g. `vet`. Run `a. b` (see x. y) and then wait for the whole of it\nto end. Run go " +
			"test ./... now.\n",
		`
1 Use a linter, e.g. ` + "`vet`" + `.
1-2 Run ` + "`a. b`" + ` (see x. y) and then wait for the whole of it to end.
2 Run go test ./... now.`,
	},
	{
		"inline markup",
		"**Do** _not_ edit [it](a.md), *.ts, src/**/*.go, __init__.py, a_b_c, ~~npm~~ `**x**` &amp; <name>\n",
		`
1 Do not edit it, *.ts, src/**/*.go, __init__.py, a_b_c, ` + "`**x**`" + ` & <name>`,
	},
	{"Chinese and Japanese", "请**不要**提交\n密钥。必ずテスト。\n", `
1-2 请不要提交密钥。
2 必ずテスト。`},
	{
		"marks",
		"# A\n<!-- lore: discovery -->\n- a <!-- lore-ignore -->\n  - b\n<!-- lore-ignore: why -->\n- c\n- d <!-- " +
			"lore: manual -->\n# B\n`<!-- lore-ignore -->`\n",
		`
3 A / a {ignore discovery}
4 A / a > b {ignore discovery}
6 A / c {ignore discovery}
7 A / d {manual discovery}
9 B / ` + "`<!-- lore-ignore -->`" + `
2 skipped: comment
5 skipped: comment`,
	},
	{"private", "a <private>x</private> b\n\n<PRIVATE>\n# y\n</PRIVATE>\n\nUse `<private>` tags.\n", `
1 a [REDACTED] b
7 Use ` + "`<private>`" + ` tags.
3-5 skipped: private`},
	{
		"private in code is text",
		"Keys are `PKey<Private>` or `Key\n<Private> x`.\n```\n<private>\n```\n\n    a<private>\n",
		`
1-2 Keys are ` + "`PKey<Private>` or `Key <Private> x`" + `.
4 Keys are ` + "`PKey<Private>` or `Key <Private> x`" + `. > <private>
7 Keys are ` + "`PKey<Private>` or `Key <Private> x`" + `. > a<private>`,
	},
	{"code in private is private", "<private>\n```\n</private>\n```\nx\n</private>\n\n`a`<private>b</private>`c`\n", `
8 ` + "`a`[REDACTED]`c`" + `
1-6 skipped: private`},
	{"a stray backtick hides no tag in another row", "a|b\n-|-\n`|c\nd|<private>e</private> `\n", `
3 a|b > ` + "`" + ` | c
4 a|b > d | [REDACTED] ` + "`"},
	{"entities", "Run `x?a=1&copy=2 &lt;` for Q&amp;A at y?a&copy=2; &rightarrow; &nope;\n", `
1 Run ` + "`x?a=1&copy=2 &lt;`" + ` for Q&A at y?a&copy=2; → &nope;`},
	{"min and max", "Wait 5 min. Never push. Use max. 5 jobs on min. Node 18. Try twice max. Then stop.\n", `
1 Wait 5 min.
1 Never push.
1 Use max. 5 jobs on min. Node 18.
1 Try twice max.
1 Then stop.`},
}

func TestStructure(t *testing.T) {
	for _, c := range structureCases {
		t.Run(c.name, func(t *testing.T) {
			if got, want := outline(parse(t, c.text)), c.want[1:]+"\n"; got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":              func(text string) string { return "\uFEFF" + text },
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"CR":               strings.NewReplacer("\n", "\r").Replace,
		"no-break spaces":  strings.NewReplacer(" ", "\u00a0").Replace,
		"trailing blanks":  strings.NewReplacer("\n", " \t \n").Replace,
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
	} {
		for _, c := range structureCases {
			if got, want := parse(t, save(c.text)), parse(t, c.text); !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %s: got\n%swant\n%s", c.name, name, outline(got), outline(want))
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		text, hidden string
		kind         document.WarningKind
	}{
		{"a\ncaf\xe9\n", "\xe9", document.BadText},
		{"a\nb\x00\n", "\x00", document.BadText},
		{"a\nUse " + token + "\n", token, document.Secret},
		{"a\n<private>one <private>two</private> three</private>\n", "three", document.Private},
		{"a\n<private>\nnever closed\n", "closed", document.Private},
	} {
		doc := parse(t, c.text)
		if len(doc.Warnings) != 1 || doc.Warnings[0].Kind != c.kind || doc.Warnings[0].Line != 2 {
			t.Errorf("%q: warnings are %+v", c.text, doc.Warnings)
		}
		if all := strings.Join(doc.Lines, "\n") + outline(doc); strings.Contains(all, c.hidden) {
			t.Errorf("%q is still in %q", c.hidden, all)
		}
	}
}

func TestFrontMatter(t *testing.T) {
	for text, want := range map[string]map[string][]string{
		"paths:\n  - 'a/**'\n  - b\nalwaysApply: true\nglobs:": {"paths": {"a/**", "b"}, "alwaysApply": {"true"},
			"globs": nil},
		"globs: *.ts, **/*.tsx\ndescription: Use when: x": {"globs": {"*.ts, **/*.tsx"},
			"description": {"Use when: x"}},
		`globs: [*.{a,b}, "c"]`: {"globs": {"*.{a,b}", "c"}},
		"globs:\n\t- *.go":      {"globs": {"*.go"}},
	} {
		doc := parse(t, "---\n"+text+"\n---\nbody\n")
		if !reflect.DeepEqual(doc.Front, want) || !strings.Contains(outline(doc), " body\n") {
			t.Errorf("%q: got %q and\n%s", text, doc.Front, outline(doc))
		}
	}
}

func Example() {
	doc, _ := document.Parse([]byte("# Git\n\nNever:\n\n- Force push to main\n"))
	section := doc.Sections[0]
	rule := section.Blocks[1]
	fmt.Println(section.Headings, rule.Lead.Statements[0].Text, rule.Statements[0].Text, rule.Start)
	// Output: [Git] Never: Force push to main 5
}
