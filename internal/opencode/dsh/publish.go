package dsh

import (
	"context"
	"errors"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

// publishAll makes DSH's list show each log with its title, under its workspace. It follows all the writes, because
// DSH rereads every header for a session that it has not seen. It goes from old to new, because DSH puts each on top.
func (r *run) publishAll(ctx context.Context) error {
	for i, result := range slices.Backward(r.report.Sessions) {
		if !result.upToDate() {
			continue
		}
		entry := r.ledger.Sessions[result.ID]
		err := r.publish(ctx, &entry, &r.report.Sessions[i])
		r.ledger.Sessions[result.ID] = entry
		if failure, ok := errors.AsType[*bridge.SessionError](err); ok {
			r.report.Sessions[i].warn("DSH does not list it properly yet, which the next sync will retry: %v", failure)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) publish(ctx context.Context, entry *Entry, result *Result) error {
	file := !entry.Filed && host.IsDir(entry.Workspace)
	if !entry.Filed && !file && entry.Workspace != "" && result.Action != Unchanged {
		result.warn("its directory does not exist, so it has no workspace until a sync finds that directory")
	}
	if !r.Apply || entry.Titled && !file {
		return nil
	}
	client, err := r.connect(ctx)
	if err != nil {
		return err
	}
	if !entry.Titled {
		if err := client.RefreshTitle(ctx, entry.DSHID); err != nil {
			return err
		}
		entry.Titled = true
	}
	if file {
		entry.Filed, err = client.File(ctx, entry.DSHID, entry.Workspace, r.Settings.CreateWorkspaces)
		if err == nil && !entry.Filed && result.Action != Unchanged {
			result.warn("DSH has no workspace for its directory, and creating workspaces is off")
		}
	}
	return err
}
