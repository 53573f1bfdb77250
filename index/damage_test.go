package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/index"
)

// A reading is what a store says about one project.
type reading struct {
	memories []index.Memory
	hits     string
	damaged  int
}

func read(t *testing.T, dir string) (r reading, err error) {
	store, err := index.Open(t.Context(), dir)
	if err != nil {
		return r, err
	}
	defer store.Close()
	p, err := store.Load(t.Context(), "/shop")
	if err != nil {
		return r, err
	}
	hits, err := store.Search(t.Context(), index.Query{Text: "tide 7"})
	return reading{p.Memories, ids(hits), store.Damaged()}, err
}

func tides() index.Project {
	var lines []string
	for i := range 60 {
		lines = append(lines, fmt.Sprintf("m%d: Tide %d: %s", i, i%9, strings.Repeat(fmt.Sprint("gauge", i, " "), 25)))
	}
	return project("/shop", lines...)
}

func TestDamageIsNamedAndNeverServed(t *testing.T) {
	t.Parallel()
	sound, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	put(t, sound, tides())
	want, err := read(t, sound)
	must(t, err)
	file, err := os.ReadFile(filepath.Join(sound, "memories.db"))
	must(t, err)

	named := 0
	for range 300 {
		dir, broken, at := t.TempDir(), slices.Clone(file), random.IntN(len(file))
		for i := at; i < min(len(file), at+1+random.IntN(8)); i++ {
			broken[i] ^= byte(1 + random.IntN(255))
		}
		must(t, os.WriteFile(filepath.Join(dir, "memories.db"), broken, 0o600))
		got, err := read(t, dir)
		switch {
		case err != nil && !strings.Contains(err.Error(), "damaged") && !strings.Contains(err.Error(), "has format"):
			t.Errorf("byte %d: the error does not name the damage: %v", at, err)
		case err != nil || got.damaged > 0:
			named++
		case !reflect.DeepEqual(got, want):
			t.Errorf("byte %d: another result, and no word of it", at)
		}
		for _, m := range got.memories {
			if !slices.ContainsFunc(want.memories, func(w index.Memory) bool { return reflect.DeepEqual(m, w) }) {
				t.Errorf("byte %d: served %+v", at, m)
			}
		}
	}
	if named < 50 {
		t.Errorf("only %d of the damages reached the data", named)
	}
}

func TestTheNextPutMendsADamagedRow(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tides())
	want, err := read(t, dir)
	must(t, err)
	file := filepath.Join(dir, "memories.db")
	data, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, []byte(strings.ReplaceAll(string(data), "gauge17", "gouge17")), 0o600))

	store, err := index.Edit(t.Context(), dir)
	must(t, err)
	p, err := store.Load(t.Context(), "/shop")
	must(t, err)
	if len(p.Memories) != len(want.memories)-1 || store.Damaged() != 1 {
		t.Fatalf("%d memories, and %d damaged", len(p.Memories), store.Damaged())
	}
	must(t, store.Put(t.Context(), tides()))
	must(t, store.Close())
	if got, err := read(t, dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v", got, err)
	}
}
