package page

import (
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

type agent struct {
	filetree.Total         // When it starts in the root.
	Title          string  `json:"title"`
	Guides         int     `json:"guides"` // How many of the project's it can load.
	Offers         []offer `json:"offers"`
	Chains         []chain `json:"chains"` // For the root, and then each folder that adds to it.
}

type offer struct {
	Path   string        `json:"path"`
	Kind   discover.Kind `json:"kind"`
	Tokens int           `json:"tokens"`
}

type chain struct {
	Dir    string    `json:"dir"`
	Tokens int       `json:"tokens"`
	Steps  []step    `json:"files"`
	Caps   []sizeCap `json:"caps"`
}

// A step is a file's place in a chain.
type step struct {
	Path      string `json:"path"`
	Link      string `json:"link,omitempty"` // The name by which the agent finds it, if that is another.
	Reason    string `json:"reason"`
	Tokens    int    `json:"tokens"`
	Lost      int    `json:"lost"` // The tokens past a cap.
	CutAtLine int    `json:"cut_at_line,omitempty"`
}

type sizeCap struct {
	Path  string `json:"path"` // The last file that counts towards it; empty for the project's budget.
	Limit string `json:"limit"`
	Unit  string `json:"unit"`
	Used  int64  `json:"used"`
	Most  int64  `json:"most"`
	// At is where a cap on the whole chain lies, in tokens from the chain's start. A cap on one file has none.
	At int `json:"at,omitempty"`
}

func (r *reading) agents() []agent {
	var agents []agent
	for _, start := range r.starts {
		start = r.shownPart(start)
		a := agent{Total: filetree.TotalOf(start), Title: discover.Title(start.Agent), Offers: []offer{}}
		for _, o := range start.Offered {
			a.Offers = append(a.Offers, offer{r.path(o.File.Name), o.File.Kind, o.Tokens})
		}
		for _, c := range r.guidance.Chains {
			if c.Agent == a.Agent {
				a.Chains = append(a.Chains, r.chain(r.shownPart(c)))
			}
		}
		for _, f := range r.guidance.Files {
			if r.shows(f) && loadsUnasked(f) && slices.Contains(f.Agents, a.Agent) {
				a.Guides++
			}
		}
		agents = append(agents, a)
	}
	return agents
}

// shownPart returns a chain without the files that the page may not mention.
func (r *reading) shownPart(c *discover.Chain) *discover.Chain {
	return &discover.Chain{
		Agent: c.Agent, Dir: c.Dir,
		Files:   keep(c.Files, func(e discover.Entry) bool { return r.shows(e.File) }),
		Cuts:    keep(c.Cuts, func(cut discover.Cut) bool { return r.shows(cut.File) }),
		Caps:    keep(c.Caps, func(limit discover.Cap) bool { return r.shows(limit.File) }),
		Offered: keep(c.Offered, func(o discover.Offer) bool { return r.shows(o.File) }),
	}
}

func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

func (r *reading) chain(c *discover.Chain) chain {
	shown := chain{Dir: r.path(c.Dir), Tokens: c.Tokens(), Steps: r.steps(c), Caps: []sizeCap{}}
	for _, limit := range c.Caps {
		s := sizeCap{r.path(limit.File.Name), limit.Limit, limit.Unit, limit.Used, limit.Most, 0}
		if isOnChain(limit) {
			s.At = discover.Tokens(max(0, bytesThrough(c, limit.File)-limit.Used) + limit.Most)
		}
		shown.Caps = append(shown.Caps, s)
	}
	if budget := r.ws.Settings.TokenBudget; budget > 0 {
		shown.Caps = append(shown.Caps, budgetCap(c, budget))
	}
	return shown
}

// budgetCap returns the token_budget of .lore.yaml as a cap, towards which the user's files do not count.
func budgetCap(c *discover.Chain, budget int) sizeCap {
	own := discover.Chain{Files: keep(c.Files, func(e discover.Entry) bool { return !e.IsUsers() })}
	return sizeCap{
		Limit: "the project's budget of " + term.Thousands(budget), Unit: "token",
		Used: int64(own.Tokens()), Most: int64(budget), At: budget + c.Tokens() - own.Tokens(),
	}
}

// steps lists a chain's files in order, and then those of which a cap leaves nothing.
func (r *reading) steps(c *discover.Chain) []step {
	steps := []step{}
	for _, entry := range c.Files {
		s := step{Path: r.path(entry.Name), Reason: r.phrase(entry.Reason), Tokens: discover.Tokens(entry.Sent)}
		if link := r.path(entry.Path); link != s.Path {
			s.Link = link
		}
		if cut := filetree.CutOf(c, entry.File); cut != nil {
			s.Lost, s.CutAtLine = max(1, discover.Tokens(entry.Bytes)-s.Tokens), cut.Line
		}
		steps = append(steps, s)
	}
	for _, cut := range whollyCut(c) {
		steps = append(steps, step{
			Path: r.path(cut.File.Name), Reason: "wholly past " + cut.Limit,
			Lost: discover.Tokens(cut.File.Bytes), CutAtLine: cut.Line,
		})
	}
	return steps
}

// whollyCut returns the cuts of files that a cap on the whole chain keeps out of it. A rule that waits for its glob may
// be cut too, but by a cap of its own, and it is no part of the chain.
func whollyCut(c *discover.Chain) []discover.Cut {
	return keep(c.Cuts, func(cut discover.Cut) bool {
		itsCap := func(limit discover.Cap) bool { return limit.Limit == cut.Limit && isOnChain(limit) }
		return !holds(c, cut.File) && slices.ContainsFunc(c.Caps, itsCap)
	})
}

func holds(c *discover.Chain, file *discover.File) bool {
	return slices.ContainsFunc(c.Files, func(e discover.Entry) bool { return e.File == file })
}

// isOnChain reports whether a cap is on a whole chain and not on one file. Only those are in bytes.
func isOnChain(limit discover.Cap) bool { return limit.Unit == "byte" }

// bytesThrough returns the uncut size of a chain up to the end of a file, which includes what no cap counts.
func bytesThrough(c *discover.Chain, last *discover.File) (through int64) {
	var total int64
	add := func(file *discover.File) {
		if total += file.Bytes; file == last {
			through = total
		}
	}
	for _, entry := range c.Files {
		add(entry.File)
	}
	for _, cut := range whollyCut(c) {
		add(cut.File)
	}
	return through
}
