package clash_test

import (
	"testing"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clash"
	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

func TestJudges(t *testing.T) {
	const twin, nested = ".", "web"
	for _, c := range []struct {
		root, other, folder string
		want                clash.Level
	}{
		{"Never run `make clean`.", "Run `make clean all` first.", nested, clash.Certain},
		{"Never run `git push --force`.", "Run `git push`.", nested, clash.None},
		{"Never edit `gen/**`.", "Edit `gen/api.ts`.", nested, clash.Certain},
		{"Never edit `gen/**`.", "Edit `src/api.ts`.", nested, clash.None},
		{"Install with `pnpm install`.", "Install with `npm install`.", nested, clash.Certain},
		{"Use tabs in Go files.", "Indent YAML with spaces.", nested, clash.None},
		{"Never use type casts.", "Use type casts for parsed input.", nested, clash.Likely},
		{"Use Node 20.", "Node 22 or later", nested, clash.Certain},
		{"Node 18 or later", "Node 20 or later", nested, clash.None},
		{"Node 18 or later", "Node 20 or later", twin, clash.Likely},
		{"Request timeout: 60 seconds", "The request timeout is 1 minute.", nested, clash.None},
		{"The default page size is 20.", "The default page size is 50.", twin, clash.Likely},
		{"It has 16 mail queues.", "We run 19 mail queues.", twin, clash.Likely},
		{"It has 16 mail queues.", "We run 19 mail queues.", nested, clash.None},
		{"Browse the component gallery at `/a`.", "Browse the component gallery at `/b`.", twin, clash.Likely},
		{"Browse the component gallery at `/a`.", "Browse the component gallery at `/b`.", nested, clash.None},
		{"- Cache: stores sessions", "- Cache: does not store sessions", twin, clash.Likely},
		{"Line length is 88.", "Line length is 120, not 88.", nested, clash.Override},
		{"Use pnpm.\n\nException: `web/`.", "Use yarn.", nested, clash.Override},
		{"Use pnpm. One exception is `old/`.", "Use yarn.", nested, clash.Certain},
	} {
		lexicon := words.New(nil)
		var sources []clash.Source
		for i, text := range []string{c.root, c.other} {
			doc, err := document.Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			folder := []string{".", c.folder}[i]
			sources = append(sources,
				clash.Source{Claims: claim.NewReader(lexicon).Read(doc, i), AppliesTo: []string{folder}})
		}
		got := clash.None
		for _, pair := range clash.Find(lexicon, sources, nil) {
			got = max(got, pair.Level)
		}
		if got != c.want {
			t.Errorf("%q and %q in %s: got level %d, want %d", c.root, c.other, c.folder, got, c.want)
		}
	}
}
