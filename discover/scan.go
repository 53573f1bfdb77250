package discover

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover/internal/tree"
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
	Nested     []string // The projects inside this one, which were passed over; relative, with slashes.
	Unreadable []string // The folders that could not be listed, so that their files are unknown; likewise.
	Warnings   []string
}

// Broken is a link, include or config entry that leads to no file, or a pipe or device in a guidance file's place.
type Broken struct {
	Name    string // As [File.Name], of the link or of the file that holds the line.
	Line    int    // 0 for the file as a whole.
	Message string
}

// Scan finds the guidance of the whole project. It does not enter a folder that git ignores, node_modules, vendor or
// a nested project. An ignored file counts, since agents load it all the same.
func (p *Project) Scan(ctx context.Context) (*Guidance, error) {
	return p.survey(ctx).scan()
}

func (s *survey) scan() (*Guidance, error) {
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
	sites := s.sites()
	for _, dir := range sites {
		for _, root := range atRoot {
			c.visit(root, dir)
		}
	}
	for _, dir := range append([]string{s.Root}, sites...) {
		c.listUnseen(dir)
	}
	return c.finish(), s.ctx.Err()
}

func (s *survey) search() tree.Search {
	configured := []string{".pi"}
	for _, a := range s.agents {
		if a.alsoReads != nil {
			for _, name := range a.alsoReads(s) {
				first, _, _ := strings.Cut(filepath.ToSlash(name), "/")
				configured = append(configured, first)
			}
		}
	}
	search := tree.Search{
		Root: s.Root, Top: s.Root,
		Want: func(name string) bool {
			return isLookalike(name) || tuckedAway(name) != "" || isOpenCodeConfig(name) || slices.Contains(configured, name)
		},
		Skip: func(dir string) bool { return len(s.settings.Exclude) > 0 && s.Excludes(s.name(dir)) },
	}
	// A repository of dotfiles often ignores everything, and does not speak for the projects in that home.
	if checkout := s.checkout(s.Root); checkout.Top == s.Root || checkout.Top != "" && checkout.Top != s.realHome {
		search.Top = checkout.Top
		search.Ignores, search.AnyCase = checkout.Excludes(s.ctx, s.env)
	}
	return search
}

// sites returns the folders below the root in which an agent may find something new, parents first.
func (s *survey) sites() []string {
	dirs := slices.DeleteFunc(slices.Collect(maps.Keys(s.names)), func(dir string) bool {
		return dir == s.Root || filepath.Base(dir) == ".claude" // Its CLAUDE.md is for the folder above.
	})
	slices.SortFunc(dirs, comparePaths)
	return dirs
}

// A catalog merges the chains of a scan into one list of files.
type catalog struct {
	*Guidance
	survey *survey
	byPath map[string]*File
	folded map[string]string // Lower-case path to path.
	missed map[string]string // Path to the reason that an agent gave.
	broken map[Broken]bool
}

func newCatalog(s *survey) *catalog {
	return &catalog{
		Guidance: &Guidance{}, survey: s,
		byPath: map[string]*File{}, folded: map[string]string{}, missed: map[string]string{}, broken: map[Broken]bool{},
	}
}

// visit takes what an agent loads when it starts in dir, and when it gets there from the root.
func (c *catalog) visit(root *walk, dir string) {
	if c.survey.ctx.Err() != nil {
		return
	}
	w := c.survey.start(root.agent, dir)
	own := []string{c.survey.name(dir)}
	if slices.ContainsFunc(w.chain.Files, func(e Entry) bool { return slices.Equal(e.AppliesTo, own) }) || len(w.chain.Cuts) > 0 {
		c.Chains = append(c.Chains, w.chain)
	}
	c.take(w, 0)

	w = root.fork()
	w.touch(target{dir: dir})
	c.take(w, len(root.chain.Files))
}

// take merges a walk's files, from the given place in its chain on, and makes the chain point to the merged ones.
func (c *catalog) take(w *walk, from int) {
	for _, entries := range [][]Entry{w.chain.Files[from:], w.standby} {
		for i, entry := range entries {
			if !c.survey.Excludes(entry.Name) && !c.survey.Excludes(c.survey.name(entry.found)) && !entry.sensitive() {
				entries[i].File = c.merge(entry.File)
			}
		}
	}
	for i, cut := range w.chain.Cuts {
		w.chain.Cuts[i].File = cmp.Or(c.byPath[cut.File.Path], cut.File)
	}
	for _, miss := range w.chain.NotLoaded {
		c.missed[miss.Path] = cmp.Or(c.missed[miss.Path], miss.Reason)
	}
	w.chain.NotLoaded = nil
	for _, broken := range w.broken {
		if !c.broken[broken] && !c.survey.Excludes(broken.Name) {
			c.broken[broken] = true
			c.Broken = append(c.Broken, broken)
		}
	}
}

func (c *catalog) merge(file *File) *File {
	known := c.byPath[file.Path]
	if known == nil {
		c.byPath[file.Path], c.folded[strings.ToLower(file.Path)] = file, file.Path
		c.Files = append(c.Files, file)
		return file
	}
	// Where the project is the home directory, the global file is also found by place, and stays the user's.
	if rank(file) < rank(known) && (known.Personal || known.Scope != Global || !within(c.survey.Root, c.survey.realHome)) {
		known.Scope, known.Personal, known.Governs, known.Reason = file.Scope, file.Personal, file.Governs, file.Reason
	}
	activations := []string{Always, ByGlob, ByModel, Manual}
	if slices.Index(activations, file.Activation) < slices.Index(activations, known.Activation) {
		known.Activation = file.Activation
	}
	known.AppliesTo = append(known.AppliesTo, file.AppliesTo...)
	if agent := file.Agents[0]; !slices.Contains(known.Agents, agent) {
		known.Agents = append(known.Agents, agent)
	}
	return known
}

// rank orders scopes, both for listing and for a file that has a claim to two.
func rank(f *File) int { return slices.Index([]Scope{InProject, Global, Parent, External}, f.Scope) }

func (c *catalog) listUnseen(dir string) {
	s := c.survey
	for _, path := range s.lookalikes(dir, s.names[dir]) {
		n := s.look(path)
		if !n.isFile() || s.Excludes(s.name(path)) || s.Excludes(s.name(n.path)) {
			continue
		}
		// On some file systems, agents.md loads as AGENTS.md.
		folded := strings.ToLower(n.path)
		if c.byPath[n.path] != nil || c.folded[folded] != "" && os.SameFile(n.info, s.look(c.folded[folded]).info) {
			continue
		}
		file := &File{
			Path: n.path, Name: s.name(n.path), Scope: InProject, Bytes: n.info.Size(), project: s.Project,
			Reason: cmp.Or(c.missed[path], whyUnread(s.agents, dir, path)), AppliesTo: []string{}, Agents: []string{},
		}
		if !within(s.Root, n.path) {
			file.Scope = External
		}
		if c.byPath[n.path] = file; !file.sensitive() {
			c.Unseen = append(c.Unseen, file)
		}
	}
}

func (c *catalog) finish() *Guidance {
	slices.SortStableFunc(c.Files, func(a, b *File) int { return rank(a) - rank(b) })
	order := Agents()
	for _, file := range c.Files {
		slices.Sort(file.AppliesTo)
		if file.AppliesTo = slices.Clone(slices.Compact(file.AppliesTo)); slices.Contains(file.AppliesTo, ".") {
			file.AppliesTo = []string{"."}
		}
		slices.SortFunc(file.Agents, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	}
	c.Warnings = c.survey.warnings
	return c.Guidance
}
