package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive"
)

func newArchiveUndoCommand(a *app, shared *archiveOptions) *cobra.Command {
	var options archive.UndoOptions
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the files and memories of the last import",
		Long: `Show what the last import changed, and with --apply take it back: replaced
files are restored from their backups, and added files and memories removed.
Each further undo takes back the import before. An import that was interrupted
goes together with its retry.

Whatever has changed since is left alone, and holds up the earlier imports until
you put it back or give --keep-changed. Sessions, credentials and permissions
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
			undone, err := archive.Undo(cmd.Context(), machine.StoreDir, options)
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
	cmd.Flags().BoolVar(&options.Apply, "apply", false, "carry out the undo")
	cmd.Flags().BoolVar(&options.KeepChanged, "keep-changed", false, "take what has changed since off the record")
	return cmd
}

func (p archivePage) undone(u *archive.Undone) {
	if u.Archive == "" {
		p.Printf("There is no import to undo.\n")
		return
	}
	p.Printf("The import of %s at %s\n", term.Bold(p.path(u.Archive)), u.ImportedAt.Format(time.RFC3339))
	if u.Attempts > 1 {
		p.Printf("It took %d runs, which are undone together.\n", u.Attempts)
	}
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
	held := slices.ContainsFunc(u.Files, func(file archive.UndoneFile) bool { return file.Action == archive.Conflict })
	switch earlier := term.Count(u.Earlier, "earlier import"); {
	case u.Earlier > 0 && held:
		p.Wrap("", "The history has "+earlier+". To get there and keep the changed files, add --keep-changed.")
	case u.Earlier > 0:
		p.Wrap("", "The history has "+earlier+", for further undos to take back.")
	}
}
