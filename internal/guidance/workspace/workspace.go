// Package workspace is one project's guidance, loaded: its files, its settings, and notices of what could not be read.
//
// [Open] finds the project. Import, search, the checks and the MCP server all start from the [Workspace] that it
// returns, which finds the files once and parses each once, however many of them ask.
package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/source"
	"github.com/lore/lore/internal/guidance/settings"
)

// Options say whose view of a project is wanted.
type Options struct {
	Agent        string   // See [discover.Options].
	AllowOutside []string // Absolute, or relative to the working directory.
}

// A Workspace is a project as one run sees it. Open it again to see later edits.
type Workspace struct {
	*discover.Project
	Env      host.Env
	Settings settings.Settings
	// BatchBytes is about how much guidance [Workspace.Read] holds at once.
	BatchBytes int64

	options  discover.Options
	snapshot *source.Snapshot // The files, when they are those of a commit.

	guidesOnly bool

	mu       sync.Mutex
	guidance *discover.Guidance
}

// Open finds the project that holds dir, and reads its settings. It does not look for guidance yet, since a search
// of the store needs none.
func Open(env host.Env, dir string, opts Options) (*Workspace, error) {
	options := discover.Options{Agent: opts.Agent, Home: env.Home, Env: env.Vars}
	for _, path := range opts.AllowOutside {
		if path == "" {
			return nil, errors.New("--allow-outside is empty; name a file or folder")
		}
		options.AllowOutside = append(options.AllowOutside, env.Abs(path))
	}
	return open(env, env.Abs(dir), options)
}

func open(env host.Env, dir string, options discover.Options) (*Workspace, error) {
	project, err := discover.Open(dir, options)
	if err != nil {
		return nil, err
	}
	return &Workspace{
		Project: project, Env: env, Settings: project.Settings(), BatchBytes: defaultBatchBytes, options: options,
	}, nil
}

// GuidesOnly returns the same project without its skills and docs, which cost time to find.
func (w *Workspace) GuidesOnly() *Workspace {
	return &Workspace{
		Project: w.Project, Env: w.Env, Settings: w.Settings, BatchBytes: w.BatchBytes,
		options: w.options, snapshot: w.snapshot, guidesOnly: true,
	}
}

// Guidance returns the project's guidance files, of every kind. The first call finds them.
func (w *Workspace) Guidance(ctx context.Context) (*discover.Guidance, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.guidance == nil {
		scan := w.ScanAll
		if w.guidesOnly {
			scan = w.Scan
		}
		guidance, err := scan(ctx)
		if err != nil {
			return nil, err
		}
		w.guidance = guidance
	}
	return w.guidance, nil
}

// NameOf returns the [discover.File.Name] of a path that the user gave. A relative path starts at the working
// directory, or else at the project's root, as the paths in reports do.
func (w *Workspace) NameOf(path string) string {
	full := w.Env.Abs(path)
	if !host.Exists(full) && !filepath.IsAbs(path) {
		full = filepath.Join(w.Root, path)
	}
	full = host.RealPath(full)
	if name, err := filepath.Rel(w.Root, full); err == nil && filepath.IsLocal(name) {
		full = name
	}
	return filepath.ToSlash(full)
}
