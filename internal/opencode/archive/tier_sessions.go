package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/transcript"
)

func (e *exporter) sessions(ctx context.Context) error {
	conn, err := e.openCode.connect(ctx)
	if err != nil {
		return err
	}
	mover := &transcript.Mover{Service: conn, Timeout: e.SessionTimeout}
	all, err := mover.List(ctx)
	if err != nil {
		return skipError{fmt.Errorf("failed at %w", err)}
	}
	projects, err := listProjects(ctx, conn)
	if err != nil {
		return err
	}
	chosen, err := e.choose(ctx, all, projects)
	if err != nil {
		return err
	}
	e.sessionIndex = []indexEntry{}
	for n, session := range chosen {
		e.counted("Exporting sessions", n, len(chosen))
		err := e.addSession(ctx, mover, session, projectOf(session, projects))
		if _, full := errors.AsType[*ocm.LimitError](err); full || ctx.Err() != nil {
			return err
		} else if err != nil {
			e.fail("session "+session.ID, err)
		}
	}
	e.counted("Exporting sessions", len(chosen), len(chosen))
	e.result.Warnings = append(e.result.Warnings, slowRouteWarnings(mover)...)
	e.manifest.Sessions = &ocm.Sessions{Count: len(e.sessionIndex), Sanitized: e.Sanitize}
	return e.addScanned(ctx, TierSessions, sessionIndexName, 0o644, encoded(sessionIndex{1, e.sessionIndex}))
}

func (e *exporter) addSession(
	ctx context.Context, mover *transcript.Mover, session transcript.Info, project knownProject,
) error {
	if !transcript.ValidID(session.ID) || session.ID == "index" {
		return errors.New("its ID cannot be a file name")
	}
	member, err := e.out.Add(TierSessions, "sessions/"+session.ID+".json", 0o644, func(w io.Writer) error {
		return mover.Export(ctx, session.ID, e.Sanitize, w)
	})
	if err != nil {
		return err
	}
	entry := indexEntry{
		ID: session.ID, Time: session.Time, ProjectID: session.ProjectID, ParentID: session.ParentID, Size: member.Size,
	}
	if !e.Sanitize {
		entry.Title = secret.Hide(session.Title)
		entry.SourceDirectory = session.Location.Directory
		entry.ProjectCanonical = project.Canonical
		e.identify(ctx, project)
	}
	e.sessionIndex = append(e.sessionIndex, entry)
	return e.scan(ctx, member)
}

func slowRouteWarnings(mover *transcript.Mover) (warnings []string) {
	if !mover.ByCommand() {
		return nil
	}
	why := cmp.Or(mover.Service.HTTPErr, errors.New("the service has no route for them"))
	return []string{fmt.Sprintf("Sessions go through the opencode command, one process each: %v.", why)}
}

// A SessionItem is a session of the archive.
type SessionItem struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Parent string `json:"parent"`
	Folder string `json:"folder"` // Where it goes.
	Outcome

	entry  indexEntry
	member ocm.Member
	parent *SessionItem
}

func (i *importer) sessions(ctx context.Context) error {
	items, err := i.readSessions()
	if err != nil || len(items) == 0 {
		return err
	}
	conn, unavailable := i.service(ctx)
	local := map[string]bool{}
	if conn != nil {
		i.mover = &transcript.Mover{Service: conn, Timeout: i.SessionTimeout}
		sessions, err := i.mover.List(ctx)
		if err != nil {
			return skipError{fmt.Errorf("failed at %w", err)}
		}
		for _, session := range sessions {
			local[session.ID] = true
		}
	}
	for n, item := range parentsFirst(items) {
		if len(local) > 0 {
			i.counted("Comparing sessions", n+1, len(items))
		}
		switch item.Folder = i.sessionFolder(ctx, item.entry); {
		case ctx.Err() != nil:
			return ctx.Err()
		case unavailable != nil: // The plan still says where each project would go.
			continue
		case item.Action == Failed:
		case local[item.ID]:
			item.Outcome = i.compare(ctx, item)
		case item.Folder == "":
			item.Outcome = Outcome{Skip, detached}
		case item.Parent != "" && !local[item.Parent] && (item.parent == nil || item.parent.Action != Add):
			item.Outcome = Outcome{Skip, "its parent session is not here, and is not imported"}
		default:
			item.Action = Add
		}
		i.plan.Sessions = append(i.plan.Sessions, item)
	}
	if about := i.in.Manifest.Sessions; about != nil && about.Sanitized {
		i.warnf("The sessions are sanitized: their text is blank, and once imported they keep the real ones out.")
	}
	return unavailable
}

// readSessions trusts a transcript over the index, since the transcript is what OpenCode gets.
func (i *importer) readSessions() (items []*SessionItem, err error) {
	listed, err := readSessionIndex(i.in)
	if err != nil {
		return nil, err
	}
	entries := map[string]indexEntry{}
	for _, entry := range listed {
		entries[entry.ID] = entry
	}
	for _, member := range i.in.Tier(TierSessions) {
		id, ok := strings.CutSuffix(strings.TrimPrefix(member.Path, "sessions/"), ".json")
		if !ok || member.Path == sessionIndexName {
			continue
		}
		info, err := transcript.ReadInfo(member.Open())
		if err == nil && info.ID != id {
			err = fmt.Errorf("its transcript is that of %s", info.ID)
		}
		entry := entries[id]
		entry.ProjectID = cmp.Or(entry.ProjectID, info.ProjectID)
		if !strings.Contains(info.Location.Directory, "[redacted:") {
			entry.SourceDirectory = cmp.Or(entry.SourceDirectory, info.Location.Directory)
		}
		item := &SessionItem{
			ID: id, Title: secret.Hide(cmp.Or(info.Title, entry.Title)),
			Parent: info.ParentID, entry: entry, member: member,
		}
		if err != nil {
			item.Outcome = failed(err)
		}
		items = append(items, item)
	}
	return items, nil
}

// sessionFolder returns "" for a session that has no place here.
func (i *importer) sessionFolder(ctx context.Context, entry indexEntry) string {
	place := i.place(ctx, pathmap.Project{ID: entry.ProjectID, Source: entry.projectFolder()})
	if folder := i.locator.Folder(place, entry.SourceDirectory); folder != "" || i.DetachedTo == "" {
		return folder
	}
	for n, item := range i.plan.Projects {
		if item.Place == place {
			i.plan.Projects[n].Place = pathmap.Place{
				Source: place.Source, Target: i.DetachedTo, Method: pathmap.ByFallback,
			}
		}
	}
	return i.DetachedTo
}

// compare goes by messages, because an import resets a session's update time.
func (i *importer) compare(ctx context.Context, item *SessionItem) Outcome {
	archived, err := transcript.MessageIDs(item.member.Open())
	if err != nil {
		return failed(err)
	}
	local, err := i.mover.LocalMessageIDs(ctx, item.ID)
	if err != nil {
		return failed(err)
	}
	missing := map[string]bool{}
	for _, id := range archived {
		missing[id] = true
	}
	for _, id := range local {
		delete(missing, id)
	}
	if len(missing) > 0 {
		return Outcome{
			Conflict, fmt.Sprintf("the archive has %s that this machine lacks; neither copy is touched",
				term.Count(len(missing), "message")),
		}
	}
	return Outcome{Skip, "already here"}
}

func (i *importer) importSessions(ctx context.Context) {
	var added []*SessionItem
	for _, item := range i.plan.Sessions {
		if item.Action == Add {
			added = append(added, item)
		}
	}
	for n, item := range added {
		i.counted("Importing sessions", n, len(added))
		if ctx.Err() != nil {
			return
		}
		if item.parent != nil && item.parent.Action == Failed {
			item.Outcome = Outcome{Failed, "its parent session failed"}
		} else if err := i.mover.Import(ctx, item.member.Open(), item.Folder); errors.Is(err, transcript.ErrExists) {
			item.Outcome = i.compare(ctx, item)
		} else if err != nil {
			item.Outcome = failed(err)
		}
	}
	if len(added) > 0 {
		i.counted("Importing sessions", len(added), len(added))
		i.plan.Warnings = append(i.plan.Warnings, slowRouteWarnings(i.mover)...)
	}
}
