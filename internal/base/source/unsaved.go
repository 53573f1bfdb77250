package source

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
)

// Unsaved returns the folder root as it would be if an editor saved its buffers. The keys of texts are slash-separated
// paths relative to root, and need not exist. The text for a link replaces the file that the link leads to.
func Unsaved(root string, texts map[string][]byte) fs.FS {
	l := newLayer(host.RealPath(root))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		path := l.diskPath(name)
		saved := host.RealPath(filepath.Join(host.RealPath(filepath.Dir(path)), filepath.Base(path)))
		if resolved, err := filepath.Rel(l.root, saved); err == nil {
			l.add(filepath.ToSlash(resolved), &entry{mode: 0o644, content: buffer(texts[name])})
		}
	}
	for _, e := range l.entries {
		e.showDisk = e.IsDir()
	}
	return l.folder()
}

type buffer []byte

func (b buffer) size() int64           { return int64(len(b)) }
func (b buffer) read() ([]byte, error) { return b, nil }
