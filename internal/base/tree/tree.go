// Package tree walks a project in parallel. It follows no link, and enters no folder that git ignores.
package tree

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/gitignore"
	"github.com/lore/lore/internal/base/host"
)

const (
	maxIgnoreBytes = 1 << 20
	maxWorkers     = 8
)

// A Search says where to look, and for what. Its functions are called concurrently.
type Search struct {
	Files   host.Files
	Root    string
	Top     string   // Where ignore files start to count: Root, or a folder above it.
	Ignores []string // Ignore files for the whole of Top, weakest first.
	AnyCase bool     // Ignore patterns match in any letter case.
	// Want chooses the entries that the result lists.
	Want func(name string, isFolder bool) bool
	// Skip chooses folders that are not entered.
	Skip func(dir string) bool
	// MarksProject reports whether an entry makes its folder, below Root, a project of its own, which is passed over.
	MarksProject func(dir, name string) bool
}

// A Result is what a search met. Paths are absolute, and lists are sorted.
type Result struct {
	Names      map[string][]string // The wanted entries of each folder that has any, ignored ones included.
	Nested     []string
	Unreadable []string

	search    Search
	withRules map[string]folder // The root, and each folder with a .gitignore.
}

// Ignores reports whether the ignore files that the search met cover a path below its root. The path need not exist,
// and the folders above it are taken not to be ignored.
func (r Result) Ignores(path string, isFolder bool) bool {
	for _, dir := range host.Upward(filepath.Dir(path), r.search.Root) {
		if at, ok := r.withRules[dir]; ok {
			below, _ := filepath.Rel(dir, path) // Both are absolute.
			names := strings.Split(r.search.fold(below), string(filepath.Separator))
			return at.rules.Ignores(slices.Concat(at.parts, names), isFolder)
		}
	}
	return false
}

type folder struct {
	path  string
	parts []string // The path from Top, as ignore patterns see it.
	rules *gitignore.Rules
}

type walker struct {
	Search
	mutex   sync.Mutex
	changed *sync.Cond
	pending []folder
	busy    int // Workers that may yet add to pending.
	result  Result
}

// Run walks the project. Its only error is the context's.
func (s Search) Run(ctx context.Context) (Result, error) {
	w := &walker{Search: s, result: Result{Names: map[string][]string{}, search: s, withRules: map[string]folder{}}}
	w.changed, w.pending = sync.NewCond(&w.mutex), []folder{w.root()}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers) {
		workers.Go(func() { w.work(ctx) })
	}
	workers.Wait()
	slices.Sort(w.result.Nested)
	slices.Sort(w.result.Unreadable)
	return w.result, ctx.Err()
}

// work visits pending folders until there are none, and no other worker can find more.
func (w *walker) work(ctx context.Context) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ctx.Err() == nil && len(w.pending)+w.busy > 0 {
		last := len(w.pending) - 1
		if last < 0 {
			w.changed.Wait()
			continue
		}
		at := w.pending[last]
		w.pending, w.busy = w.pending[:last], w.busy+1
		w.mutex.Unlock()
		children := w.visit(at)
		w.mutex.Lock()
		w.pending, w.busy = append(w.pending, children...), w.busy-1
		w.changed.Broadcast()
	}
}

// root descends from Top to Root, gathering rules. If they ignore Root itself, none of them counts.
func (w *walker) root() folder {
	at := folder{path: w.Top}
	for _, file := range w.Ignores {
		at.rules = w.read(at, file)
	}
	for at.path != w.Root {
		at.rules = w.read(at, filepath.Join(at.path, ".gitignore"))
		rest, _ := filepath.Rel(at.path, w.Root)
		name, _, _ := strings.Cut(rest, string(filepath.Separator))
		at = w.child(at, name)
		if at.rules.Ignores(at.parts, true) {
			return folder{path: w.Root}
		}
	}
	return at
}

// visit records what a folder holds, and returns the folders to enter next.
func (w *walker) visit(at folder) (children []folder) {
	folders, names, hasRules, err := w.list(at.path)
	switch {
	case errors.Is(err, errNested):
		w.record(func(r *Result) { r.Nested = append(r.Nested, at.path) })
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		w.record(func(r *Result) { r.Unreadable = append(r.Unreadable, at.path) })
	case len(names) > 0:
		w.record(func(r *Result) { r.Names[at.path] = names })
	}
	if hasRules {
		at.rules = w.read(at, filepath.Join(at.path, ".gitignore"))
	}
	if hasRules || at.path == w.Root {
		w.record(func(r *Result) { r.withRules[at.path] = at })
	}
	for _, name := range folders {
		next := w.child(at, name)
		if !next.rules.Ignores(next.parts, true) && !w.Skip(next.path) {
			children = append(children, next)
		}
	}
	return children
}

var errNested = errors.New("a project of its own")

// list sorts a folder's entries into the folders to enter and the names that are wanted.
func (w *walker) list(dir string) (folders, names []string, hasRules bool, err error) {
	nested := false
	err = w.Files.EachEntry(dir, func(name string, kind fs.FileMode) {
		nested = nested || dir != w.Root && w.MarksProject(dir, name)
		switch name {
		case ".git", ".hg":
			return
		case ".gitignore":
			hasRules = kind.IsRegular() // Git does not follow a link here.
		}
		if kind.IsDir() {
			folders = append(folders, name)
		}
		if w.Want(name, kind.IsDir()) {
			names = append(names, name)
		}
	})
	if nested {
		err = errNested
	}
	if err != nil {
		return nil, nil, false, err
	}
	slices.Sort(names)
	return folders, names, hasRules, nil
}

func (w *walker) child(parent folder, name string) folder {
	const separator = string(filepath.Separator)
	return folder{
		path:  strings.TrimSuffix(parent.path, separator) + separator + name,
		parts: append(slices.Clip(parent.parts), w.fold(name)),
		rules: parent.rules,
	}
}

func (w *walker) read(at folder, file string) *gitignore.Rules {
	text, _ := w.Files.ReadFile(file, maxIgnoreBytes) // To git too, a file that cannot be read ignores nothing.
	return at.rules.With(len(at.parts), w.fold(string(text)))
}

func (s Search) fold(text string) string {
	if s.AnyCase {
		return strings.ToLower(text)
	}
	return text
}

func (w *walker) record(change func(*Result)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.result)
}
