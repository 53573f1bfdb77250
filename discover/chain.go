package discover

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
)

// When says at what point an agent loads a file.
type When string

// The points. The files of a chain load AtStart or ForTarget.
const (
	AtStart   When = "start"
	ForTarget When = "target"  // Once the agent reads a file that it concerns.
	OnRequest When = "request" // When the model or the user asks for it.
	Never     When = "never"
)

// A Chain is what one agent loads when it starts in one directory.
type Chain struct {
	Agent     string
	Dir       string  // Absolute.
	Files     []Entry // In the agent's order, with the agent's own repeats.
	Cuts      []Cut
	Caps      []Cap   // Each size cap that holds for a file of the chain.
	Offered   []Offer // Only [Project.Chain] fills it.
	NotLoaded []Miss
	Warnings  []string
}

// An Entry is one place in a chain.
type Entry struct {
	*File
	Path   string // Absolute, as the agent names it. Not every agent resolves links.
	Loaded When
	Reason string // Why it loads here.
	Sent   int64  // How many of its bytes reach the model.

	found string // The path before any link is resolved.
}

// A Cut is where an agent's size cap ends a file. A file of which nothing is left is not among the chain's Files.
type Cut struct {
	File  *File
	Line  int    // The first line that does not load whole; 0 if lore may not read the file.
	Limit string // The cap, as a phrase: "Codex's cap of 32 KiB for a chain".
}

// A Cap is an agent's limit on the size of a file, or of a whole chain, and how much of it is taken.
type Cap struct {
	File       *File  // The last file that counts towards it.
	Limit      string // As in [Cut].
	Used, Most int64  // Used may be the greater.
	Unit       string // "byte", "character" or "line".
}

// A Miss is something that looks like guidance and does not load from the disk.
type Miss struct {
	Path   string // Absolute, or a URL or pattern as its config spells it.
	Reason string
}

// Tokens estimates the size of all that the chain sends to the model.
func (c *Chain) Tokens() (total int) {
	for _, entry := range c.Files {
		total += Tokens(entry.Sent)
	}
	return total
}

// Chain returns what the agent loads when it starts in p.Dir and, unless target is empty, then reads that path. A
// relative target starts at p.Dir. It follows the agent's own rules, whatever lore takes for the project.
func (p *Project) Chain(ctx context.Context, target string) (*Chain, error) {
	if len(p.agents) > 1 {
		return nil, errors.New("each agent has a chain of its own; choose one agent")
	}
	chains, err := p.Chains(ctx, target)
	return chains[0], err
}

// Chains returns the [Project.Chain] of each chosen agent.
func (p *Project) Chains(ctx context.Context, target string) (chains []*Chain, err error) {
	s := p.survey(ctx)
	for _, a := range p.agents {
		w := s.start(a, p.Dir)
		w.read(target)
		w.chain.Offered = w.offersAtStart()
		w.listNearMisses()
		w.chain.Warnings, chains = s.warnings, append(chains, w.chain)
	}
	return chains, ctx.Err()
}

// read adds what loads when the agent reads a path that the user named.
func (w *walk) read(path string) {
	if path == "" {
		return
	}
	path = w.env.Abs(path)
	switch n := w.look(path); {
	case !n.exists():
		w.warn(fmt.Sprintf("the target %s does not exist, so nothing loads for it", w.show(path)))
	case n.isDir():
		w.touch(target{path: path, dir: path})
	default:
		w.touch(target{path: path, dir: filepath.Dir(path)})
	}
}
