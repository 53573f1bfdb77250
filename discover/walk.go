package discover

import (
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
	standby []Entry         // Files that the agent knows of and has not loaded.
	broken  []Broken
}

// A target is what the agent reads.
type target struct {
	path string // Empty stands for any file in dir.
	dir  string // The folder that holds path, or path itself if it is a folder.
}

// origin says who leads the agent to a file.
type origin int

const (
	byPlace   origin = iota // It lies where the agent looks.
	byUser                  // The user's own folder, config or file.
	byProject               // The project's config or file.
)

// A lead is a path that an agent tries.
type lead struct {
	path     string
	reason   string
	dir      string // The folder that it governs; empty for everywhere.
	origin   origin
	personal bool
	repeat   bool // It loads even if it has loaded already.
	rule     rule
	limit    *limit

	hops     int             // How many includes led here.
	included map[string]bool // What the file at the head of those includes has brought in so far.
	fence    string          // The repository that holds that file, or else its folder.
}

func (s *survey) start(a *agent, dir string) *walk {
	w := &walk{survey: s, agent: a, dir: dir, chain: &Chain{Agent: a.name, Dir: dir}, seen: map[string]bool{}}
	a.start(w)
	return w
}

// fork returns a walk that goes on from w and leaves it as it is.
func (w *walk) fork() *walk {
	chain := &Chain{Agent: w.agent.name, Dir: w.dir, Files: slices.Clip(w.chain.Files)}
	return &walk{survey: w.survey, agent: w.agent, dir: w.dir, chain: chain, seen: maps.Clone(w.seen)}
}

func (w *walk) touch(t target) {
	w.target = &t
	if w.agent.touch != nil {
		w.agent.touch(w, t)
	}
	w.wakeRules()
}

// user is the lead to one of the user's own files.
func user(path string) lead {
	return lead{path: path, reason: "the user's global file", origin: byUser}
}

// in is the lead to a name in a folder that the agent passes.
func (w *walk) in(dir, name string) lead {
	l := lead{path: filepath.Join(dir, name), dir: dir}
	switch {
	case w.target != nil:
		l.reason = "on the way to the target"
	case dir == w.Root:
		l.reason = "in the project root"
	case dir == w.dir:
		l.reason = "in the working directory"
	case host.Within(w.Root, dir):
		l.reason = "above the working directory"
	default:
		l.reason = "above the project"
	}
	return l
}

// addFirst adds the first lead that is a file, and notes that it hides the others.
func (w *walk) addFirst(leads ...lead) {
	for i, l := range leads {
		if w.usable(l.path) {
			w.add(l)
			w.hide(l.path, leads[i+1:])
			return
		}
	}
}

func (w *walk) hide(winner string, losers []lead) {
	for _, l := range losers {
		if w.look(l.path).isFile() {
			w.miss(l.path, "hidden by "+w.show(winner))
		}
	}
}

// add loads a lead, with what it includes, if it is a file. A rule that waits for its condition goes on standby.
func (w *walk) add(l lead) {
	if !w.usable(l.path) || w.ctx.Err() != nil {
		return
	}
	entry := w.entry(l)
	w.applyRule(&entry, l)
	key := w.key(entry)
	if l.rule.waits() {
		key += "\x00" + strings.Join(entry.AppliesTo, "\x00")
	}
	if w.seen[key] && !l.repeat {
		return
	}
	if w.agent.refuses != nil {
		if reason := w.agent.refuses(w, entry); reason != "" {
			w.miss(l.path, reason)
			return
		}
	}
	if !l.repeat {
		w.seen[key] = true
	}
	if entry.sensitive() {
		w.warn(fmt.Sprintf("%s loads %s, which %v", w.agent.title, w.show(entry.File.Path), errSensitive))
	}
	w.applyLimit(&entry, l.limit)
	if l.rule.waits() || entry.Loaded == Never {
		w.standby = append(w.standby, entry)
	} else {
		w.chain.Files = append(w.chain.Files, entry)
	}
	w.addIncludes(entry, l)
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
	case n.dead == nil:
		return false
	case errors.Is(n.dead, fs.ErrNotExist):
		problem = "a link to a file that does not exist"
	default:
		problem = "a link that cannot be followed: " + errors.Unwrap(n.dead).Error()
	}
	w.miss(path, problem)
	w.broken = append(w.broken, Broken{Name: w.name(path), Message: problem})
	return false
}

func (w *walk) miss(path, reason string) {
	w.chain.NotLoaded = append(w.chain.NotLoaded, Miss{Path: path, Reason: reason})
}

func (w *walk) entry(l lead) Entry {
	n := w.look(l.path)
	file := &File{
		Path: n.path, Name: w.name(n.path), Scope: w.scope(l, n.path), Reason: l.reason, Bytes: n.info.Size(),
		AppliesTo: []string{"."}, Activation: Always, Order: len(w.chain.Files) + 1, Agents: []string{w.agent.name},
		project: w.Project,
	}
	file.Personal = l.personal && file.Scope == Global
	if file.Scope == Parent {
		file.Governs = l.dir
	}
	if host.Within(w.Root, l.dir) {
		file.AppliesTo[0] = w.name(l.dir)
	}
	entry := Entry{File: file, Path: l.path, Loaded: AtStart, Reason: l.reason, Sent: file.Bytes, found: l.path}
	if w.target != nil {
		entry.Loaded = ForTarget
	}
	if n.link {
		file.Reason += ", through the link " + w.show(l.path)
		entry.Reason += ", a link to " + w.show(n.path)
	}
	if w.agent.resolvesLinks {
		entry.Path, entry.Reason = file.Path, file.Reason
	}
	return entry
}

// scope decides whose a file is. Nothing that the project controls can make a file outside it the user's.
func (w *walk) scope(l lead, resolved string) Scope {
	inside := host.Within(w.Root, resolved)
	switch {
	case l.origin == byUser && l.dir == "":
		return Global
	case !inside && (l.origin == byProject || host.Within(w.Root, l.path) || host.Within(w.Root, l.dir)):
		return External
	case inside && l.personal:
		return Global
	case inside:
		return InProject
	case host.Within(l.dir, w.Root):
		return Parent
	}
	return External
}
