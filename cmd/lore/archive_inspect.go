package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive"
)

func newArchiveInspectCommand(a *app, shared *archiveOptions) *cobra.Command {
	return &cobra.Command{
		Use:   "inspect FILE",
		Short: "Verify an archive and list what it holds",
		Long: `Check every checksum of an archive, then list where it comes from, its tiers,
MCP servers, sessions, links and files. Nothing is decrypted or written.

Exit codes:
  0  the archive is sound
  2  wrong usage, or the archive is refused`,
		Example: "  lore archive inspect me.ocm",
		Args:    archiveArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			machine, err := shared.machine(cmd.Context(), a, false)
			if err != nil {
				return err
			}
			summary, err := archive.Inspect(cmd.Context(), machine, a.env.Abs(args[0]))
			if err != nil {
				return err
			}
			if a.json {
				return a.stdout.JSON(summary)
			}
			archivePage{a.stdout, a.env}.summary(summary)
			return nil
		},
	}
}

func (p archivePage) summary(s archive.Summary) {
	p.Printf("%s: %s verified\n", term.Bold(p.path(s.Archive)), term.Count(len(s.Files), "checksum"))
	p.Printf("  made      %s by %s\n", s.CreatedAt, s.ToolVersion)
	p.Printf("  on        %s, in the home %s\n", s.OS, s.Home)
	p.Printf("  OpenCode  %s\n", cmp.Or(s.OpenCode, "not installed"))
	p.tiers(s.Tiers)
	p.heading("MCP servers", len(s.Servers))
	for _, server := range s.Servers {
		p.Printf("  %s (%s)\n", server.Name, server.Type)
	}
	if s.Sanitized {
		p.heading("Sessions, sanitized", len(s.Projects))
	} else {
		p.heading("Sessions", len(s.Projects))
	}
	for _, project := range s.Projects {
		p.Printf("  %5d  %s\n", project.Sessions, cmp.Or(project.Source, project.ID))
	}
	p.variables(s.Variables)
	p.secrets("Secrets copied as they are", s.Secrets)
	p.links(s.Links)
	p.notes("What the source's setup needs, and the archive lacks", s.Missing)
	p.heading("Files", len(s.Files))
	for _, file := range s.Files {
		p.Printf("  %8s  %s\n", host.Size(file.Size), file.Path)
	}
	p.heading("Not in the manifest, and never imported", len(s.Unlisted))
	for _, name := range s.Unlisted {
		p.Printf("  %s\n", name)
	}
}
