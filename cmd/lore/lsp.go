package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/lsp"
)

func newLSPCommand(a *app) *cobra.Command {
	var project projectOptions
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor, as a language server",
		Long: `Serve the Language Server Protocol on standard input and output. An editor then
shows every rule's findings as you type, offers the fixes, tells what a section
costs, and follows paths, includes and links. It never writes a file.

Exit codes: 0 done; 1 the editor left without shutting it down; 2 wrong usage.`,
		Example: `  -- In Neovim's init.lua:
  vim.lsp.config('lore', {cmd = {'lore', 'lsp'}, filetypes = {'markdown'}})
  vim.lsp.enable('lore')`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			server := lsp.Server{
				Version: buildVersion(),
				Open:    func(dir string) (*workspace.Workspace, error) { return project.open(a, dir) },
			}
			err := server.Serve(cmd.Context(), a.stdin, a.stdout)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFindings
			}
			return err
		},
	}
	project.addFlagsForAll(cmd)
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	return cmd
}
