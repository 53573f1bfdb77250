package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// maxEntries bounds the walk of one folder of agents or commands.
const maxEntries = 20_000

// A Markdown is an agent or a command that a file defines.
type Markdown struct {
	Path string
	ID   string      // The path within its folder, without ".md".
	Mode bool        // It lies in mode/ or modes/, which makes an agent primary.
	Root *jsonc.Node // The front matter. Nil if Err is set.
	Err  error       // Why OpenCode passes the file over. It does not repeat the path.

	BareCR bool // See [FrontMatter].
}

// Agents reads the Markdown agents of a folder, in the order in which they apply.
func (d Dir) Agents() []Markdown {
	modes := slices.DeleteFunc(d.markdown("mode", "modes"), func(m Markdown) bool {
		return strings.Contains(m.ID, "/")
	})
	for i := range modes {
		modes[i].Mode = true
	}
	return append(d.markdown("agent", "agents"), modes...)
}

// Commands reads the Markdown commands of a folder.
func (d Dir) Commands() []Markdown { return d.markdown("command", "commands") }

func (d Dir) markdown(folders ...string) (found []Markdown) {
	for _, folder := range folders {
		top := filepath.Join(d.Path, folder)
		walk := &markdownWalk{budget: maxEntries}
		walk.visit(top, nil)
		slices.Sort(walk.paths)
		for _, path := range walk.paths {
			file := Markdown{Path: path, ID: filepath.ToSlash(strings.TrimSuffix(path[len(top)+1:], ".md"))}
			if matter, err := d.readFrontMatter(path); err != nil {
				file.Err = err
			} else {
				file.Root, file.BareCR = matter.Root, matter.BareCR
			}
			found = append(found, file)
		}
		if walk.budget < 0 {
			found = append(found, Markdown{
				Path: top, Err: errors.New("the folder is past the limit of 20,000 entries"),
			})
		}
	}
	return found
}

func (d Dir) readFrontMatter(path string) (*FrontMatter, error) {
	data, err := d.overlay.Read(path)
	if err != nil {
		return nil, host.Cause(err)
	}
	return ParseFrontMatter(data)
}

// markdownWalk follows links, as OpenCode does, but never into a folder that it is already in.
type markdownWalk struct {
	paths  []string
	budget int
}

func (w *markdownWalk) visit(dir string, within []string) {
	resolved := host.RealPath(dir)
	if slices.Contains(within, resolved) {
		return
	}
	entries, _ := os.ReadDir(dir) // A missing folder holds nothing.
	for _, entry := range entries {
		if w.budget--; w.budget < 0 {
			return
		}
		path := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			w.visit(path, append(within, resolved))
		case strings.HasSuffix(path, ".md"):
			w.paths = append(w.paths, path)
		}
	}
}
