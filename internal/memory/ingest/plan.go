package ingest

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/applies"
)

// An Action is what an import does with one memory.
type Action string

// The actions. A memory whose lines, load order or agents alone differ is Unchanged, though the store follows.
const (
	Add       Action = "add"
	Update    Action = "update"
	Unchanged Action = "unchanged"
	Remove    Action = "remove"
)

// An Entry is one line of a plan.
type Entry struct {
	*index.Memory
	Action Action `json:"action"`
}

// A Sync is the plan for one stored project.
type Sync struct {
	Entries []Entry
	Result  index.Project // What to store.
	Unread  []string      // Files that still exist but were not read, and so keep their memories.
}

// Sync plans how a stored project becomes what was read: the repository's own, or with the root "" the user's.
// It is independent of where the memories are kept.
func (r *Reading) Sync(stored index.Project) Sync {
	s := &syncer{
		Reading: r, before: map[string][]index.Memory{}, records: map[string]index.File{}, taken: map[string]bool{},
		synced: map[string]bool{},
	}
	s.plan.Result = index.Project{Root: stored.Root, Origin: stored.Origin, RootCommit: stored.RootCommit}
	for rest := stored.Memories; len(rest) > 0; {
		path, n := rest[0].Path, 0
		for ; n < len(rest) && rest[n].Path == path; n++ {
			s.taken[rest[n].ID] = true
		}
		if s.before[path] == nil {
			s.before[path] = rest[:n:n] // A store lists a file's memories together, so this rarely copies.
		} else {
			s.before[path] = append(s.before[path], rest[:n]...)
		}
		rest = rest[n:]
	}
	for _, f := range stored.Files {
		s.records[f.Path] = f
	}
	size := 0
	for _, source := range r.Sources {
		size += len(source.Memories)
	}
	s.plan.Result.Memories = make([]index.Memory, 0, size)
	for _, source := range r.Sources {
		if source.Read && source.forAllProjects() == (stored.Root == "") {
			s.syncFile(source)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.before)) {
		s.syncUnread(path)
	}
	return s.plan
}

type syncer struct {
	*Reading
	plan    Sync
	before  map[string][]index.Memory // By path, for the files that are still to do.
	records map[string]index.File
	taken   map[string]bool
	synced  map[string]bool // By real path.
}

func (s *syncer) syncFile(source *Source) {
	stored, fresh := s.before[source.Name], slices.Clone(source.Memories)
	delete(s.before, source.Name)
	s.synced[source.Path] = true
	identify(fresh, stored, s.taken)

	left := make(map[string]*index.Memory, len(stored))
	for i := range stored {
		left[stored[i].ID] = &stored[i]
	}
	agents := mergeAgents(source.Agents, stored)
	complete := true // The store will hold the file as it is now.
	for _, m := range fresh {
		old, known := left[m.ID]
		delete(left, m.ID)
		m.Agents = agents
		switch {
		case s.Options.wants(m) && !known:
			s.keep(m, Add)
		case s.Options.wants(m) && !sameMeaning(m, *old):
			s.keep(m, Update)
		case s.Options.wants(m):
			s.keep(m, Unchanged)
		case known && sameMeaning(m, *old):
			s.plan.Result.Memories = append(s.plan.Result.Memories, m)
		case known:
			s.plan.Result.Memories, complete = append(s.plan.Result.Memories, *old), false
		}
	}
	for _, old := range stored {
		if _, gone := left[old.ID]; gone && !s.remove(old) {
			complete = false
		}
	}
	if complete {
		s.records[source.Name] = source.Record
	}
	s.keepRecord(source.Name)
}

// syncUnread handles a stored file that this run did not read.
func (s *syncer) syncUnread(path string) {
	memories, root := s.before[path], s.plan.Result.Root
	_, notCheckedOut := slices.BinarySearch(s.Guidance.NotCheckedOut, path)
	gone := !notCheckedOut && s.gone(Locate(root, path)) || root != "" && s.Project.Excludes(path)
	inPlan := s.Options.covers(memories[0].AppliesTo) && (s.Options.Global || !IsUsers(memories[0].Scope)) || root == ""
	inPlan = inPlan && s.Options.takes(memories[0].Kind)
	kept := 0
	for _, m := range memories {
		if !gone || !inPlan {
			s.plan.Result.Memories = append(s.plan.Result.Memories, m)
			kept++
		} else if !s.remove(m) {
			kept++
		}
	}
	if kept > 0 {
		s.keepRecord(path)
	}
	if !gone && inPlan && root != "" {
		s.plan.Unread = append(s.plan.Unread, path)
	}
}

// gone also holds for a file that has become a folder, or a link to a file whose memories now stand for it.
func (s *syncer) gone(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	}
	target, _ := filepath.EvalSymlinks(path) // It exists.
	return info.IsDir() || s.synced[target]
}

func (s *syncer) keep(m index.Memory, action Action) {
	result := &s.plan.Result
	result.Memories = append(result.Memories, m)
	s.plan.Entries = append(s.plan.Entries, Entry{&result.Memories[len(result.Memories)-1], action})
}

// remove plans a removal, unless the options leave the memory out of the plan.
func (s *syncer) remove(m index.Memory) bool {
	if !s.Options.wants(m) {
		s.plan.Result.Memories = append(s.plan.Result.Memories, m)
		return false
	}
	s.plan.Entries = append(s.plan.Entries, Entry{&m, Remove})
	return true
}

func (s *syncer) keepRecord(path string) {
	if record, ok := s.records[path]; ok {
		s.plan.Result.Files = append(s.plan.Result.Files, record)
	}
}

// mergeAgents adds to the agents that load a file now those that did in earlier runs, which may have asked about
// others.
func mergeAgents(now []string, stored []index.Memory) []string {
	if len(stored) == 0 {
		return now
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(now, stored[0].Agents))))
}

func sameMeaning(a, b index.Memory) bool {
	return a.Content == b.Content && a.Kind == b.Kind && a.Type == b.Type && a.Title == b.Title && a.Scope == b.Scope &&
		a.Activation == b.Activation && slices.Equal(a.AppliesTo, b.AppliesTo)
}

func (o Options) wants(m index.Memory) bool { return o.Type == "" || m.Type == o.Type }

func (o Options) takes(kind string) bool {
	return len(o.Kinds) == 0 || slices.Contains(o.Kinds, cmp.Or(kind, string(discover.Guide)))
}

func (o Options) covers(appliesTo []string) bool {
	return o.Within == "" || o.Within == "." || applies.Overlap(appliesTo, []string{o.Within})
}
