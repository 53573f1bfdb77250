package index_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lore/lore/index"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPutThenLoad(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a b?#%é")
	want := guide()
	want.Origin = "origin"
	want.RootCommit = "abc"
	want.Files = []index.File{{Path: "AGENTS.md", Size: 1, Modified: 2, Digest: "d"}}
	for i := range want.Memories {
		want.Memories[i].Kind = "skill"
	}
	put(t, dir, want, project("/gone", "a: b: c"))
	put(t, dir, index.Project{Root: "/gone"})

	store, err := index.Open(t.Context(), dir)
	must(t, err)
	defer store.Close()
	got, err := store.Load(t.Context(), "/shop")
	must(t, err)
	projects, err := store.Projects(t.Context())
	must(t, err)
	if !reflect.DeepEqual(got, want) || len(projects) != 1 {
		t.Errorf("got %+v among %+v", got, projects)
	}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestManyEditsSearchLikeOneImport(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	words := strings.Fields("alpha bravo charlie delta echo foxtrot")
	lines := make([]string, 12)
	for round := range 20 {
		for i := range lines {
			if round == 0 || random.IntN(5) == 0 {
				lines[i] = fmt.Sprintf("%d: T: %s %s %d", i, words[random.IntN(6)], words[random.IntN(6)], i)
			}
		}
		p := project("/a", lines[:8+random.IntN(5)]...)
		put(t, dir, p)
		got := search(t, dir, index.Query{Text: "alpha delta"})
		want := search(t, "", index.Query{Text: "alpha delta", Unstored: []index.Project{p}})
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("round %d: got\n%v\nwant\n%v", round, got, want)
		}
	}
	if generations, _ := filepath.Glob(filepath.Join(dir, "index", "g*")); len(generations) > 2 {
		t.Errorf("old generations pile up: %v", generations)
	}
}

func TestASearchIsRightWhileTheIndexIsBehindAndLocked(t *testing.T) {
	dir := t.TempDir()
	manifest := filepath.Join(dir, "index", "current.json")
	put(t, dir, project("/a", "old: T: use tabs", "kept: T: tabs are wide", "edited: T: tabs again"))
	before, err := os.ReadFile(manifest)
	must(t, err)
	put(t, dir, project("/a", "kept: T: tabs are wide", "edited: T: spaces", "new: T: no tabs"))
	must(t, os.WriteFile(manifest, before, 0o600))

	writer, err := index.Edit(t.Context(), dir)
	must(t, err)
	defer writer.Close()
	if got := ids(search(t, dir, index.Query{Text: "tabs", Repair: true})); got != "new kept" {
		t.Errorf("got %q", got)
	}
}

func TestADamagedIndexIsRebuilt(t *testing.T) {
	garble := func(path string) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, bytes.Repeat([]byte{0x5a}, len(data)), 0o600)
	}
	damages := map[string]func(string) error{
		"deleted":   os.RemoveAll,
		"truncated": func(path string) error { return os.Truncate(path, 40) },
		"garbled":   garble,
		"rotted": func(path string) error {
			info, _ := os.Stat(path)
			if err := garble(path); err != nil {
				return err
			}
			return os.Chtimes(path, info.ModTime(), info.ModTime())
		},
	}
	for name, damage := range damages {
		for _, target := range []string{"current.json", "g*/root.bolt", "g*/*.zap"} {
			t.Run(name+" "+target, func(t *testing.T) {
				dir := t.TempDir()
				put(t, dir, guide())
				paths, _ := filepath.Glob(filepath.Join(dir, "index", target))
				old, _ := filepath.Glob(filepath.Join(dir, "index", "g*"))
				must(t, damage(paths[0]))
				for _, repair := range []bool{false, true} {
					if got := ids(search(t, dir, index.Query{Text: "checksums", Repair: repair})); got != "verify" {
						t.Errorf("got %q", got)
					}
					manifest, _ := os.ReadFile(filepath.Join(dir, "index", "current.json"))
					rebuilt := bytes.HasSuffix(manifest, []byte("}")) &&
						!bytes.Contains(manifest, []byte(filepath.Base(old[0])))
					if rebuilt != repair {
						t.Errorf("with Repair %v, the manifest is %q", repair, manifest)
					}
				}
			})
		}
	}
}

func TestABadStoreIsRefusedAndLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(path string) error
		want   string
	}{
		"emptied":   {func(path string) error { return os.Truncate(path, 0) }, "is damaged"},
		"truncated": {func(path string) error { return os.Truncate(path, 9000) }, "is damaged"},
		"replaced": {
			func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("text"), 999), 0o600) },
			"is damaged",
		},
		"garbled": {func(path string) error {
			data, _ := os.ReadFile(path)
			return os.WriteFile(path, append(data[:4096], make([]byte, len(data)-4096)...), 0o600)
		}, "is damaged"},
		"newer": {func(path string) error {
			db, _ := sql.Open("sqlite", path)
			defer db.Close()
			_, err := db.Exec("PRAGMA user_version = 99")
			return err
		}, "upgrade lore"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "memories.db")
			put(t, dir, guide())
			must(t, c.damage(path))
			before, _ := os.ReadFile(path)

			_, editErr := index.Edit(t.Context(), dir)
			store, searchErr := index.Open(t.Context(), dir)
			if searchErr == nil {
				_, searchErr = store.Search(t.Context(), index.Query{Text: "test", Limit: 1, Repair: true})
				must(t, store.Close())
			}
			for _, err := range []error{editErr, searchErr} {
				if err == nil || !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %v, want %q", err, c.want)
				}
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestARemovalLeavesNoWordOnTheDisk(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, project("/a", "1: T: alpha", "2: T: qxzjvkw"))
	put(t, dir, project("/a", "1: T: alpha"))
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("qxzjvkw")) {
			t.Errorf("%s still holds it", path)
		}
		return err
	}))
	generations, _ := filepath.Glob(filepath.Join(dir, "index", "g*"))
	if hits := search(t, dir, index.Query{Text: "alpha"}); len(hits) != 1 || len(generations) != 1 {
		t.Errorf("got %v from %v", hits, generations)
	}
}

func TestOtherFilesInTheStoresFolderStay(t *testing.T) {
	dir := t.TempDir()
	theirs := filepath.Join(dir, "index", "guide.html")
	must(t, os.Mkdir(filepath.Dir(theirs), 0o700))
	must(t, os.WriteFile(theirs, nil, 0o600))
	put(t, dir, guide())
	_, err := os.Stat(theirs)
	must(t, err)
}

func TestDefaultDir(t *testing.T) {
	for variable, want := range map[string]string{
		"OTHER=1": "/home/.local/share/lore", "XDG_DATA_HOME=/data": "/data/lore",
		"LORE_HOME=/lore": "/lore", "LORE_HOME=~/lore": "/home/lore",
	} {
		if got := index.DefaultDir("/home", []string{variable}); filepath.ToSlash(got) != want {
			t.Errorf("%s: got %s", variable, got)
		}
	}
}
