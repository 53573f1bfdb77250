package check

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/gitignore"
	"github.com/lore/lore/internal/base/host"
)

// ignores are the project's own .gitignore files. The user's are left out, so that findings are the same on every machine.
type ignores struct {
	root  string
	rules map[string]*gitignore.Rules // By folder.
}

func newIgnores(root string) *ignores { return &ignores{root, map[string]*gitignore.Rules{}} }

func (g *ignores) in(dir string) *gitignore.Rules {
	rules, known := g.rules[dir]
	if !known {
		depth := 0
		if dir != "." {
			rules, depth = g.in(path.Dir(dir)), 1+strings.Count(dir, "/")
		}
		text, _ := host.ReadFile(filepath.Join(g.root, filepath.FromSlash(dir), ".gitignore"), 1<<20) // Most folders have none.
		rules = rules.With(depth, string(text))
		g.rules[dir] = rules
	}
	return rules
}

// cover reports whether git would ignore a path, which need not exist, as a file or as a folder.
func (g *ignores) cover(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		rules, parts := g.in(path.Dir(name)), strings.Split(name, "/")
		// A folder that is ignored as "logs/*" is not in a checkout either.
		if rules.Ignores(parts, true) || rules.Ignores(append(parts, "any"), false) && !host.Exists(filepath.Join(g.root, filepath.FromSlash(name))) {
			return true
		}
	}
	return false
}

// files lists the project's files, but for those in an ignored folder. What cannot be read is passed over.
func (g *ignores) files(ctx context.Context) (files []string) {
	_ = fs.WalkDir(os.DirFS(g.root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case !entry.IsDir():
			files = append(files, name)
		case entry.Name() == ".git" || entry.Name() == "node_modules" || g.in(path.Dir(name)).Ignores(strings.Split(name, "/"), true):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return files
}
