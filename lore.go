// Package lore lets a Go program do what the lore command does with a project's guidance for coding agents.
//
// [Open] finds the project. [Project.Check] then reports what is wrong with its guidance, [Project.Import] turns that
// guidance into memories in the user's store, and [Project.Search] searches them. Each gives the results of the command
// with that name, and their JSON has the same keys.
//
// The packages below this one are its parts: discover finds the files, document parses one, classify makes memories,
// conflicts compares statements, and index is the store. Use them for what this package does not offer.
//
// Every exported name keeps working in later releases. Structs may gain fields, so fill them by name.
package lore

import (
	"os"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/workspace"
)

// Options say whose view of a project is wanted. The zero value is that of the command with no flags.
type Options struct {
	// Agent is one of those that discover.Agents lists, or "all". Empty means "opencode".
	Agent string
	// AllowOutside lists the files and folders outside the project that its links and includes may lead to.
	AllowOutside []string
	// Env is the environment, as NAME=value entries, and Home is the user's home directory. They locate the user's own
	// guidance, the store and git. When Env is nil, both default to those of this process.
	Env  []string
	Home string
}

// A Project is a directory tree with guidance. Each call reads the files as they are then. It is safe for concurrent
// use, and needs no closing.
type Project struct {
	root    string
	env     host.Env
	options workspace.Options
}

// Open finds the project that holds dir: the nearest folder with .git, .hg or a .lore.yaml that says "root: true", or
// else dir itself.
func Open(dir string, opts Options) (*Project, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	env := host.Env{Dir: workingDir, Home: opts.Home, Vars: opts.Env}
	if opts.Env == nil {
		env.Vars = os.Environ()
		if opts.Home == "" {
			env.Home, _ = os.UserHomeDir() // What needs a home says so.
		}
	}
	options := workspace.Options{Agent: opts.Agent, AllowOutside: opts.AllowOutside}
	ws, err := workspace.Open(env, dir, options)
	if err != nil {
		return nil, err
	}
	return &Project{root: ws.Root, env: env, options: options}, nil
}

// Root returns the project's folder, as an absolute path with links resolved.
func (p *Project) Root() string { return p.root }

func (p *Project) load() (*workspace.Workspace, error) {
	return workspace.Open(p.env, p.root, p.options)
}

func (p *Project) storeDir() string { return index.DefaultDir(p.env.Home, p.env.Vars) }
