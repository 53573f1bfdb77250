package stale

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
)

// A Tree is a project's files. Its paths are relative to the root and have slashes.
type Tree struct {
	root     string
	source   host.Files // Where root is read.
	files    map[string]bool
	dirs     map[string]bool
	byName   map[string][]string // Files and folders, by their last element.
	children map[string][]string // The names in each folder.
	ignored  func(path string) bool
	past     func() *Tree
	parsed   map[string]*manifest

	formerLines func(file string) []string
}

// A History tells what the project once had. It is asked only when a name does not resolve.
type History struct {
	Files func() []string
	Lines func(file string) []string
}

// NewTree describes the project at root by its files, a test for the paths that git would ignore, and its history.
func NewTree(root string, files []string, ignored func(path string) bool, former History) *Tree {
	t := index(files)
	t.root, t.ignored, t.parsed, t.formerLines = root, ignored, map[string]*manifest{}, former.Lines
	t.past = sync.OnceValue(func() *Tree { return index(former.Files()) })
	return t
}

func index(files []string) *Tree {
	t := &Tree{
		files: map[string]bool{}, dirs: map[string]bool{".": true},
		byName: map[string][]string{}, children: map[string][]string{},
	}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		t.files[file] = true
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

// exists also asks the source, for what is ignored, empty or behind a link.
func (t *Tree) exists(name string) bool {
	return t.files[name] || t.dirs[name] || filepath.IsLocal(name) && t.source.Exists(t.abs(name))
}

func (t *Tree) abs(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

// excused reports whether a missing path is one that a checkout need not have: it is ignored, or built, or inside a
// submodule or link.
func (t *Tree) excused(name string) bool {
	for _, above := range ancestors(name) {
		switch {
		case t.dirs[above]:
			return t.ignored(name)
		case slices.Contains(cues().Generated, path.Base(above)) && !t.once(above):
			return true
		case above != name && t.exists(above) && !t.once(name): // A link, a submodule or an ignored folder.
			return true
		}
	}
	return false
}

// once reports whether the history has a file or folder.
func (t *Tree) once(name string) bool { return t.past().files[name] || t.past().dirs[name] }

// endingIn returns the first path in a folder that ends with a name, or "".
func (t *Tree) endingIn(dir, name string) string {
	for _, full := range t.byName[path.Base(name)] {
		if strings.HasSuffix("/"+full, "/"+name) && within(dir, full) {
			return full
		}
	}
	return ""
}

func within(dir, full string) bool { return dir == "." || strings.HasPrefix(full, dir+"/") }

// onceEnding returns a former path that ends with a name, or "". What a sample project or a dependency held is no
// evidence, and neither is what has since become ignored.
func (c *checker) onceEnding(name string) string {
	full := c.past().endingIn(c.governs, name)
	above := strings.TrimPrefix(strings.TrimSuffix(full, name), c.governs+"/")
	if full == "" || passes(above, cues().Samples) || passes(above, cues().Generated) || c.ignored(full) {
		return ""
	}
	return full
}

// passes reports whether a path goes through a folder with one of the names.
func passes(dir string, names []string) bool {
	return slices.ContainsFunc(strings.Split(dir, "/"), func(folder string) bool {
		return slices.Contains(names, folder)
	})
}
