package conflicts_test

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/document"
)

// source makes the source of a file that governs its own folder.
func source(tb testing.TB, name, text string) conflicts.Source {
	tb.Helper()
	doc, err := document.Parse([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return conflicts.Source{
		Path: name, AppliesTo: []string{path.Dir(name)}, Order: strings.Count(name, "/"), Document: doc,
	}
}

func severities(result conflicts.Result) string {
	var all []string
	for _, c := range result.Conflicts {
		all = append(all, string(c.Severity))
	}
	return strings.Join(all, " ")
}

func TestWhatLoadsTogether(t *testing.T) {
	type change = func(a, b *conflicts.Source, opts *conflicts.Options)
	scopes := func(x, y string) change {
		return func(a, b *conflicts.Source, _ *conflicts.Options) {
			a.AppliesTo, b.AppliesTo = strings.Fields(x), strings.Fields(y)
		}
	}
	agents := func(x, y string) change {
		return func(a, b *conflicts.Source, _ *conflicts.Options) {
			a.Agents, b.Agents = strings.Fields(x), strings.Fields(y)
		}
	}
	severity := func(s conflicts.Severity, user bool) change {
		return func(a, _ *conflicts.Source, opts *conflicts.Options) {
			a.User, opts.Severity = user, map[conflicts.Kind]conflicts.Severity{conflicts.Choice: s}
		}
	}
	for name, test := range map[string]struct {
		change change
		want   string
	}{
		"parent and child":    {scopes(".", "web"), "error"},
		"child loads first":   {scopes("web/app", "web"), "error"},
		"siblings":            {scopes("api", "web"), ""},
		"one of several":      {scopes("api web", "web/app docs"), "error"},
		"glob in a folder":    {scopes("web", "**/*.ts"), "error"},
		"globs apart":         {scopes("**/*.py", "**/*.ts"), ""},
		"manual rule":         {scopes(".", ""), ""},
		"a shared agent":      {agents("claude codex", "codex"), "error"},
		"two agents":          {agents("claude", "codex"), "warning"},
		"lowered":             {severity(conflicts.Warning, false), "warning"},
		"off":                 {severity(conflicts.Off, false), ""},
		"the user's own file": {severity(conflicts.Error, true), "warning"},
	} {
		a, b := source(t, "a.md", "Use pnpm."), source(t, "b.md", "Use yarn.")
		var opts conflicts.Options
		test.change(&a, &b, &opts)
		if got := severities(conflicts.Find([]conflicts.Source{a, b}, opts)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestOwnFamilies(t *testing.T) {
	sources := []conflicts.Source{source(t, "AGENTS.md", "Use Quill."), source(t, "web/AGENTS.md", "We use ink-jet.")}
	if got := severities(conflicts.Find(sources, conflicts.Options{})); got != "" {
		t.Errorf("without the family: %q", got)
	}
	opts := conflicts.Options{
		Families: map[string][]string{"template engine": {"quill", "ink-jet"}, "": {"", "|", "?", "`"}},
	}
	if got := severities(conflicts.Find(sources, opts)); got != "error" {
		t.Errorf("with the family: %q", got)
	}
}

func TestIDsSurviveMovedLinesAndTellRepeatsApart(t *testing.T) {
	ids := func(nested string) (all []string) {
		sources := []conflicts.Source{source(t, "AGENTS.md", "Use pnpm."), source(t, "web/AGENTS.md", nested)}
		for _, c := range conflicts.Find(sources, conflicts.Options{}).Conflicts {
			all = append(all, c.ID)
		}
		return all
	}
	before := ids("Use yarn.")
	moved := ids("\ufeff# Web\r\n\r\nBe brief.\r\n\r\n* Use  yarn.  ")
	twice := ids("Use yarn.\n\nUse yarn.")
	if len(before) != 1 || !slices.Equal(before, moved) ||
		len(twice) != 2 || twice[0] != before[0] || twice[1] == before[0] {
		t.Errorf("before %v, moved %v, twice %v", before, moved, twice)
	}
}

func TestAnOverrideCoversTheFoldersBelowIt(t *testing.T) {
	result := conflicts.Find([]conflicts.Source{
		source(t, "AGENTS.md", "Use pnpm."),
		source(t, "app/AGENTS.md", "Unlike the root, use yarn."),
		source(t, "app/ios/AGENTS.md", "Use yarn."),
		source(t, "web/AGENTS.md", "The nearest file takes precedence. Use yarn."),
	}, conflicts.Options{})
	if len(result.Overrides) != 2 || len(result.Conflicts) != 1 || result.Conflicts[0].B.Path != "web/AGENTS.md" {
		t.Errorf("%+v", result)
	}
}

func repeated(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "- %s\n",
			[]string{"Never use semicolons.", "Always use semicolons.", "Use pnpm.", "Use yarn.",
				fmt.Sprintf("The request timeout is %d seconds.", i),
				"Never run `make clean`.", "Run `make clean`."}[i%7])
	}
	return text.String()
}

func TestRepeatsYieldBoundedFindingsInAnyOrder(t *testing.T) {
	const lines = 7000
	sources := []conflicts.Source{source(t, "AGENTS.md", repeated(lines)), source(t, "a/AGENTS.md", repeated(70))}
	result := conflicts.Find(sources, conflicts.Options{})
	if n := len(result.Conflicts); n < 100 || n > lines {
		t.Errorf("%d conflicts in %d lines", n, lines)
	}
	slices.Reverse(sources)
	if !reflect.DeepEqual(result, conflicts.Find(sources, conflicts.Options{})) {
		t.Error("the order of the sources changed the result")
	}
}

func FuzzFind(f *testing.F) {
	f.Add("## Never\n- Use `npm i -g x` (not `y`), or z: 3.10-3.13", "| a | ❌ |\n|-|-|\n| Node >=18, <20 | not to |\n")
	f.Add("Run:\n```sh\nFOO=1 a && b \"$(c)\" # bad\n```",
		"禁止使用`a`。 If not, and, or (only) v1. \"\" `` to avoid:\n- it")
	f.Fuzz(func(t *testing.T, root, nested string) {
		a, err := document.Parse([]byte(root))
		b, alsoErr := document.Parse([]byte(nested))
		if err != nil || alsoErr != nil {
			return
		}
		result := conflicts.Find([]conflicts.Source{
			{Path: "a", AppliesTo: []string{"."}, Document: a},
			{Path: "b", AppliesTo: []string{"b"}, Order: 1, Document: b},
		}, conflicts.Options{})
		for _, c := range result.Conflicts {
			if c.A.Line < 1 || c.B.Line < 1 || c.Reason == "" || c.A.Path > c.B.Path {
				t.Errorf("%+v", c)
			}
		}
	})
}

// TestLongGuides puts pairs into files of many other statements, where some words meet by chance.
func TestLongGuides(t *testing.T) {
	var others strings.Builder
	for i := range 40 {
		fmt.Fprintf(&others, "- Step%d lists the lessons of a course.\n", i)
	}
	for _, test := range []struct{ root, nested, want string }{
		{"Always commit the lockfile.", "Never commit the lockfile.", "error"},
		{"Use pnpm.", "Use yarn.", "error"},
		{"Never run `make clean`.", "Run `make clean` first.", "error"},
		{"The request timeout is 10 seconds.", "Request timeout: 30s", "error"},
		{"Control of a device is always audited.", "Do not redefine the permission, retry or audit policy.", ""},
		{"Teachers can create courses.", "Delete course.", ""},
		{"Add a course for each term.", "No courses, quizzes or forums.", ""},
		{"`core/`: no network access.", "`sync/`: network access is allowed.", ""},
		{"Keep prop types explicit.", "Props: None", ""},
		{"Accept an optional `className`.", "Accept `className`.", ""},
		{"`apps/*` can import from `packages/*`.", "Packages must not import from `apps/*`.", ""},
		{
			"Coverage: lines 80%, functions 80%, branches 70%.",
			"Coverage: 80% of lines, 80% of functions, 70% of branches.", "",
		},
		{"Generated: 2021-08-11", "Regenerate only with `UPDATE=1`.", ""},
		{
			"Separate import groups with a blank line.",
			"Groups are separated by a blank line; no blank lines in a group.", "",
		},
		{"Use Go 1.22.", "| Protocol | Port |\n|-|-|\n| Admin HTTP | 8080 |\n| Admin HTTPS | 8443 |", ""},
		{"Use Go 1.22.", "Do not test retries here.\n\n## Shape\n\nTest retries in `app/retry_test.go`.", ""},
		{"运行 `make gen`。", "通过 `make gen` 生成代码，不手动编辑。", ""},
	} {
		sources := []conflicts.Source{
			source(t, "AGENTS.md", others.String()+"\n## More\n\n"+test.root),
			source(t, "web/AGENTS.md", others.String()+"\n## More\n\n"+test.nested),
		}
		if got := severities(conflicts.Find(sources, conflicts.Options{})); got != test.want {
			t.Errorf("%q and %q: got %q, want %q", test.root, test.nested, got, test.want)
		}
	}
}
