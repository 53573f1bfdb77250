package archive

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/transcript"
)

// This file has the index of an archive's sessions, which of them go in, and in what order they come out.

const sessionIndexName = "sessions/index.json"

type sessionIndex struct {
	Version  int          `json:"version"`
	Sessions []indexEntry `json:"sessions"`
}

type indexEntry struct {
	ID               string           `json:"id"`
	Title            string           `json:"title"`
	Time             transcript.Times `json:"time"`
	ProjectID        string           `json:"projectID"`
	SourceDirectory  string           `json:"sourceDirectory,omitempty"`
	ProjectCanonical string           `json:"projectCanonical,omitempty"`
	ParentID         string           `json:"parentID,omitempty"`
	Size             int64            `json:"size"`
}

// projectFolder is the session's own folder where the project is "/", OpenCode 1's name for all that is outside git.
func (e indexEntry) projectFolder() string {
	if e.ProjectCanonical == "/" {
		return e.SourceDirectory
	}
	return cmp.Or(e.ProjectCanonical, e.SourceDirectory)
}

func readSessionIndex(in *ocm.Archive) ([]indexEntry, error) {
	member, ok := in.Member(sessionIndexName)
	if !ok {
		return nil, nil
	}
	var index sessionIndex
	if err := decode(member, 64<<20, &index); err != nil {
		return nil, err
	}
	return index.Sessions, checkVersion(member.Path, index.Version)
}

func projectOf(session transcript.Info, projects []knownProject) knownProject {
	if n := slices.IndexFunc(projects, func(p knownProject) bool { return p.ID == session.ProjectID }); n >= 0 {
		return projects[n]
	}
	return knownProject{session.ProjectID, session.Location.Directory}
}

// choose applies the filters, and then completes each family: a parent is of little use without its children, and a
// child cannot be imported without its parent.
func (e *exporter) choose(
	ctx context.Context, all []transcript.Info, projects []knownProject,
) ([]transcript.Info, error) {
	inProjects, err := e.projectFilter(ctx, all, projects)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(all, func(a, b transcript.Info) int { return cmp.Compare(b.Time.Updated, a.Time.Updated) })
	var queue []string
	parents, children := map[string]string{}, map[string][]string{}
	for _, session := range all {
		parents[session.ID] = session.ParentID
		children[session.ParentID] = append(children[session.ParentID], session.ID)
		recent := e.Since.IsZero() || int64(session.Time.Updated) >= e.Since.UnixMilli()
		if recent && inProjects(session) && (e.MaxSessions == 0 || len(queue) < e.MaxSessions) {
			queue = append(queue, session.ID)
		}
	}
	chosen := map[string]bool{}
	for n := 0; n < len(queue); n++ {
		if id := queue[n]; !chosen[id] {
			chosen[id], queue = true, append(queue, children[id]...)
		}
	}
	for _, id := range queue {
		for id = parents[id]; id != "" && !chosen[id]; id = parents[id] {
			chosen[id] = true
		}
	}
	return slices.DeleteFunc(all, func(session transcript.Info) bool { return !chosen[session.ID] }), nil
}

// projectFilter takes each --project for an ID, a project's folder or any clone of it, or a folder that holds sessions.
func (e *exporter) projectFilter(
	ctx context.Context, all []transcript.Info, projects []knownProject,
) (func(transcript.Info) bool, error) {
	var tests []func(transcript.Info) bool
	for _, given := range e.Projects {
		dir := e.Env.Abs(given)
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
		clone := ""
		if pathmap.IsDir(dir) {
			clone = pathmap.Identify(ctx, e.Env, dir).ID
		}
		test := func(session transcript.Info) bool {
			_, inside := pathmap.Within(dir, session.Location.Directory)
			return inside || session.ProjectID == given || session.ProjectID == clone ||
				projectOf(session, projects).Canonical == dir
		}
		if !slices.ContainsFunc(all, test) {
			return nil, fmt.Errorf("--project %s matches no session; give a project's folder or its ID", given)
		}
		tests = append(tests, test)
	}
	return func(session transcript.Info) bool {
		return len(tests) == 0 ||
			slices.ContainsFunc(tests, func(test func(transcript.Info) bool) bool { return test(session) })
	}, nil
}

// parentsFirst links each session to its parent and orders them: the least recently updated first, which OpenCode's
// list then repeats, and a parent before its children whatever their times.
func parentsFirst(items []*SessionItem) (ordered []*SessionItem) {
	slices.SortStableFunc(items, func(a, b *SessionItem) int {
		return cmp.Compare(a.entry.Time.Updated, b.entry.Time.Updated)
	})
	byID, placed := map[string]*SessionItem{}, map[*SessionItem]bool{}
	for _, item := range items {
		byID[item.ID] = item
	}
	for _, item := range items {
		start := len(ordered)
		for ; item != nil && !placed[item]; item = item.parent {
			item.parent, placed[item] = byID[item.Parent], true
			ordered = append(ordered, item)
		}
		slices.Reverse(ordered[start:])
	}
	return ordered
}
