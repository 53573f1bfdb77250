package discover

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A catalog merges the chains of a scan into one list of files.
type catalog struct {
	*Guidance
	survey *survey
	byPath map[string]*File
	folded map[string]string // Lower-case path to path.
	missed map[string]string // Path to the reason that an agent gave.
	broken map[Broken]bool
	unseen map[string]bool // By path.
	taken  int             // How many entries of chains were merged.
}

func newCatalog(s *survey) *catalog {
	return &catalog{
		Guidance: &Guidance{}, survey: s, unseen: map[string]bool{},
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
	addsFile := slices.ContainsFunc(w.chain.Files, func(e Entry) bool { return slices.Equal(e.AppliesTo, own) })
	if addsFile || len(w.chain.Cuts) > 0 {
		c.Chains = append(c.Chains, w.chain)
	}
	c.take(w, 0)

	w = root.fork()
	w.touch(target{dir: dir})
	c.take(w, len(root.chain.Files))
}

// take merges a walk's files, from the given place in its chain on, and makes the chain point to the merged ones.
func (c *catalog) take(w *walk, from int) {
	for _, entries := range [][]Entry{w.chain.Files[from:], w.waiting} {
		c.taken += len(entries)
		for i, entry := range entries {
			excluded := c.survey.Excludes(entry.Name) || c.survey.Excludes(c.survey.name(entry.found))
			if !excluded && !entry.sensitive() {
				entries[i].File = c.merge(entry.File)
			}
		}
	}
	for i, cut := range w.chain.Cuts {
		w.chain.Cuts[i].File = cmp.Or(c.byPath[cut.File.Path], cut.File)
	}
	for i, limit := range w.chain.Caps {
		w.chain.Caps[i].File = cmp.Or(c.byPath[limit.File.Path], limit.File)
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
	// If the project holds the home directory, the user's global file is also found as a project file. It stays global.
	staysGlobal := known.Scope == Global && !known.Personal && host.Within(c.survey.Root, c.survey.realHome)
	if rank(file) < rank(known) && !staysGlobal {
		known.Scope, known.Personal, known.Governs, known.Reason = file.Scope, file.Personal, file.Governs, file.Reason
	}
	activations := []string{Always, ByGlob, ByModel, Manual}
	if slices.Index(activations, file.Activation) < slices.Index(activations, known.Activation) {
		known.Activation = file.Activation
	}
	known.AppliesTo = append(known.AppliesTo, file.AppliesTo...)
	for _, agent := range file.Agents {
		if !slices.Contains(known.Agents, agent) {
			known.Agents = append(known.Agents, agent)
		}
	}
	return known
}

// rank orders scopes, both for listing and to choose for a file that is found in two.
func rank(f *File) int { return slices.Index([]Scope{InProject, Global, Parent, External}, f.Scope) }

// listUnseen adds the files of a folder that look like guidance and that no chosen agent loads.
func (c *catalog) listUnseen(dir string) {
	s := c.survey
	for _, path := range s.lookalikes(dir, s.names[dir]) {
		n := s.look(path)
		if !n.isFile() || s.Excludes(s.name(path)) || s.Excludes(s.name(n.path)) {
			continue
		}
		// On some file systems, agents.md loads as AGENTS.md.
		folded := strings.ToLower(n.path)
		if c.byPath[n.path] != nil || c.unseen[n.path] || c.folded[folded] != "" && n.isSame(s.look(c.folded[folded])) {
			continue
		}
		file := &File{
			Path: n.path, Name: s.name(n.path), Kind: Guide, Scope: InProject, Bytes: n.info.Size(), project: s.Project,
			Reason: cmp.Or(c.missed[path], whyUnread(s.agents, dir, path)), AppliesTo: []string{}, Agents: []string{},
		}
		if !host.Within(s.Root, n.path) {
			file.Scope = External
		}
		c.unseen[n.path] = true
		if !file.sensitive() {
			c.Unseen = append(c.Unseen, file)
		}
	}
}

func (c *catalog) finish() *Guidance {
	slices.SortStableFunc(c.Files, func(a, b *File) int { return rank(a) - rank(b) })
	order := Agents()
	for _, file := range c.Files {
		slices.Sort(file.AppliesTo)
		file.AppliesTo = slices.Clone(slices.Compact(file.AppliesTo))
		if slices.Contains(file.AppliesTo, ".") {
			file.AppliesTo = []string{"."}
		}
		slices.SortFunc(file.Agents, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	}
	c.Warnings, c.NotCheckedOut = c.survey.warnings, c.survey.notCheckedOut()
	return c.Guidance
}
