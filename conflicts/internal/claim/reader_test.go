package claim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

func read(t *testing.T, kind claim.Kind, text string) string {
	doc, err := document.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var list []string
	for _, c := range claim.NewReader(words.New(nil)).Read(doc, 0) {
		if c.Kind == kind {
			list = append(list, map[bool]string{true: "not "}[c.Denies]+c.Value)
		}
	}
	return strings.Join(slices.Compact(list), "; ")
}

func TestClaims(t *testing.T) {
	for _, c := range []struct {
		kind       claim.Kind
		text, want string
	}{
		{claim.Call, "Never run `git push -f`.", "not git push --force"},
		{claim.Call, "Never run `git push -f` on a shared branch.", ""},
		{claim.Call, "Avoid `assert`.", ""},
		{claim.Call, "## Forbidden commands\n- `pip install`", "not pip install"},
		{claim.Call, "```sh\n# Wrong\nnpm ci\n# Right\npnpm i\n```", "pnpm install"},
		{claim.Call, "No mocking.\n```sh\nmake e2e\n```", "make e2e"},
		{claim.Pick, "Use pnpm, not npm or yarn.", "pnpm; not npm; not yarn"},
		{claim.Pick, "Use npm or pnpm.", ""},
		{claim.Pick, "Use the npm scope.", ""},
		{claim.Pick, "Install with `npm install`.", "npm"},
		{claim.Pick, "Run `npm install -g tool`.", ""},
		{claim.Version, "Python 3.10, 3.11 and 3.12", "Python 3.10, 3.11, 3.12"},
		{claim.Version, "Node >= 18", "Node 18 or later"},
		{claim.Version, "2021: first release, on Go 1.16", ""},
		{claim.Amount, "Keep lines under 100 columns.", "at most 100 columns"},
		{claim.Amount, "Fixes issue 3402.", ""},
		{claim.Path, "Never hand-edit `gen/**`.", "not gen/**"},
		{claim.Order, "Omit semicolons.", "not Omit semicolons"},
		{claim.Order, "## Never\n- Omit semicolons.", ""},
		{claim.Order, "# Guide\n## Anti-patterns\n- Use globals.", ""},
		{claim.Order, "The agent must not:", ""},
		{claim.Order, "If the cache mode is disabled, wait.", ""},
		{claim.Order, "Do not edit task, draft, or plan files.", ""},
		{claim.Order, "`make e2e` - run browser tests", ""},
		{claim.Call, "Do not put `make all` in `hooks`.", ""},
		{claim.Count, "A span has a limit of 10 feature flags.", ""},
		{claim.Count, "There are 5-6 waves, and step 7 tests them.", "5-6"},
		{claim.Assignment, "```sh\nexport MODE=fast\nMODE=slow make\n```", "fast"},
	} {
		if got := read(t, c.kind, c.text); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
