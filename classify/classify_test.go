package classify

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/document"
)

// memoriesOf also checks what must hold for any text.
func memoriesOf(t testing.TB, text string) []Memory {
	t.Helper()
	doc, err := document.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	memories := Memories(doc)
	if err := checkShape(doc, memories); err != nil {
		t.Fatal(err)
	}
	return memories
}

func each(memories []Memory, field func(Memory) string) (values []string) {
	for _, m := range memories {
		values = append(values, field(m))
	}
	return values
}

func typeOf(m Memory) string    { return string(m.Type) }
func titleOf(m Memory) string   { return m.Title }
func contentOf(m Memory) string { return m.Content }

// numbered repeats a format for the numbers 1 to n.
func numbered(format string, n int) string {
	var out strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestFixture(t *testing.T) {
	text, err := os.ReadFile("../fixtures/classify/AGENTS.md")
	if err != nil {
		t.Fatal(err)
	}
	got := each(memoriesOf(t, string(text)),
		func(m Memory) string { return fmt.Sprintf("%s %d-%d %s", m.Type, m.Start, m.End, m.Title) })
	want := []string{
		"pattern 1-3 Tidepool",
		"config 5-16 Commands",
		"discovery 18-23 Storage",
		"manual 25-28 Tidepool > Notes",
		"pattern 30-35 Never > Git",
		"discovery 37-41 Units",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestRulesAboutErrorsAreNoGotcha(t *testing.T) {
	const text = "## Errors\n\n- Wrap every error with the name of the operation that failed.\n- Handlers return " +
		"errors, and only the middleware logs them.\n"
	if got := each(memoriesOf(t, text), typeOf); !slices.Equal(got, []string{"pattern"}) {
		t.Errorf("got %v, want one pattern", got)
	}
}

func TestATopicIsNoType(t *testing.T) {
	for _, text := range []string{
		"## Responsibilities\n\n- Map rows to entities.\n- Open and close transactions.",
		"## Tickets\n\n- A ticket belongs to one event.",
		"The orchestrator stores each tool call in the `runs` table.",
		"State lives in the store.",
		"Comment non-obvious code, and link each workaround to its issue.",
	} {
		if m := memoriesOf(t, text)[0]; m.Type != Pattern {
			t.Errorf("%q is %s (%s), want pattern", text, m.Type, m.Reason)
		}
	}
}

// None of these sentences is a training example, and no heading gives their type away.
func TestTypeOfOneStatement(t *testing.T) {
	for want, statements := range map[Type][]string{
		Config: {
			"Run `cargo nextest run` for the whole suite.", "Requires Java 21 or newer.",
			"Set `REDIS_URL` before starting the worker.",
			"```sh\nnpm ci\n```", "安装依赖请运行 `pnpm install`。", "ビルドは `make all` を実行する。",
			"Instala los paquetes con `bun install`.",
		},
		Pattern: {
			"Use snake_case for column names.", "Handlers live in `src/http`.", "Bananas are yellow.",
			"Commit messages are imperative.",
			"Wrap errors, and never fail silently.", "变量使用小驼峰命名。", "コンポーネントは機能ごとに配置する。",
		},
		Discovery: {
			"The watcher silently misses files on network drives.",
			"Clear the cache first, otherwise the old schema is used and the import fails.",
			"If you see `ENOSPC`, the workaround is to raise the inotify limit.", "并发写入会导致死锁。",
			"La caché falla en silencio porque el disco está lleno.",
		},
		Manual: {
			"You are a careful senior reviewer.", "If the request is ambiguous, ask the user.",
			"Keep your replies short, and never apologize.",
			"不确定时先询问用户。", "不明点はユーザーに確認すること。", "Responde en español y pregunta si tienes dudas.",
		},
	} {
		for _, statement := range statements {
			if m := memoriesOf(t, statement)[0]; m.Type != want {
				t.Errorf("%q is %s (%s), want %s", statement, m.Type, m.Reason, want)
			}
		}
	}
}

func TestContextDecidesType(t *testing.T) {
	const item = "- Renaming a column\n"
	for context, want := range map[string]Type{
		"": Pattern, "## Known issues\n": Discovery, "## Gotchas\n### Columns\n": Discovery, "Ask first:\n": Manual,
	} {
		if got := each(memoriesOf(t, context+item), typeOf); !slices.Equal(got, []string{string(want)}) {
			t.Errorf("under %q: got %v, want %s", context, got, want)
		}
	}
}

func TestCoherentSectionStaysWhole(t *testing.T) {
	memories := memoriesOf(
		t,
		"## Layout\n\n- `api/` holds the handlers\n- `scripts/` holds the build and release scripts\n- `web/` "+
			"holds the pages\n",
	)
	if got := each(memories, typeOf); !slices.Equal(got, []string{"pattern"}) {
		t.Errorf("got %v, want one pattern", got)
	}
}

func TestReason(t *testing.T) {
	for text, want := range map[string]string{
		"## Troubleshooting\n\nRestart it.":          "a gotcha (heading)",
		"The cache is dropped silently.":             "a silent failure",
		"Bananas.":                                   "no strong cue for another type",
		"Ask first:\n\n- Renaming a column":          "ask first",
		"Bananas. <!-- lore: config -->":             "marked as config",
		"## Setup\n\n### Fruit\n\nInstall a banana.": "setup",
	} {
		if got := memoriesOf(t, text)[0].Reason; !strings.Contains(got, want) {
			t.Errorf("%q: reason %q lacks %q", text, got, want)
		}
	}
}

func TestMarks(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"on a section":        {"## Build\n<!-- lore: manual -->\n\n- Run `make all`.\n- Run `make test`.", "manual"},
		"on an outer heading": {"# Rules <!-- lore: discovery -->\n## Build\nRun `make all`.", "discovery"},
		"on one statement": {"## Style\n- Use tabs.\n- Use short names. <!-- lore: config -->\n- Use braces.",
			"pattern config pattern"},
		"the nearest wins": {"## Style <!-- lore: manual -->\n- Use tabs.\n- Use braces. <!-- lore: config -->",
			"manual config"},
		"an unknown word":    {"## Build\nRun `make all`. <!-- lore: banana -->", "config"},
		"after another mark": {"Run `make all`. <!-- lore-ignore --> <!-- lore: Manual -->", "manual"},
		"on a first row":     {"| A | B |\n|-|-|\n| x | y | <!-- lore: manual -->\n| z | w |", "manual pattern"},
		"on a lead-in":       {"Use: <!-- lore: config -->\n- tabs\n- braces", "config"},
	} {
		memories := memoriesOf(t, test.text)
		if got := strings.Join(each(memories, typeOf), " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
		for _, m := range memories {
			if strings.Contains(m.Content+m.Title, "<!--") {
				t.Errorf("%s: a mark is left in %q, titled %q", name, m.Content, m.Title)
			}
		}
	}
}

func TestLastContent(t *testing.T) {
	const apart = " <!-- lore: discovery -->"
	for name, test := range map[string]struct{ text, want string }{
		"own lines":       {"## A  \n\n\n* one\n\n  two\n", "## A\n\n* one\n\n  two"},
		"a lead-in":       {"## Git\nNever:\n- rebase\n- force push" + apart, "## Git\n\nNever:\n\n- force push"},
		"nested lead-ins": {"Never:\n- on main:\n  - rebase\n  - push" + apart, "Never:\n\n- on main:\n  - push"},
		"a table's header": {"Avoid:\n\n| A | B |\n|-|-|\n| x | y |\n| z | w |" + apart,
			"Avoid:\n\n| A | B |\n|-|-|\n| z | w |"},
		"a negating heading": {"# Tide\n## Never\nIntro.\n### Git\n- force push",
			"## Never\n\n### Git\n\n- force push"},
		"a condition":     {"## On Windows\n### Paths\nUse slashes.", "## On Windows\n\n### Paths\n\nUse slashes."},
		"a heading alone": {"# Never\n## Force push to main", "# Never\n\n## Force push to main"},
		"an underline":    {"Style\n=====\nUse tabs.", "# Style\n\nUse tabs."},
		"a tag":           {"<style_rules>\nUse tabs.\n</style_rules>", "# style rules\n\nUse tabs."},
		"comments":        {"## A\nUse tabs.\n\n<!-- to\ndo -->\n\nUse braces.", "## A\n\nUse tabs.\n\nUse braces."},
		"a quoted mark":   {"Write `<!-- lore: config -->`.", "Write `<!-- lore: config -->`."},
		"a mark in code":  {"```\n<!-- lore: config -->\n```", "```\n<!-- lore: config -->\n```"},
	} {
		if got := each(memoriesOf(t, test.text), contentOf); got[len(got)-1] != test.want {
			t.Errorf("%s: got %q, want %q last", name, got, test.want)
		}
	}
}

func TestTitles(t *testing.T) {
	const apart = " <!-- lore: discovery -->"
	for text, want := range map[string][]string{
		"## 🚀 2. The `api` **layer**:\nThin.":          {"The api layer"},
		"# AGENTS.md\nA [tide](https://a.test) table.": {"A tide table"},
		"## Notes\nUse tabs.":                          {"Notes: Use tabs"},
		"# Parser\n## Notes\nUse tabs.":                {"Parser > Notes"},
		"## Don't\n### Git\n- rebase":                  {"Don't > Git"},
		"## Git\nNever:\n- rebase\n- push" + apart:     {"Git: Never: rebase", "Git: Never: push"},
		"## A\n- x\n- x" + apart:                       {"A: x", "A: x (2)"},
		"| A | B |\n|-|-|\n| tide | moon |":            {"tide, moon"},
		"```sh\n# Check all\ngo vet ./...\n```":        {"Check all"},
		"```\n{}\n```":                                 {"Untitled"},
		strings.Repeat("潮", 50):                        {strings.Repeat("潮", 35) + "…"},
	} {
		if got := each(memoriesOf(t, text), titleOf); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
