package pathmap

import (
	"context"
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
)

// The ways to place a project, in the order in which they are tried, by their names in the mapping file.
const (
	ByRule     = "rule"
	ByMapping  = "mapping"
	ByRepo     = "repo"
	ByHome     = "home"
	ByOriginal = "original"
	ByFallback = "detached-to"
	Detached   = "detached"
)

// A Project is a folder of the source machine, with what is known of its repository.
type Project struct {
	ID         string // OpenCode's, which is derived from the origin or is the root commit. It may be empty.
	Source     string
	Origin     string
	RootCommit string
}

// A Place is where a project is on this machine, and how it was found. A detached project has no Target.
type Place struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Method string `json:"method"`
}

// A Locator places projects. It writes nothing.
type Locator struct {
	Env        host.Env
	Rules      Rules // The user's.
	Mapping    *Mapping
	SourceHome string
	ScanRoots  []string // Where to look for clones, in order.

	scanned map[string][]*clone // By scan root.
}

// Place returns the first folder that exists, of those that each way suggests.
func (l *Locator) Place(ctx context.Context, project Project) Place {
	for _, step := range []struct {
		method string
		find   func() string
	}{
		{ByRule, func() string { return l.byRules(project.Source) }},
		{ByMapping, func() string { return l.Mapping.find(project) }},
		{ByRepo, func() string { return l.findClone(ctx, project) }},
		{ByHome, func() string { return l.inThisHome(project.Source) }},
		{ByOriginal, func() string { return project.Source }},
	} {
		if target := step.find(); IsDir(target) {
			return Place{project.Source, target, step.method}
		}
	}
	return Place{Source: project.Source, Method: Detached}
}

// Folder returns where a folder that belongs to a project is: a subfolder, or a worktree elsewhere. One that does not
// exist here gives way to the project's own, which is "" if that is detached.
func (l *Locator) Folder(project Place, source string) string {
	candidates := []string{l.byRules(source)}
	if rest, ok := Within(project.Source, source); !ok {
		candidates = append(candidates, l.inThisHome(source), source)
	} else if project.Target != "" {
		candidates = append(candidates, filepath.Join(project.Target, rest))
	}
	for _, candidate := range candidates {
		if IsDir(candidate) {
			return candidate
		}
	}
	return project.Target
}

func (l *Locator) byRules(source string) string {
	target, _ := l.Rules.Apply(source)
	return target
}

func (l *Locator) inThisHome(source string) string {
	target, _ := Rules{{l.SourceHome, l.Env.Home}}.Apply(source)
	return target
}

// IsDir reports whether path is absolute here, and is a folder.
func IsDir(path string) bool { return filepath.IsAbs(path) && host.IsDir(path) }
