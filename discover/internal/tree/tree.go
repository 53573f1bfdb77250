// Package tree walks a project in parallel. It follows no link, and enters no ignored folder, node_modules, vendor or
// nested project.
package tree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/gitignore"
	"github.com/lore/lore/internal/host"
	"github.com/lore/lore/internal/settings"
)

const maxIgnoreBytes = 1 << 20

// A Search says where to look, and for what. Its functions are called concurrently.
type Search struct {
	Root    string
	Top     string   // Where ignore files start to count: Root, or a folder above it.
	Ignores []string // Ignore files for the whole of Top, weakest first.
	AnyCase bool     // Ignore patterns match in any letter case.
	Want    func(name string) bool
	Skip    func(dir string) bool
}

// A Result is what a search met. Paths are absolute, and lists are sorted.
type Result struct {
	Names      map[string][]string // The wanted entries of each folder that has any, ignored ones included.
	Nested     []string
	Unreadable []string
}

type folder struct {
	path  string
	parts []string // The path from Top, as ignore patterns see it.
	rules *gitignore.Rules
}

type walker struct {
	Search
	spare   chan struct{} // A token for each goroutine that may start.
	running sync.WaitGroup
	mutex   sync.Mutex
	result  Result
}

// Run walks the project. Its only error is the context's.
func (s Search) Run(ctx context.Context) (Result, error) {
	w := &walker{Search: s, spare: make(chan struct{}, runtime.GOMAXPROCS(0)-1), result: Result{Names: map[string][]string{}}}
	w.visit(ctx, w.root())
	w.running.Wait()
	slices.Sort(w.result.Nested)
	slices.Sort(w.result.Unreadable)
	return w.result, ctx.Err()
}

// root descends from Top to Root, gathering rules. A project that is itself ignored is outside their reach.
func (w *walker) root() folder {
	at := folder{path: w.Top}
	for _, file := range w.Ignores {
		at.rules = w.read(at, file)
	}
	for at.path != w.Root {
		at.rules = w.read(at, filepath.Join(at.path, ".gitignore"))
		rest, _ := filepath.Rel(at.path, w.Root)
		name, _, _ := strings.Cut(rest, string(filepath.Separator))
		if at = w.child(at, name); at.rules.Ignores(at.parts, true) {
			return folder{path: w.Root}
		}
	}
	return at
}

func (w *walker) visit(ctx context.Context, at folder) {
	if ctx.Err() != nil {
		return
	}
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
	for _, name := range folders {
		next := w.child(at, name)
		if next.rules.Ignores(next.parts, true) || w.Skip(next.path) {
			continue
		}
		select {
		case w.spare <- struct{}{}:
			w.running.Go(func() {
				w.visit(ctx, next)
				<-w.spare
			})
		default:
			w.visit(ctx, next)
		}
	}
}

var errNested = errors.New("a project of its own")

// list sorts a folder's entries into the folders to enter and the names that are wanted.
func (w *walker) list(dir string) (folders, names []string, hasRules bool, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, false, err
	}
	for _, entry := range entries {
		name := entry.Name()
		switch name {
		case ".git", ".hg", settings.Name:
			if dir != w.Root && (name != settings.Name || declaresRoot(dir)) {
				return nil, nil, false, errNested
			}
			continue
		case "node_modules", "vendor":
			continue
		case ".gitignore":
			hasRules = entry.Type().IsRegular() // Git does not follow a link here.
		}
		if entry.IsDir() {
			folders = append(folders, name)
		}
		if w.Want(name) {
			names = append(names, name)
		}
	}
	return folders, names, hasRules, nil
}

func declaresRoot(dir string) bool {
	s, err := settings.Load(dir)
	return err == nil && s.Root
}

func (w *walker) child(parent folder, name string) folder {
	return folder{filepath.Join(parent.path, name), append(slices.Clip(parent.parts), w.fold(name)), parent.rules}
}

func (w *walker) read(at folder, file string) *gitignore.Rules {
	text, _ := host.ReadFile(file, maxIgnoreBytes) // To git too, a file that cannot be read ignores nothing.
	return at.rules.With(len(at.parts), w.fold(string(text)))
}

func (w *walker) fold(text string) string {
	if w.AnyCase {
		return strings.ToLower(text)
	}
	return text
}

func (w *walker) record(change func(*Result)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.result)
}
