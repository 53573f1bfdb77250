package stale

import (
	"context"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/secret"
)

// A Tree is a project's files. Its paths are relative to the root and have slashes.
type Tree struct {
	ctx       context.Context // Once it has ended, nothing more is found.
	root      string
	source    host.Files // Where root is read.
	files     map[string]bool
	dirs      map[string]bool
	byName    map[string][]string // Files and folders, by their last element.
	children  map[string][]string // The names in each folder.
	ignored   func(path string) bool
	past      func() *Tree
	parsed    map[string]*manifest
	endings   map[string]bool            // Those that the files have.
	compared  int                        // See closest.
	folded    func() map[string]string   // Each file, by its path in lower case.
	presences map[string]presence        // See lookUp.
	listings  map[string]map[string]bool // See exists.
	history   History
	users     map[string]string // See userOf.
	pins      func() []pin

	rakeNow, rakeBefore func() string
}

// A History tells what the project once had. It is asked only when a name does not resolve. See [repository.History].
type History interface {
	Files() []string
	Lines(file string) []string
	Outlived(file, line, removed string) bool
	RenamedTo(removed string) string
	Written(file string, lines []string) map[string]string
	FilesAt(commit, folder string) []string
	EachChanged(commits []string, wanted func(name string) bool, visit func(commits []string, text []byte))
}

// NewTree describes the project at root by its files, a test for the paths that git would ignore, and its history.
func NewTree(root string, files []string, ignored func(path string) bool, history History) *Tree {
	t := index(files)
	t.ctx, t.presences, t.listings = context.Background(), map[string]presence{}, map[string]map[string]bool{}
	t.root, t.ignored, t.parsed, t.history = root, ignored, map[string]*manifest{}, history
	t.past = sync.OnceValue(func() *Tree { return index(history.Files()) })
	t.pins, t.users = sync.OnceValue(t.readPins), map[string]string{}
	t.folded = sync.OnceValue(func() map[string]string {
		folded := map[string]string{}
		for file := range t.FilesBelow(".") {
			folded[strings.ToLower(file)] = file
		}
		return folded
	})
	t.rakeNow, t.rakeBefore = sync.OnceValue(t.readRake), sync.OnceValue(t.readFormerRake)
	return t
}

// FilesBelow yields the files in a folder and those below it. Given a file, it yields that.
func (t *Tree) FilesBelow(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
			if t.files[queue[0]] && !yield(queue[0]) {
				return
			}
			for _, name := range t.children[queue[0]] {
				queue = append(queue, path.Join(queue[0], name))
			}
		}
	}
}

// Ignores reports whether git would ignore a path, which need not exist.
func (t *Tree) Ignores(name string) bool { return t.ignored(name) }

// read returns the text of a file of the tree, or "" if it cannot be read.
func (t *Tree) read(name string) string {
	if !t.files[name] || secret.IsCredentialFile(name) || !host.Within(t.root, t.source.RealPath(t.abs(name))) {
		return ""
	}
	text, _ := t.source.ReadFile(t.abs(name), maxManifestBytes)
	return string(host.Decode(text))
}

func index(files []string) *Tree {
	t := &Tree{
		files: map[string]bool{}, dirs: map[string]bool{".": true},
		byName: map[string][]string{}, children: map[string][]string{}, endings: map[string]bool{},
	}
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

// exists also asks the source, for what is ignored, empty or behind a link.
func (t *Tree) exists(name string) bool {
	if t.files[name] || t.dirs[name] || !filepath.IsLocal(name) {
		return t.files[name] || t.dirs[name]
	}
	// Most words are no path at all, and the listing of the nearest known folder shows that without another question.
	unknown := name
	for !t.dirs[path.Dir(unknown)] {
		unknown = path.Dir(unknown)
	}
	dir := path.Dir(unknown)
	if t.listings[dir] == nil {
		t.listings[dir] = map[string]bool{}
		_ = t.source.EachEntry(t.abs(dir),
			func(entry string, _ fs.FileMode) { t.listings[dir][entry] = true }) // It may be left out of the checkout.
	}
	return t.listings[dir][path.Base(unknown)] && t.source.Exists(t.abs(name))
}

// ReadFrom makes the tree read its files' texts from another view of the same files.
func (t *Tree) ReadFrom(files fs.FS) { t.source = host.Mount(t.root, files) }

// Folders returns up to n of the tree's folders, those nearest the root first.
func (t *Tree) Folders(n int) []string {
	folders := []string{"."}
	for i := 0; i < len(folders) && len(folders) < n; i++ {
		for _, name := range t.children[folders[i]] {
			if full := path.Join(folders[i], name); t.dirs[full] {
				folders = append(folders, full)
			}
		}
	}
	return folders[:min(n, len(folders))]
}

func (t *Tree) abs(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

// excused reports whether a missing path is one that a checkout need not have: it is ignored, or built, or inside a
// submodule or link, or the user makes it from an example beside it.
func (t *Tree) excused(name string) bool {
	for _, mark := range []string{".example", ".sample", ".template", ".dist", ".in"} {
		if t.files[name+mark] || t.files[stem(name)+mark+path.Ext(name)] {
			return true
		}
	}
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
	full := c.past().endingIn(c.Governs, name)
	above := strings.TrimPrefix(strings.TrimSuffix(full, name), c.Governs+"/")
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
