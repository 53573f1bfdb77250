package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
)

type archiveImportOptions struct {
	archive.ImportOptions
	apply   bool
	maps    []string
	timeout float64
}

func newArchiveImportCommand(a *app, shared *archiveOptions) *cobra.Command {
	o := &archiveImportOptions{}
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Plan or apply an archive on this machine",
		Long: `Verify an archive and show what importing it would do: each file, MCP server,
plugin, permission, session and project folder. --apply does it.

Paths of the old home are remapped in every setting and agent. The plan ends
with what the archive lacks, and with the files, variables and programs that
this machine lacks.

A config file that differs gets a diff. Yours stays, and the archive's goes
beside it as NAME.incoming, unless you merge or overwrite. History and memories
merge. A session that is here is never overwritten. Every changed file is backed
up, and "lore archive undo" takes back the files and memories, though not
sessions, credentials or permissions.

A project goes to the first folder that exists of: --map, the mapping file of
an earlier import, a clone of the same repository, the same place in this home,
its original path. With none, it is detached and skipped.

Exit codes:
  0  done, even with conflicts or detached projects
  1  some items failed, or a tier named in --tiers could not be imported
  2  wrong usage, or the archive is refused`,
		Example: `  lore archive import me.ocm
  lore archive import me.ocm --apply --map 'C:\work=~/work'
  lore archive import me.ocm --apply --tiers mcp --overwrite-mcp github`,
		Args: archiveArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Archive, o.DryRun = a.env.Abs(args[0]), !o.apply
			return o.run(cmd, a, shared)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.apply, "apply", false, "carry out the plan")
	flags.StringSliceVar(&o.Tiers, "tiers", nil, "`LIST` of tiers (default all it holds)")
	flags.StringArrayVar(&o.maps, "map", nil, "move a source folder: `SRC=DST` (repeatable)")
	flags.StringArrayVar(&o.ScanRoots, "scan-root", nil, "look for clones in `DIR` first (repeatable)")
	flags.StringVar(&o.DetachedTo, "import-detached-to", "", "put the sessions of detached projects in `DIR`")
	flags.BoolVar(&o.OverwriteConfig, "overwrite-config", false, "replace config files that differ")
	flags.BoolVar(&o.MergeConfig, "merge-config", false, "add the settings that do not clash with yours")
	flags.StringArrayVar(&o.OverwriteMCP, "overwrite-mcp", nil, "replace the MCP server `NAME` (repeatable)")
	flags.BoolVar(&o.DisableMCP, "import-mcp-disabled", false, "write MCP servers switched off")
	flags.BoolVar(&o.RestoreSecrets, "restore-secrets", false, "put kept secrets back into what is written")
	flags.BoolVar(&o.SecretsInGit, "allow-secrets-in-git", false, "restore them even where git would commit them")
	flags.BoolVar(&o.RestoreMCPSecrets, "restore-mcp-secrets", false, "deprecated: --restore-secrets for servers only")
	flags.Float64Var(&o.timeout, "session-timeout", defaultSessionTimeout, "allow each session `SEC` seconds")
	return cmd
}

func (o *archiveImportOptions) check(cmd *cobra.Command, env host.Env) (err error) {
	if o.MergeConfig && o.OverwriteConfig {
		return errors.New("--merge-config keeps your settings, and --overwrite-config replaces them; drop one")
	}
	if slices.Equal(o.Tiers, []string{"all"}) {
		o.Tiers = nil
	} else if cmd.Flags().Changed("tiers") {
		if o.Tiers, err = archive.ParseTiers(o.Tiers); err != nil {
			return err
		}
	}
	for _, text := range o.maps {
		rule, err := pathmap.ParseRule(text, env.Expand)
		if err != nil {
			return err
		}
		o.Rules = append(o.Rules, rule)
	}
	for n, root := range o.ScanRoots {
		if o.ScanRoots[n] = env.Expand(root); !pathmap.IsDir(o.ScanRoots[n]) {
			return fmt.Errorf("--scan-root %s is not a folder", root)
		}
	}
	o.ScanRoots = append(o.ScanRoots, pathmap.DefaultScanRoots(env.Home)...)
	if o.DetachedTo != "" {
		if o.DetachedTo = env.Expand(o.DetachedTo); !pathmap.IsDir(o.DetachedTo) {
			return fmt.Errorf("--import-detached-to %s is not a folder; make it first", o.DetachedTo)
		}
	}
	if o.timeout > 0 && o.timeout < 1e9 {
		return nil
	}
	return errors.New("--session-timeout takes a number of seconds above 0")
}

func (o *archiveImportOptions) run(cmd *cobra.Command, a *app, shared *archiveOptions) error {
	ctx := cmd.Context()
	machine, err := shared.machine(ctx, a, false)
	if err = cmp.Or(err, needHome(machine), o.check(cmd, machine.Env)); err != nil {
		return err
	}
	if o.RestoreMCPSecrets {
		a.warnf("--restore-mcp-secrets is deprecated; --restore-secrets covers config files too")
	}
	machine.SessionTimeout = time.Duration(o.timeout * float64(time.Second))
	plan, err := archive.PlanImport(ctx, machine, o.ImportOptions)
	if err != nil {
		return err
	}
	if o.apply {
		err = plan.Apply(ctx)
	}
	plan.Close(ctx)
	for _, warning := range plan.Warnings {
		a.warnf("%s", warning)
	}
	switch {
	case err != nil:
		return err
	case a.json:
		err = a.stdout.JSON(plan)
	default:
		archivePage{a.stdout, a.env}.plan(plan)
	}
	if err == nil && plan.Incomplete() {
		return errFindings
	}
	return err
}
