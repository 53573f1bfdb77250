package gate

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
)

// Since keeps what the working tree has introduced since it branched from ref. It checks the same files as they were
// at that commit, and drops whatever was already so.
func (c *Check) Since(ctx context.Context, env host.Env, ref string) error {
	env.Dir = c.root
	base, err := repository.MergeBase(ctx, env, c.root, ref)
	if err != nil {
		return err
	}
	before, err := c.sourcesAt(ctx, env, base)
	if err != nil {
		return fmt.Errorf("--since %s: %w", ref, err)
	}
	old := conflicts.Find(before, c.options)
	drop := func(now, then []conflicts.Conflict) []conflicts.Conflict {
		known := map[string]bool{}
		for _, conflict := range then {
			known[conflict.ID] = true
		}
		return slices.DeleteFunc(now, func(conflict conflicts.Conflict) bool { return known[conflict.ID] })
	}
	c.Conflicts, c.Overrides = drop(c.Conflicts, old.Conflicts), drop(c.Overrides, old.Overrides)
	return nil
}

// sourcesAt returns the sources with their content at a commit. They keep today's paths, so that ids match.
func (c *Check) sourcesAt(ctx context.Context, env host.Env, commit string) ([]conflicts.Source, error) {
	formerly, err := repository.Renames(ctx, env, c.root, commit)
	if err != nil {
		return nil, err
	}
	var sources, tracked []conflicts.Source
	var request strings.Builder
	for _, file := range c.compared {
		s := source(file)
		if s.User || !filepath.IsLocal(s.Path) || strings.ContainsAny(s.Path, "\r\n") {
			s.Document, _ = file.Document() // It was read a moment ago.
			sources = append(sources, s)
			continue
		}
		name := s.Path
		if old, moved := formerly[name]; moved {
			if name = old; slices.Equal(s.AppliesTo, []string{path.Dir(s.Path)}) {
				s.AppliesTo = []string{path.Dir(old)}
			}
		}
		tracked = append(tracked, s)
		fmt.Fprintf(&request, "%s:./%s\n", commit, name)
	}
	out, err := repository.Git(ctx, env, request.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	answers := bufio.NewReader(strings.NewReader(out))
	for _, s := range tracked {
		if text, found := readBlob(answers); found {
			s.Document, _ = document.Parse(text) // A file that could not be read then had no conflicts then.
			sources = append(sources, s)
		}
	}
	return sources, nil
}

// readBlob reads one answer of git cat-file.
func readBlob(answers *bufio.Reader) (text []byte, found bool) {
	header, _ := answers.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, "%d\n", &size); err != nil {
		return nil, false
	}
	text = make([]byte, size+1)
	_, err := io.ReadFull(answers, text)
	return text[:size], err == nil
}
