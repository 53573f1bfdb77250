package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive"
)

func newArchiveUndoCommand(a *app, shared *archiveOptions) *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the files and memories of the last import",
		Long: `Show what the last import changed, and with --apply take it back: replaced
files are restored from their backups, and added files and memories removed.
Whatever has changed since is left alone. Sessions, credentials and permissions
are beyond undo.

Exit codes:
  0  done, or there is nothing to undo
  1  something has changed since, and stays
  2  wrong usage, or the job could not run`,
		Example: "  lore archive undo --apply",
		Args:    archiveArgs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			machine, err := shared.machine(cmd.Context(), a, false)
			if err = cmp.Or(err, needHome(machine)); err != nil {
				return err
			}
			undone, err := archive.Undo(cmd.Context(), machine.StoreDir, apply)
			switch {
			case err != nil:
				return err
			case a.json:
				err = a.stdout.JSON(undone)
			default:
				archivePage{a.stdout, a.env}.undone(undone)
			}
			if err == nil && undone.Incomplete() {
				return errFindings
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "carry out the undo")
	return cmd
}

func (p archivePage) undone(u *archive.Undone) {
	if u.Archive == "" {
		p.Printf("There is no import to undo.\n")
		return
	}
	p.Printf("The import of %s at %s\n", term.Bold(p.path(u.Archive)), u.ImportedAt.Format(time.RFC3339))
	p.heading("Files", len(u.Files))
	for _, file := range u.Files {
		p.item(file.Outcome, p.path(file.Path))
	}
	p.heading("Memories", len(u.Memories))
	for _, m := range u.Memories {
		outcome := archive.Outcome{Action: archive.Remove}
		if m.Kept > 0 {
			outcome.Reason = fmt.Sprintf("%d changed since the import, and stay", m.Kept)
		}
		p.item(outcome, term.Count(m.Removed, "memory")+" of "+cmp.Or(p.path(m.Project), "your own"))
	}
	switch {
	case !u.Applied:
		p.Printf("\nThis is a dry run. Add --apply to undo the import.\n")
	case u.Incomplete():
		p.Printf("\nThe import is undone, except for what is marked above.\n")
	default:
		p.Printf("\nThe import's files and memories are undone.\n")
	}
}
