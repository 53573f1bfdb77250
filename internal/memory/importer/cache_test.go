package importer

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
)

func TestTheCacheServesOnlyTheSameReading(t *testing.T) {
	for name, c := range map[string]struct {
		change func(cache *Cache, guide string) error
		want   string
		cached bool
	}{
		"nothing":       {func(*Cache, string) error { return nil }, "Use tabs.", true},
		"another build": {func(cache *Cache, _ string) error { cache.Build = "2"; return nil }, "Use tabs.", false},
		"an edit of the same size and time": {func(_ *Cache, guide string) error {
			info, _ := os.Stat(guide)
			return cmp.Or(os.WriteFile(guide, []byte("Use gaps."), 0o600),
				os.Chtimes(guide, info.ModTime(), info.ModTime()))
		}, "Use gaps.", false},
		"a cache cut short": {func(cache *Cache, _ string) error { return os.Truncate(cache.file(), 300) }, "Use tabs.",
			false},
		"a garbled cache": {func(cache *Cache, _ string) error {
			data, _ := os.ReadFile(cache.file())
			return os.WriteFile(cache.file(), bytes.ReplaceAll(data, []byte("tabs"), []byte("cats")), 0o600)
		}, "Use tabs.", false},
	} {
		t.Run(name, func(t *testing.T) {
			dir, cache := t.TempDir(), Cache{Dir: t.TempDir(), Build: "1"}
			guide := filepath.Join(dir, "AGENTS.md")
			read := func() *Import {
				project, err := workspace.Open(host.Env{}, dir, workspace.Options{})
				must(t, err)
				r, err := Read(t.Context(), project, ingest.Options{}, cache)
				must(t, err)
				return r
			}
			must(t, os.WriteFile(guide, []byte("Use tabs."), 0o600))
			cache.keep(read())
			must(t, c.change(&cache, guide))
			if r := read(); r.restored != c.cached || r.Sources[0].Memories[0].Content != c.want {
				t.Errorf("got %+v, from the cache: %v", r.Sources[0].Memories, r.restored)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
