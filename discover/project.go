// Package discover finds the guidance files that coding agents load.
//
// [Open] finds the project around a directory. [Project.Chain] then tells what one agent loads there, in order and
// why, and [Project.Scan] lists every guidance file of the project. [File.Document] reads one.
//
// A repository is not trusted. Nothing that it names is run or fetched, every glob has a budget, and a file outside
// the project that only the project points to is listed but not read, unless [Options.AllowOutside] covers it.
package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/guidance/settings"
)

// Options say whose view of a project is wanted. This package reads nothing from the process's own environment.
type Options struct {
	Agent        string   // One of [Agents], or [All]. Empty means "opencode".
	Home         string   // The user's home directory. Empty leaves out the files in it.
	Env          []string // NAME=value, as the agent would see them.
	AllowOutside []string // Files and folders in which [External] files may be read.
	// Files replaces what the disk holds in the project's root, for example with an older commit. Nil is the disk.
	// The root itself is found on the disk, and what lies outside it is read from there. For links to count, Files must
	// implement [fs.ReadLinkFS]. It is used concurrently.
	Files fs.FS
	// Parse, if set, stands in for [document.Parse]. A caller that opens a project often can keep the results.
	Parse func(text []byte) (*document.Document, error)
}

// Settings is the content of a project's .lore.yaml.
type Settings = settings.Settings

// A Project is a directory tree with guidance. It is safe for concurrent use. It reads each file once, so open it
// again to see later edits.
type Project struct {
	Root string // The nearest folder with .git, .hg or a .lore.yaml that says "root: true", as a real path.
	Dir  string // The directory that was opened, as a real path.

	agents   []*agent
	env      host.Env
	realHome string
	allowed  []string
	files    fs.FS
	settings Settings
	contents sync.Map // Real path to *content.
	parse    func(text []byte) (*document.Document, error)
}

// Open finds the project that holds dir, and reads its .lore.yaml. With no marker at or above dir, dir is the project.
// A marker in the home directory does not make the folders below it one project.
func Open(dir string, opts Options) (*Project, error) {
	agents, err := selectAgents(opts.Agent)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; name a directory", dir)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s is not a directory; name the folder that holds it", dir)
	}
	p := &Project{Dir: host.RealPath(dir), agents: agents, parse: document.Parse}
	if opts.Parse != nil {
		p.parse = opts.Parse
	}
	p.env = host.Env{Dir: p.Dir, Home: opts.Home, Vars: opts.Env}
	if opts.Home != "" {
		p.realHome = host.RealPath(opts.Home)
	}
	for _, path := range opts.AllowOutside {
		p.allowed = append(p.allowed, host.RealPath(path))
	}
	p.Root, p.settings, err = p.findRoot()
	p.files = p.env.Files.Folder(p.Root)
	if opts.Files != nil { // Its .lore.yaml counts, even if the one on the disk is broken.
		p.files, p.env.Files = opts.Files, host.Mount(p.Root, opts.Files)
		p.settings, err = p.loadSettings(p.env.Files, p.Root)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Settings returns the project's .lore.yaml, as [Open] read it. The caller must not change its lists and maps.
func (p *Project) Settings() Settings { return p.settings }

// FS returns the project's files, rooted at Root: [Options.Files], or else the disk.
func (p *Project) FS() fs.FS { return p.files }

// Excludes reports whether the project's .lore.yaml tells lore to leave the file with this [File.Name] alone.
func (p *Project) Excludes(name string) bool {
	return len(p.settings.Exclude) > 0 && !filepath.IsAbs(name) && p.settings.Excludes(name)
}

// allows reports whether [Options.AllowOutside] covers a real path.
func (p *Project) allows(path string) bool {
	return slices.ContainsFunc(p.allowed, func(dir string) bool { return host.Within(dir, path) })
}

// leadsOutside reports whether a path in a folder is a link to a file elsewhere that lore may not read.
func (p *Project) leadsOutside(files host.Files, dir, path string) bool {
	target := files.RealPath(path)
	return host.Within(dir, path) && !host.Within(dir, target) && !p.allows(target)
}

// loadSettings reads a folder's .lore.yaml. A message about it may quote it, so it must be the project's own.
func (p *Project) loadSettings(files host.Files, dir string) (Settings, error) {
	path := filepath.Join(dir, settings.Name)
	if files.Exists(path) && p.leadsOutside(files, cmp.Or(repository.Around(dir).Top, dir), path) {
		return Settings{}, fmt.Errorf("%s %w", path, ErrOutside)
	}
	return settings.LoadFrom(files, dir)
}

// findRoot returns the project's root on the disk, and its settings. A folder with broken settings ends the search.
func (p *Project) findRoot() (string, Settings, error) {
	own, err := p.loadSettings(host.Files{}, p.Dir)
	found := own
	for _, dir := range host.Upward(p.Dir, "") {
		if dir == p.realHome {
			break
		}
		if dir != p.Dir {
			found, err = p.loadSettings(host.Files{}, dir)
		}
		isCheckout := host.Exists(filepath.Join(dir, ".git")) || host.Exists(filepath.Join(dir, ".hg"))
		if err != nil || found.Root || isCheckout {
			return dir, found, err
		}
	}
	return p.Dir, own, err
}

// name returns a path with slashes: relative to the project if it is inside, and otherwise absolute.
func (p *Project) name(path string) string {
	switch {
	case path == p.Root:
		return "."
	case host.Within(p.Root, path):
		path = strings.TrimPrefix(path[len(p.Root):], separator)
	}
	return filepath.ToSlash(path)
}

// show returns a path as a message names it.
func (p *Project) show(path string) string {
	if host.Within(p.Root, path) {
		return p.name(path)
	}
	return p.env.Tilde(path)
}
