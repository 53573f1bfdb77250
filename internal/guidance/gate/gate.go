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
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/settings"
)

// A Check is the conflicts among some files of a project.
type Check struct {
	conflicts.Result
	Files int // How many were compared.
	// Failures names the project's own files that could not be read. The check is incomplete if there is one.
	Failures []string
	// Warnings names the other files that were left out, which must not decide whether a repository passes.
	Warnings []string

	root     string
	compared []*discover.File
	options  conflicts.Options
}

// Run compares files of the project at root, with the severities and families of its .lore.yaml. It lets go of each
// file's document afterwards. A caller that needs them too passes visit, which is called once for each file, just
// before that file is read, and concurrently.
func Run(ctx context.Context, root string, files []*discover.File, visit func(*discover.File)) (*Check, error) {
	set, err := settings.Load(root)
	if err != nil {
		return nil, err
	}
	c := &Check{root: root, options: conflicts.Options{Families: set.Families, Severity: map[conflicts.Kind]conflicts.Severity{}}}
	for kind, severity := range set.Severity {
		c.options.Severity[conflicts.Kind(kind)] = conflicts.Severity(severity)
	}
	return c, c.compare(ctx, batches(files, batchBytes), visit)
}

func (c *Check) compare(ctx context.Context, list []batch, visit func(*discover.File)) error {
	c.Result = conflicts.Result{Conflicts: []conflicts.Conflict{}, Overrides: []conflicts.Conflict{}}
	for i, b := range list {
		if err := parseAll(ctx, b.own, visit); err != nil {
			return err
		}
		for _, file := range b.own {
			c.count(file)
		}
		// What lies wholly above this batch was found in an earlier one.
		above := map[string]bool{}
		for _, file := range b.above {
			above[file.Name] = true
		}
		known := func(found conflicts.Conflict) bool { return above[found.A.Path] && above[found.B.Path] }
		result := conflicts.Find(sources(slices.Concat(b.above, b.own)), c.options)
		c.Conflicts = append(c.Conflicts, slices.DeleteFunc(result.Conflicts, known)...)
		c.Overrides = append(c.Overrides, slices.DeleteFunc(result.Overrides, known)...)

		for _, file := range slices.Concat(b.above, b.own) {
			if i+1 == len(list) || !slices.Contains(list[i+1].above, file) {
				file.Release()
			}
		}
	}
	return ctx.Err()
}

func parseAll(ctx context.Context, files []*discover.File, visit func(*discover.File)) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		workers.Go(func() error {
			if visit != nil {
				visit(file)
			}
			_, _ = file.Document() // It keeps its result.
			return ctx.Err()
		})
	}
	return workers.Wait()
}

func (c *Check) count(file *discover.File) {
	switch _, err := file.Document(); {
	case err == nil:
		c.Files, c.compared = c.Files+1, append(c.compared, file)
	case file.IsUsers() || errors.Is(err, discover.ErrOutside):
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s was not checked: %v", file.Name, err))
	default:
		c.Failures = append(c.Failures, fmt.Sprintf("%s was not checked: %v", file.Name, err))
	}
}

func sources(files []*discover.File) (list []conflicts.Source) {
	for _, file := range files {
		s := source(file)
		s.Document, _ = file.Document() // One that cannot be read is left out, and count has said so.
		list = append(list, s)
	}
	return list
}

func source(file *discover.File) conflicts.Source {
	return conflicts.Source{Path: file.Name, AppliesTo: file.AppliesTo, Order: file.Order, Agents: file.Agents, User: file.IsUsers()}
}

// Within keeps what applies in dir or deeper. dir is relative to the project, with slashes.
func (c *Check) Within(dir string) {
	elsewhere := func(conflict conflicts.Conflict) bool { return !applies.Overlap(conflict.AppliesTo, []string{dir}) }
	c.Conflicts, c.Overrides = slices.DeleteFunc(c.Conflicts, elsewhere), slices.DeleteFunc(c.Overrides, elsewhere)
}
