package index_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/lore/lore/index"
)

// project makes a project from "id: title: content" lines.
func project(root string, lines ...string) index.Project {
	p := index.Project{Root: root}
	for i, line := range lines {
		parts := strings.SplitN(line, ": ", 3)
		p.Memories = append(p.Memories, index.Memory{
			ID: parts[0], Title: parts[1], Content: parts[2], Path: "AGENTS.md", StartLine: i + 1, EndLine: i + 1,
			Headings: []string{}, AppliesTo: []string{"."}, Agents: []string{"opencode"},
		})
	}
	return p
}

func put(t testing.TB, dir string, projects ...index.Project) {
	t.Helper()
	store, err := index.Edit(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if err := store.Put(t.Context(), projects...); err != nil {
		t.Fatal(err)
	}
}

func search(t testing.TB, dir string, q index.Query) []index.Hit {
	t.Helper()
	store, err := index.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	hits, err := store.Search(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return hits
}

func ids(hits []index.Hit) string {
	var list []string
	for _, hit := range hits {
		list = append(list, hit.ID)
	}
	return strings.Join(list, " ")
}

func guide() index.Project {
	return project("/shop",
		"suite: Tests: - Run the whole suite with `make test`.\n- One worker builds the image.",
		"single: Tests: - Run a single test with `go test -run NAME`.",
		"hooks: Git: Never pass --no-verify to git commit.",
		"verify: Releases: Verify the checksums, with no exception.",
		"lookup: Users: Call getUserByID, which caches. See internal/auth/session.go.",
		"pool: Database: The connection pool holds 20. A pool connection is never shared.",
		"reverse: Workers: Each worker in the pool opens its own connection.",
		"cpp: Native: The bindings are C++ and use std::vector.",
		"sharp: Tools: The installer is C#.",
		"review: Reviews: Every pull request needs integration coverage.",
		"zh: 部署: 部署之前必须备份数据库。",
		"ja: 規約: コミットメッセージは日本語で書く。",
		"es: Estilo: La configuración está en el código.",
	)
}

func TestTheAnswerComesFirst(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, guide())
	for query, want := range map[string]string{
		"how do I run one test?":   "single",
		"--no-verify":              "hooks",
		"getUserByID":              "lookup",
		"getuserbyid":              "lookup",
		"user by id":               "lookup",
		"internal/auth/session.go": "lookup",
		"session.go":               "lookup",
		"C++":                      "cpp",
		"c#":                       "sharp",
		"std::vector":              "cpp",
		"checksum verifying":       "verify",
		"covrage":                  "review",
		"integraton":               "review",
		"chekcsums":                "verify",
		"bindigns":                 "cpp",
		"sharde":                   "pool",
		"instal":                   "sharp",
		"PR":                       "review",
		"备份":                       "zh",
		"备":                        "zh",
		"コミットの書き方":                 "ja",
		"codigo":                   "es",
	} {
		if got := ids(search(t, dir, index.Query{Text: query, Limit: 1})); got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
	if got := ids(search(t, dir, index.Query{Text: `"connection pool"`})); got != "pool" {
		t.Errorf("a phrase found %q", got)
	}
}

func TestExcerptIsTheMatchingPassage(t *testing.T) {
	hit := search(t, "", index.Query{Text: "build images", Unstored: []index.Project{guide()}})[0]
	if hit.Excerpt != "One worker builds the image." || fmt.Sprint(hit.Matches) != "[[11 17] [22 27]]" {
		t.Errorf("got %q with %v", hit.Excerpt, hit.Matches)
	}
}

func TestScoresDependOnlyOnWhatIsSearched(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, guide(), project("/other", "a: Tests: test test test", "b: Pool: run the pool"))
	stored := search(t, dir, index.Query{Text: "run the pool tests", Roots: []string{"/shop"}})
	direct := search(t, "", index.Query{Text: "run the pool tests", Unstored: []index.Project{guide()}})
	if len(stored) < 3 || fmt.Sprint(stored) != fmt.Sprint(direct) {
		t.Errorf("stored:\n%v\ndirect:\n%v", stored, direct)
	}
}

func TestEqualHitsCollapseToThePreferredOne(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, project("/a", "x: T: use tabs"), project("/b", "x: T: use tabs"))
	hits := search(t, dir, index.Query{
		Text: "tabs", Prefer: func(a, b *index.Hit) int { return strings.Compare(b.Project, a.Project) },
	})
	if len(hits) != 1 || hits[0].Project != "/b" {
		t.Errorf("got %+v", hits)
	}
}

func TestAFilterReachesPastTheShortlist(t *testing.T) {
	lines := []string{"last: T: tabs and a good many other words"}
	for i := range 200 {
		lines = append(lines, fmt.Sprintf("%d: T: tabs %d", i, i))
	}
	q := index.Query{Text: "tabs", Unstored: []index.Project{project("/a", lines...)}, Keep: func(h *index.Hit) bool {
		return h.ID == "last"
	}}
	if got := ids(search(t, "", q)); got != "last" {
		t.Errorf("got %q", got)
	}
}

func FuzzAnyTextIsAQuery(f *testing.F) {
	for _, query := range []string{
		"", `"`, `""`, "*", "a AND (b", "title:x^2~", "https://example.com/?a=b",
		"\x00\xff", strings.Repeat("word ", 5000),
	} {
		f.Add(query)
	}
	dir := f.TempDir()
	put(f, dir, guide())
	f.Fuzz(func(t *testing.T, query string) {
		for _, hit := range search(t, dir, index.Query{Text: query}) {
			for _, match := range hit.Matches {
				if match[0] >= match[1] || match[1] > len(hit.Excerpt) {
					t.Errorf("the match %v is outside %q", match, hit.Excerpt)
				}
			}
		}
	})
}

func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "lore")
	defer os.RemoveAll(dir)

	store, _ := index.Edit(ctx, dir)
	defer store.Close()
	_ = store.Put(ctx, index.Project{Root: "/src/shop", Memories: []index.Memory{
		{ID: "1", Title: "Tests", Content: "Run a single test with `go test -run NAME`."},
		{ID: "2", Title: "Style", Content: "Indent with tabs."},
	}})

	hits, _ := store.Search(ctx, index.Query{Text: "how do I run one test?", Limit: 1})
	fmt.Println(hits[0].Excerpt)
	// Output: Run a single test with `go test -run NAME`.
}
