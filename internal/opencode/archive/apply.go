package archive

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/journal"
)

// Apply executes the plan. An item that fails is marked so, and the others go on.
//
// OpenCode's tiers come first, because its service runs the plugins and servers of whatever config it finds, and
// those of the archive should not run before their variables are set.
func (p *Plan) Apply(ctx context.Context) error {
	i := p.importer
	p.Applied = true
	record := i.record()
	undoable := !record.Empty() // An import that changes nothing gets no place in the history.
	if undoable {
		unlock, err := journal.Lock(i.StoreDir)
		if err != nil {
			return err
		}
		defer unlock()
	}
	i.importSessions(ctx)
	i.importCredentials(ctx)
	i.importPermissions(ctx)
	p.Warnings = append(p.Warnings, i.openCode.close(ctx)...)
	switch {
	case ctx.Err() != nil:
	case undoable:
		if err := i.writeRecorded(ctx, record); err != nil {
			return err
		}
	default:
		i.finishInterrupted(record.Content)
	}
	for _, item := range p.Projects {
		i.locator.Mapping.Record(item.project, item.Place)
	}
	if err := i.locator.Mapping.Save(); err != nil {
		i.warnf("The projects' folders are not remembered: %v.", err)
	}
	return ctx.Err()
}

// record returns the journal of what can be undone.
func (i *importer) record() *journal.Journal {
	content := sha256.Sum256(fmt.Append(nil, i.in.Manifest.Files))
	record := journal.New(i.Archive, fmt.Sprintf("%x", content), i.Now)
	for _, file := range i.plan.Files {
		if file.write != nil {
			file.write.entry = record.Add(file.write.path, file.write.before, file.write.after)
			file.Backup = file.write.entry.Backup
		}
	}
	i.recordMemories(record)
	return record
}

// writeRecorded writes the files and memories. Until all are written, their record says that it is unfinished.
func (i *importer) writeRecorded(ctx context.Context, record *journal.Journal) error {
	if interrupted := i.interrupted(); interrupted != nil {
		interrupted.RemoveTemporaryFiles()
	}
	if err := record.Push(i.StoreDir); err != nil {
		return fmt.Errorf("no file was changed, since the record for undo cannot be written: %w", err)
	}
	i.plan.Undoable = true
	failures := i.plan.Count(Failed)
	i.writeFiles(ctx)
	i.importMemories(ctx)
	if ctx.Err() == nil && i.plan.Count(Failed) == failures {
		i.finish(record)
	}
	return nil
}

// interrupted returns the newest record if it is unfinished, or else nil.
func (i *importer) interrupted() *journal.Journal {
	history, _ := journal.History(i.StoreDir) // A damaged record is for undo to report.
	if len(history) == 0 || !history[0].Unfinished {
		return nil
	}
	return history[0]
}

// finishInterrupted closes the record of an import that was killed after its last write, so that its retry found
// nothing to do. Otherwise a later import of the same archive would count as the retry.
func (i *importer) finishInterrupted(content string) {
	if !host.IsDir(i.StoreDir) || i.interrupted() == nil {
		return
	}
	unlock, err := journal.Lock(i.StoreDir)
	if err != nil {
		return // The record is that of an import which is still running.
	}
	defer unlock()
	if record := i.interrupted(); record != nil && record.Content == content && i.Tiers == nil {
		i.finish(record)
	}
}

func (i *importer) finish(record *journal.Journal) {
	record.Unfinished = false
	if err := record.Save(); err != nil {
		i.warnf("The record for undo still counts this import as interrupted: %v.", err)
	}
}
