package discover

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Dropped is a skill that an agent finds, and silently leaves out.
type Dropped struct {
	File   *File
	Agent  string
	Reason string // A clause: "Codex drops a skill that has no description".
}

// ScanAll is [Project.Scan] with the guidance that loads only on request: Files also holds skills, subagents and
// commands, and the docs that a guide or a skill points to. It reads those files, and so costs more.
func (p *Project) ScanAll(ctx context.Context) (*Guidance, error) {
	c, err := p.survey(ctx).catalog()
	if err != nil {
		return nil, err
	}
	c.addOffers()
	c.addDocs()
	return c.finish(), ctx.Err()
}

func (c *catalog) addOffers() {
	s := c.survey
	isAgentFolder := func(name string) bool { return guidanceGlob(name) != "" }
	folders := slices.DeleteFunc(s.guidanceFolders(),
		func(dir string) bool { return !slices.ContainsFunc(s.names[dir], isAgentFolder) })
	for _, a := range s.agents {
		w := s.newWalk(a, s.Root)
		offers := w.offersAtStart()
		// With those that a nearer one of the same name hides.
		for _, dir := range append([]string{s.Root}, folders...) {
			offers = append(offers, w.offers(dir, upToRoot, upToTop, startOnly)...)
		}
		for _, offer := range offers {
			c.add(offer.File)
		}
		for _, dropped := range w.dropped {
			dropped.File.Agents = []string{}
			if dropped.File = c.add(dropped.File); dropped.File != nil && !slices.Contains(c.Dropped, dropped) {
				c.Dropped = append(c.Dropped, dropped)
			}
		}
		c.take(w, 0)
	}
}

// add merges a file that loads on request, unless it is excluded or loads by itself anyway.
func (c *catalog) add(file *File) *File {
	known := c.byPath[file.Path]
	if c.survey.Excludes(file.Name) || file.sensitive() || known != nil && known.Kind == Guide {
		return nil
	}
	return c.merge(file)
}

// inSkill reports whether a file lies in the folder of a skill, below the project's root.
func (s *survey) inSkill(path string) bool {
	return host.Within(s.Root, path) &&
		slices.ContainsFunc(host.Upward(filepath.Dir(path), s.Root), func(dir string) bool {
			return dir != s.Root && slices.Contains(s.names[dir], skillFile)
		})
}

// isInNested reports whether a name lies in a project of its own, or among installed packages.
func (c *catalog) isInNested(name string) bool {
	return strings.Contains("/"+name, "/node_modules/") ||
		slices.ContainsFunc(c.Nested, func(folder string) bool { return strings.HasPrefix(name, folder+"/") })
}
