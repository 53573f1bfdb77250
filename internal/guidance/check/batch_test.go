package check

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/workspace"
)

func TestBatchesFindWhatOnePassFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	folders := []string{".", "a", "a/b", "a/b/c", "a/bc", "a-b", "b", "b/a", "c/d/e", "c/d/f"}
	rules := []string{"Use pnpm.", "Use yarn.", "Indent with tabs.", "Indent with spaces.", "Write tests."}
	total := 0
	for range 10 {
		root := t.TempDir()
		for _, folder := range folders {
			path := filepath.Join(root, folder, "AGENTS.md")
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(rules[random.IntN(len(rules))]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		found := func(limit int64) (pairs []string) {
			ws, err := workspace.Open(host.Env{}, root, workspace.Options{})
			if err != nil {
				t.Fatal(err)
			}
			ws.BatchBytes = limit
			result, err := Run(t.Context(), ws, Options{Only: Conflicts})
			if err != nil || result.Files != len(folders) {
				t.Fatalf("got %+v, %v", result, err)
			}
			for _, conflict := range result.Pairs().Conflicts {
				pairs = append(pairs, fmt.Sprint(conflict))
			}
			return slices.Sorted(slices.Values(pairs))
		}
		want := found(1 << 20)
		for _, limit := range []int64{1, 30} {
			if got := found(limit); !slices.Equal(got, want) {
				t.Errorf("with batches of %d bytes, got\n%v\nwant\n%v", limit, got, want)
			}
		}
		total += len(want)
	}
	if total == 0 {
		t.Error("no tree had a conflict")
	}
}
