package index_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/lore/lore/index"
)

// Each folder is a store that a release wrote, beside all that it holds as JSON.
func TestReleasedStoresOpenWhole(t *testing.T) {
	folders, _ := filepath.Glob("../fixtures/formats/store-v*")
	if len(folders) == 0 {
		t.Fatal("no store is there")
	}
	for _, folder := range folders {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(folder)))
		data, err := os.ReadFile(filepath.Join(dir, "holds.json"))
		must(t, err)
		var want []index.Project
		must(t, json.Unmarshal(data, &want))

		for _, p := range want {
			for i := range p.Memories { // Format 1 held guides alone, and did not say so.
				p.Memories[i].Kind = cmp.Or(p.Memories[i].Kind, "guide")
			}
		}

		check := func() {
			store, err := index.Open(t.Context(), dir)
			must(t, err)
			defer store.Close()
			for _, p := range want {
				if got, err := store.Load(t.Context(), p.Root); err != nil || !reflect.DeepEqual(got, p) {
					t.Errorf("%s: got %+v and %v, want %+v", folder, got, err, p)
				}
			}
			hits := search(t, dir, index.Query{Text: "exchange rates", Limit: 1})
			if len(hits) != 1 || hits[0].Title != "Gotchas" {
				t.Errorf("%s: found %+v", folder, hits)
			}
		}
		check()
		put(t, dir, project("/other", "a: b: c"))
		check()
	}
}
