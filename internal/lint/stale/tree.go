package stale

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Tree is a project's files. Its paths are relative to the root and have slashes.
type Tree struct {
	root     string
	files    map[string]bool
	dirs     map[string]bool
	byName   map[string][]string // Files and folders, by their last element.
	children map[string][]string // The names in each folder.
	endings  map[string]bool
	ignored  func(path string) bool
	past     func() *Tree
	parsed   map[string]*manifest
}

// NewTree describes the project at root by its files, a test for the paths that git would ignore, and the files that
// it once had. The last is asked for only when a name does not resolve.
func NewTree(root string, files []string, ignored func(path string) bool, former func() []string) *Tree {
	t := index(files)
	t.root, t.ignored, t.parsed = root, ignored, map[string]*manifest{}
	t.past = sync.OnceValue(func() *Tree { return index(former()) })
	return t
}

func index(files []string) *Tree {
	t := &Tree{files: map[string]bool{}, dirs: map[string]bool{".": true}, byName: map[string][]string{}, children: map[string][]string{}, endings: map[string]bool{}}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		t.files[file], t.endings[ending(file)] = true, true
		t.add(file)
		for dir := path.Dir(file); !t.dirs[dir]; dir = path.Dir(dir) {
			t.dirs[dir] = true
			t.add(dir)
		}
	}
	return t
}

func (t *Tree) add(full string) {
	dir, name := path.Dir(full), path.Base(full)
	t.byName[name], t.children[dir] = append(t.byName[name], full), append(t.children[dir], name)
}

func (t *Tree) isDir(name string) bool { return t.dirs[name] }

// exists also looks on the disk, for what is ignored, empty or behind a link.
func (t *Tree) exists(name string) bool {
	if t.files[name] || t.dirs[name] {
		return true
	}
	if !filepath.IsLocal(name) {
		return false
	}
	_, err := os.Lstat(filepath.Join(t.root, filepath.FromSlash(name)))
	return err == nil
}

// excused reports whether a missing path is one that a checkout need not have: it is ignored, or built, or inside a
// submodule or link.
func (t *Tree) excused(name string) bool {
	for _, above := range ancestors(name) {
		switch {
		case t.dirs[above]:
			return t.ignored(name)
		case slices.Contains(cues().Generated, path.Base(above)) && !t.once(above), above != name && t.exists(above) && !t.once(name):
			return true
		}
	}
	return false
}

func (t *Tree) once(name string) bool { return t.past().files[name] || t.past().dirs[name] }

// endingIn returns the first path in a folder that ends with a name, or "".
func (t *Tree) endingIn(dir, name string) string {
	for _, full := range t.byName[path.Base(name)] {
		if strings.HasSuffix("/"+full, "/"+name) && (dir == "." || strings.HasPrefix(full, dir+"/")) {
			return full
		}
	}
	return ""
}

// endsSomePath reports whether a name is the end of a path, as when text leaves out the folder that it is about.
func (c *checker) endsSomePath(name string) bool { return c.endingIn(".", name) != "" }

func (c *checker) onceEnding(name string) string { return c.past().endingIn(c.governs, name) }
