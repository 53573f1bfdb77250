package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A walk builds the chain of one agent in one directory. An agent's description says where to look, in which order;
// the walk does the rest: links, scopes, repeats, includes and the record of what did not load.
type walk struct {
	*survey
	agent   *agent
	dir     string
	chain   *Chain
	target  *target         // Nil at the start.
	seen    map[string]bool // The keys of the files that have loaded.
	waiting []Entry         // Files that the agent knows of and has not loaded yet.
	broken  []Broken
	dropped []Dropped
}

// A target is what the agent reads.
type target struct {
	path string // Empty stands for any file in dir.
	dir  string // The folder that holds path, or path itself if it is a folder.
}

// origin says who points the agent to a file.
type origin int

const (
	byPlace   origin = iota // It lies where the agent looks.
	byUser                  // The user's own folder, config or file.
	byProject               // The project's config or file.
)

// A candidate is a path that an agent tries to load.
type candidate struct {
	path     string
	reason   string
	kind     Kind   // Empty for a guide.
	dir      string // The folder that it governs; empty for everywhere.
	origin   origin
	personal bool
	repeat   bool // It loads even if it has loaded already.
	rule     rule
	limit    *limit

	hops     int             // How many includes led here.
	included map[string]bool // The first file of those includes, and all that it has included so far.
	boundary string          // The repository that holds that file, or else its folder.
}

func (s *survey) newWalk(a *agent, dir string) *walk {
	return &walk{survey: s, agent: a, dir: dir, chain: &Chain{Agent: a.name, Dir: dir}, seen: map[string]bool{}}
}

func (s *survey) start(a *agent, dir string) *walk {
	w := s.newWalk(a, dir)
	a.start(w)
	return w
}

// fork returns a walk that goes on from w and leaves it as it is.
func (w *walk) fork() *walk {
	chain := &Chain{Agent: w.agent.name, Dir: w.dir, Files: slices.Clip(w.chain.Files)}
	return &walk{survey: w.survey, agent: w.agent, dir: w.dir, chain: chain, seen: maps.Clone(w.seen)}
}

// touch adds what loads when the agent reads a target.
func (w *walk) touch(t target) {
	w.target = &t
	if w.agent.touch != nil {
		w.agent.touch(w, t)
	}
	w.loadMatchingRules()
}

// userFile returns the candidate for one of the user's own files.
func userFile(path string) candidate {
	return candidate{path: path, reason: "the user's global file", origin: byUser}
}

// fileIn returns the candidate for a name in a folder that the agent passes.
func (w *walk) fileIn(dir, name string) candidate {
	c := candidate{path: filepath.Join(dir, name), dir: dir}
	switch {
	case w.target != nil:
		c.reason = "on the way to the target"
	case dir == w.Root:
		c.reason = "in the project root"
	case dir == w.dir:
		c.reason = "in the working directory"
	case host.Within(w.Root, dir):
		c.reason = "above the working directory"
	default:
		c.reason = "above the project"
	}
	return c
}

// addFirst adds the first candidate that is a file, and notes that it hides the others.
func (w *walk) addFirst(candidates ...candidate) {
	for i, c := range candidates {
		if w.usable(c.path) {
			w.add(c)
			w.hide(c.path, candidates[i+1:])
			return
		}
	}
}

// hide notes that the losers do not load because the winner does.
func (w *walk) hide(winner string, losers []candidate) {
	for _, c := range losers {
		if w.look(c.path).isFile() {
			w.miss(c.path, "hidden by "+w.show(winner))
		}
	}
}

// add loads a candidate, with what it includes, if it is a file. A rule with a condition goes to the waiting list.
func (w *walk) add(c candidate) {
	if !w.usable(c.path) || w.ctx.Err() != nil {
		return
	}
	entry := w.entry(c)
	w.applyRule(&entry, c)
	key := w.key(entry)
	if c.rule.waits() {
		key += "\x00" + strings.Join(entry.AppliesTo, "\x00")
	}
	if w.seen[key] && !c.repeat {
		return
	}
	if w.agent.refuses != nil {
		if reason := w.agent.refuses(w, entry); reason != "" {
			w.miss(c.path, reason)
			return
		}
	}
	if !c.repeat {
		w.seen[key] = true
	}
	if entry.sensitive() {
		w.warn(fmt.Sprintf("%s loads %s, which %v", w.agent.title, w.show(entry.File.Path), errSensitive))
	}
	w.applyLimit(&entry, c.limit)
	if c.rule.waits() || entry.Loaded == Never {
		w.waiting = append(w.waiting, entry)
	} else {
		w.chain.Files = append(w.chain.Files, entry)
	}
	w.addIncludes(entry, c)
}

// key is equal for two entries that the agent takes for the same file.
func (w *walk) key(e Entry) string {
	if w.agent.repeatsLinks {
		return e.Path
	}
	return e.File.Path
}

// usable reports whether path is a regular file, and records what is wrong with anything else of that name.
func (w *walk) usable(path string) bool {
	var problem string
	switch n := w.look(path); {
	case n.isFile():
		return true
	case n.isDir():
		w.miss(path, "a folder, not a file")
		return false
	case n.exists():
		problem = "a pipe, socket or device, not a file"
	case n.linkErr == nil:
		return false
	case errors.Is(n.linkErr, fs.ErrNotExist):
		problem = "a link to a file that does not exist"
	default:
		problem = "a link that cannot be followed: " + errors.Unwrap(n.linkErr).Error()
	}
	w.miss(path, problem)
	w.broken = append(w.broken, Broken{Name: w.name(path), Message: problem})
	return false
}

// miss notes that a path does not load, and why.
func (w *walk) miss(path, reason string) {
	w.chain.NotLoaded = append(w.chain.NotLoaded, Miss{Path: path, Reason: reason})
}

func (w *walk) entry(c candidate) Entry {
	n := w.look(c.path)
	file := &File{
		Path: n.path, Name: w.name(n.path), Scope: w.scope(c, n.path), Reason: c.reason, Bytes: n.info.Size(),
		AppliesTo: []string{"."}, Activation: Always, Order: len(w.chain.Files) + 1, Agents: []string{w.agent.name},
		Kind: cmp.Or(c.kind, Guide), project: w.Project,
	}
	file.Personal = c.personal && file.Scope == Global
	if file.Scope == Parent {
		file.Governs = c.dir
	}
	if host.Within(w.Root, c.dir) {
		file.AppliesTo[0] = w.name(c.dir)
	}
	entry := Entry{File: file, Path: c.path, Loaded: AtStart, Reason: c.reason, Sent: file.Bytes, found: c.path}
	if w.target != nil {
		entry.Loaded = ForTarget
	}
	if n.link {
		file.Reason += ", through the link " + w.show(c.path)
		entry.Reason += ", a link to " + w.show(n.path)
	}
	if w.agent.resolvesLinks {
		entry.Path, entry.Reason = file.Path, file.Reason
	}
	return entry
}

// scope decides whose a file is. Nothing that the project controls can make a file outside it the user's.
func (w *walk) scope(c candidate, resolved string) Scope {
	inside := host.Within(w.Root, resolved)
	switch {
	case c.origin == byUser && c.dir == "":
		return Global
	case !inside && (c.origin == byProject || host.Within(w.Root, c.path) || host.Within(w.Root, c.dir)):
		return External
	case inside && c.personal:
		return Global
	case inside:
		return InProject
	case host.Within(c.dir, w.Root):
		return Parent
	}
	return External
}
