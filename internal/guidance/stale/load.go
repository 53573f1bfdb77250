package stale

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/base/source"
	"github.com/lore/lore/internal/base/tree"
)

// Load lists the project at root, whose content is files. Where that is a [source.Snapshot], the history starts at its
// commit. Only the repository's own .gitignore files count, so that findings are the same on every machine.
func Load(ctx context.Context, env host.Env, root string, files fs.FS) *Tree {
	search := tree.Search{
		Files: host.Mount(root, files), Root: root, Top: root,
		Want:         func(_ string, isFolder bool) bool { return !isFolder },
		Skip:         func(dir string) bool { return filepath.Base(dir) == "node_modules" },
		MarksProject: func(_, _ string) bool { return false },
	}
	// A repository in the home directory often ignores everything, so its ignore files do not count for projects below.
	top := repository.Around(root).Top
	if top != "" && (env.Home == "" || top != host.RealPath(env.Home)) {
		search.Top = top
	}
	found, _ := search.Run(ctx) // It fails only when ctx has ended, which the caller checks.

	var names []string
	for dir, entries := range found.Names {
		folder := strings.TrimPrefix(filepath.ToSlash(dir[len(root):]), "/")
		for _, name := range entries {
			names = append(names, path.Join(folder, name))
		}
	}
	commit := source.Revision(files)
	if _, atCommit := files.(*source.Snapshot); !atCommit {
		names = append(names, repository.LeftOut(ctx, env, root)...)
	}
	history := repository.HistoryOf(ctx, env, root, commit)
	ignored := func(name string) bool { return wouldIgnore(search, found, name) }
	t := NewTree(root, names, ignored, history)
	t.source, t.ctx = search.Files, ctx
	return t
}

// wouldIgnore reports whether git would ignore a path, which need not exist, as a file or as a folder.
func wouldIgnore(search tree.Search, found tree.Result, name string) bool {
	if !filepath.IsLocal(name) {
		return false
	}
	for full := filepath.Join(search.Root, name); full != search.Root; full = filepath.Dir(full) {
		if found.Ignores(full, true) {
			return true
		}
		// A folder that is ignored as "logs/*" is not in a checkout either.
		if found.Ignores(filepath.Join(full, "any"), false) && !search.Files.Exists(full) {
			return true
		}
	}
	return false
}
