package discover

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/tree"
	"github.com/lore/lore/internal/guidance/settings"
)

// Guidance is all the guidance of a project, for the chosen agents. It does not depend on [Project.Dir]. What
// .lore.yaml excludes is left out of every list, but it keeps its place in a chain, since the agent loads it.
type Guidance struct {
	// Files holds each file once that an agent can load anywhere in the project: the project's, then the user's, then
	// external ones.
	Files []*File
	// Chains holds each agent's chain for the root and for every folder that adds to it, parents first. Their entries
	// point into Files. They list no near misses or warnings.
	Chains []*Chain
	// Unseen holds the project's files that look like guidance and that no chosen agent loads. Reason says why not.
	Unseen     []*File
	Broken     []Broken
	Dropped    []Dropped // Only [Project.ScanAll] fills it.
	Nested     []string  // The projects inside this one, which were passed over; relative, with slashes.
	Unreadable []string  // The folders that could not be listed, so that their files are unknown; likewise.
	Warnings   []string
	// NotCheckedOut holds the tracked files, guidance or not, that a sparse checkout leaves off the disk. They have not
	// been deleted. The names are relative, with slashes, and sorted.
	NotCheckedOut []string
}

// Broken is a link, include or config entry that leads to no file, or a pipe or device in a guidance file's place.
type Broken struct {
	Name    string // As [File.Name], of the link or of the file that holds the line.
	Line    int    // 0 for the file as a whole.
	Message string
	Target  string // For an include or an entry that names a file that does not exist, that file, as [File.Name].
}

// Scan finds the guidance of the whole project. It does not enter a folder that git ignores, node_modules, vendor or
// a nested project. An ignored file counts, since agents load it all the same.
func (p *Project) Scan(ctx context.Context) (*Guidance, error) {
	return p.survey(ctx).scan()
}

func (s *survey) scan() (*Guidance, error) {
	c, err := s.catalog()
	if err != nil {
		return nil, err
	}
	return c.finish(), s.ctx.Err()
}

// maxTaken bounds the files of all chains together. Each folder's chain repeats the files above it, so many rules at
// the root with many guides below cost their product.
const maxTaken = 1_000_000

var errTooManyChains = errors.New("the chains of the project's folders hold more than a million files in all; " +
	"choose one --agent, or exclude some folders in .lore.yaml")

// catalog walks the project, and merges each agent's chain for each folder.
func (s *survey) catalog() (*catalog, error) {
	found, err := s.search().Run(s.ctx)
	if err != nil {
		return nil, err
	}
	s.names = found.Names
	c := newCatalog(s)
	for _, dir := range found.Nested {
		c.Nested = append(c.Nested, s.name(dir))
	}
	for _, dir := range found.Unreadable {
		c.Unreadable = append(c.Unreadable, s.name(dir))
	}

	var atRoot []*walk
	for _, a := range s.agents {
		w := s.start(a, s.Root)
		atRoot = append(atRoot, w)
		c.take(w, 0)
		c.Chains = append(c.Chains, w.chain)
	}
	folders := s.guidanceFolders()
	for _, dir := range folders {
		for _, root := range atRoot {
			c.visit(root, dir)
		}
		if c.taken > maxTaken {
			return nil, errTooManyChains
		}
	}
	for _, dir := range append([]string{s.Root}, folders...) {
		c.listUnseen(dir)
	}
	for _, file := range c.Files {
		if file.Kind == Guide && s.inSkill(file.Path) {
			file.Kind = Skill
		}
	}
	return c, nil
}

func (s *survey) search() tree.Search {
	var configured []string
	for _, a := range s.agents {
		if a.alsoReads != nil {
			for _, name := range a.alsoReads(s) {
				first, _, _ := strings.Cut(filepath.ToSlash(name), "/")
				configured = append(configured, first)
			}
		}
	}
	search := tree.Search{
		Files: s.env.Files, Root: s.Root, Top: s.Root, MarksProject: s.marksProject,
		Want: func(name string, _ bool) bool {
			return isLookalike(name) || guidanceGlob(name) != "" || isOpenCodeConfig(name) || name == skillFile ||
				slices.Contains(configured, name)
		},
		Skip: func(dir string) bool {
			name := filepath.Base(dir)
			return name == "node_modules" || name == "vendor" || s.Excludes(s.name(dir))
		},
	}
	// A repository in the home directory often ignores everything, so its ignore files do not count for projects below.
	checkout := s.checkout(s.Root)
	if checkout.Top == s.Root || checkout.Top != "" && checkout.Top != s.realHome {
		search.Top = checkout.Top
		search.Ignores, search.AnyCase = checkout.Excludes(s.ctx, s.env)
	}
	return search
}

// marksProject reports whether an entry makes its folder the root of a project.
func (s *survey) marksProject(dir, name string) bool {
	if name != settings.Name {
		return name == ".git" || name == ".hg"
	}
	nested, err := settings.LoadFrom(s.env.Files, dir)
	return err == nil && nested.Root
}

// guidanceFolders returns the folders below the root in which an agent may find something new, parents first.
func (s *survey) guidanceFolders() []string {
	dirs := slices.DeleteFunc(slices.Collect(maps.Keys(s.names)), func(dir string) bool {
		// The CLAUDE.md in .claude is for the folder above.
		return dir == s.Root || filepath.Base(dir) == ".claude" || slices.Equal(s.names[dir], []string{skillFile})
	})
	slices.SortFunc(dirs, comparePaths)
	return dirs
}
