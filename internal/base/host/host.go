// Package host describes the process that lore runs in, as a value that can be passed down and faked in a test.
package host

import (
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Env is a working directory, a home directory, environment variables and a view of the files.
type Env struct {
	Dir  string
	Home string   // Empty when the user has none.
	Vars []string // NAME=value; the last of a name counts.
	// Files is what discovery and OpenCode's config files are read through. The zero value is the disk.
	Files Files
}

// Lookup returns a variable, and whether it is set.
func (e Env) Lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(e.Vars) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value, true
		}
	}
	return "", false
}

// Get returns a variable, or "" when it is unset.
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// With returns a copy of e in which the given NAME=value entries are set.
func (e Env) With(vars ...string) Env {
	e.Vars = slices.Concat(e.Vars, vars)
	return e
}

// Without returns a copy of e in which the named variables are unset.
func (e Env) Without(names ...string) Env {
	e.Vars = slices.DeleteFunc(slices.Clone(e.Vars), func(entry string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(entry, name+"=") })
	})
	return e
}

// Abs resolves a path that the user gave against the working directory.
func (e Env) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(e.Dir, path)
}

// Expand is Abs for a path from a setting, where no shell has expanded a leading ~.
func (e Env) Expand(path string) string {
	if rest, found := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); found && e.Home != "" {
		return filepath.Join(e.Home, rest)
	}
	return e.Abs(path)
}

// XDG returns the folder that an XDG variable names, or else the given path below the home directory.
func (e Env) XDG(name string, fallback ...string) string {
	if dir := e.Get(name); dir != "" {
		return e.Abs(dir)
	}
	return filepath.Join(e.Home, filepath.Join(fallback...))
}

// Tilde shortens a path below the home directory for display.
func (e Env) Tilde(path string) string {
	rel, err := filepath.Rel(e.Home, path)
	if e.Home != "" && err == nil && filepath.IsLocal(rel) {
		return filepath.Join("~", rel)
	}
	return path
}

// FromFolder names a path from a folder that it is in, and otherwise in full. The result has slashes.
func FromFolder(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// LookPath finds a program by its path, or on e's PATH.
func (e Env) LookPath(name string) (program string, ok bool) {
	candidates := []string{e.Abs(name)}
	if filepath.Base(name) == name {
		candidates = nil
		for _, dir := range filepath.SplitList(e.Get("PATH")) {
			if filepath.IsAbs(dir) { // A relative entry would run a program from the current project.
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	for _, candidate := range candidates {
		if program, err := exec.LookPath(candidate); err == nil {
			return program, true
		}
	}
	return "", false
}

// Command prepares a program to run in e's directory with e's variables and no others.
func (e Env) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = e.Dir, time.Second/2 // A child of the program may keep its output open.
	cmd.Env = append([]string{}, e.Vars...)
	return cmd
}
