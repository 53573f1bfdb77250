// Package gate checks a project for conflicts as lore's commands do: it reads the scanned files, applies .lore.yaml,
// narrows the result, and prints it.
package gate

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/applies"
	"github.com/lore/lore/internal/settings"
)

// A Check is the conflicts among some files of a project.
type Check struct {
	conflicts.Result
	Files int // How many were compared.
	// Failures names the project's own files that could not be read. The check is incomplete if there is one.
	Failures []string
	// Warnings names the other files that were left out, which must not decide whether a repository passes.
	Warnings []string

	root    string
	sources []conflicts.Source
	options conflicts.Options
}

// Run compares files of the project at root, with the severities and families of its .lore.yaml.
func Run(ctx context.Context, root string, files []*discover.File) (*Check, error) {
	set, err := settings.Load(root)
	if err != nil {
		return nil, err
	}
	c := &Check{root: root, options: conflicts.Options{Families: set.Families, Severity: map[conflicts.Kind]conflicts.Severity{}}}
	for kind, severity := range set.Severity {
		c.options.Severity[conflicts.Kind(kind)] = conflicts.Severity(severity)
	}

	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		workers.Go(func() error {
			_, _ = file.Document() // It keeps its result for add.
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	for _, file := range files {
		c.add(file)
	}
	c.Files, c.Result = len(c.sources), conflicts.Find(c.sources, c.options)
	return c, ctx.Err()
}

func (c *Check) add(file *discover.File) {
	users := file.Scope == discover.Global || file.Scope == discover.Parent
	doc, err := file.Document()
	switch {
	case err == nil:
		c.sources = append(c.sources, conflicts.Source{
			Path: file.Name, AppliesTo: file.AppliesTo, Order: file.Order, Agents: file.Agents, User: users, Document: doc,
		})
	case users || errors.Is(err, discover.ErrOutside):
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s was not checked: %v", file.Name, err))
	default:
		c.Failures = append(c.Failures, fmt.Sprintf("%s was not checked: %v", file.Name, err))
	}
}

// Within keeps what applies in dir or deeper. dir is relative to the project, with slashes.
func (c *Check) Within(dir string) {
	elsewhere := func(conflict conflicts.Conflict) bool { return !applies.Overlap(conflict.AppliesTo, []string{dir}) }
	c.Conflicts, c.Overrides = slices.DeleteFunc(c.Conflicts, elsewhere), slices.DeleteFunc(c.Overrides, elsewhere)
}
