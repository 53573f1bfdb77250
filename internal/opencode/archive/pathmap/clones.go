package pathmap

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
)

const (
	scanDepth   = 4
	scanFolders = 50_000 // For each root.
)

// DefaultScanRoots returns the places where people keep clones. The first three reach deeper than the home does.
func DefaultScanRoots(home string) []string {
	return []string{
		filepath.Join(home, "code"), filepath.Join(home, "Projects"), filepath.Join(home, "src"), home, "/work",
	}
}

// A clone asks git only when it must, since finding a root commit walks the whole history.
type clone struct {
	dir    string
	origin func() string
	root   func() string
}

func (l *Locator) newClone(ctx context.Context, dir string) *clone {
	return &clone{
		dir,
		sync.OnceValue(func() string { return NormalOrigin(repository.Origin(ctx, l.Env, dir)) }),
		sync.OnceValue(func() string { return repository.RootCommit(ctx, l.Env, dir) }),
	}
}

// findClone prefers the same origin to the same root commit, which forks share. Among equals it prefers the folder
// that a later step of [Locator.Place] would have chosen, and then one of the same name.
func (l *Locator) findClone(ctx context.Context, project Project) string {
	if project.Origin+project.RootCommit == "" && (len(project.ID) < 40 || project.ID == folderID(project.Source)) {
		return ""
	}
	sameOrigin := func(c *clone) bool {
		return c.origin() != "" && (c.origin() == project.Origin || originID(c.origin()) == project.ID)
	}
	sameRoot := func(c *clone) bool {
		return c.root() != "" && (c.root() == project.RootCommit || c.root() == project.ID)
	}
	// The old home may still be here, on a shared machine or a mounted disk. Its clone is not the one to move to.
	expected := cmp.Or(l.inThisHome(project.Source), project.Source)
	c := l.newClone(ctx, expected)
	if isRepository(expected) && (sameOrigin(c) || project.Origin == "" && sameRoot(c)) {
		return expected
	}
	tests := []func(*clone) bool{sameOrigin, sameRoot}
	if project.Origin == "" && project.RootCommit != "" {
		tests = tests[1:]
	}
	for _, same := range tests {
		for _, root := range l.ScanRoots {
			clones := l.scan(ctx, root)
			namesake := func(c *clone) bool { return filepath.Base(c.dir) == Base(project.Source) && same(c) }
			for _, wanted := range []func(*clone) bool{namesake, same} {
				if i := slices.IndexFunc(clones, wanted); i >= 0 {
					return clones[i].dir
				}
			}
		}
	}
	return ""
}

// scan returns the repositories at or below root, the shallowest first. It follows no link below the root.
func (l *Locator) scan(ctx context.Context, root string) []*clone {
	if clones, done := l.scanned[root]; done {
		return clones
	}
	var clones []*clone
	level, budget := []string{root}, scanFolders
	for depth := 0; len(level) > 0 && ctx.Err() == nil; depth++ {
		var next []string
		for _, dir := range level {
			if isRepository(dir) {
				clones = append(clones, l.newClone(ctx, dir))
			}
			if depth < scanDepth && budget > 0 {
				below := subfolders(dir)
				next, budget = append(next, below...), budget-len(below)
			}
		}
		level = next
	}
	if l.scanned == nil {
		l.scanned = map[string][]*clone{}
	}
	l.scanned[root] = clones
	return clones
}

func subfolders(dir string) (found []string) {
	skipped := []string{
		"node_modules", "vendor", "venv", "__pycache__", "dist", "build", "target", "Library", "AppData",
	}
	entries, _ := os.ReadDir(dir) // A folder that cannot be read holds no clone that could be used.
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && !strings.HasPrefix(name, ".") && !slices.Contains(skipped, name) {
			found = append(found, filepath.Join(dir, name))
		}
	}
	return found
}

func isRepository(dir string) bool {
	return filepath.IsAbs(dir) && host.Exists(filepath.Join(dir, ".git"))
}
