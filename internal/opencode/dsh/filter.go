package dsh

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/convert"
)

// A Filter narrows one run. The zero value keeps every session.
type Filter struct {
	Workspace string   // An absolute path keeps what is at or below it; other text keeps directories that contain it.
	IDs       []string // OpenCode's. A child that is named needs no other setting.
}

// selectSessions returns the sessions of a run, newest first, and notes in the report what it passed over.
func selectSessions(
	ctx context.Context, source *db.DB, settings Settings, filter Filter, report *Report,
) ([]db.Session, error) {
	sessions, err := source.Sessions(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", report.Database, err)
	}
	report.Found = len(sessions)
	for _, id := range filter.IDs {
		if !slices.ContainsFunc(sessions, func(s db.Session) bool { return s.ID == id }) {
			return nil, fmt.Errorf(`there is no session %q in %s; "lore sessions list" shows the ids`,
				id, report.Database)
		}
	}
	inWorkspace := filter.workspaceTest()
	sessions = slices.DeleteFunc(sessions, func(s db.Session) bool {
		wanted := s.Parent == "" || settings.Children
		if len(filter.IDs) > 0 {
			wanted = slices.Contains(filter.IDs, s.ID)
		}
		return !wanted || !inWorkspace(s.Directory) || settings.ExistingOnly && !host.IsDir(convert.Workspace(s))
	})
	if over := len(sessions) - settings.Limit; settings.Limit > 0 && over > 0 {
		report.warn("the limit of %d leaves out %s; --limit 0 takes all",
			settings.Limit, term.Count(over, "older session"))
		sessions = sessions[:settings.Limit]
	}
	return sessions, nil
}

func (f Filter) workspaceTest() func(dir string) bool {
	if !filepath.IsAbs(f.Workspace) {
		fold := func(text string) string { return strings.ToLower(strings.TrimRight(filepath.ToSlash(text), "/")) }
		return func(dir string) bool { return strings.Contains(fold(dir), fold(f.Workspace)) }
	}
	resolved := host.RealPath(f.Workspace)
	return func(dir string) bool {
		dir = filepath.Clean(dir)
		return host.Within(f.Workspace, dir) || host.Within(resolved, dir)
	}
}
