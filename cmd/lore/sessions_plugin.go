package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/dsh/plugin"
)

func newSessionsPluginCommand(a *app, o *sessionsOptions) *cobra.Command {
	verify := func(cmd *cobra.Command, _ []string) error { return runPluginVerify(cmd.Context(), a, o) }
	cmd := &cobra.Command{
		Use:   "plugin",
		Short: "Verify, install or remove lore's plugin for DSH",
		Long: `The plugin syncs shortly after DSH starts, gives DSH's agent the tool
opencode_sync, and lets lore write while DSH is running. Without a subcommand,
this verifies it.

Exit codes:
  0  done
  1  the plugin is not installed, or has problems
  2  wrong usage, or the job could not run`,
		Example: `  lore sessions plugin
  lore sessions plugin install --apply`,
		Args: cobra.NoArgs,
		RunE: verify,
	}
	cmd.AddCommand(newPluginInstallCommand(a, o), newPluginRemoveCommand(a, o), &cobra.Command{
		Use:   "verify",
		Short: "Check that the plugin is installed and up to date",
		Long: `Check the plugin's entry in cordis.patch.yml, its settings, its files and the
path of lore in it, and tell whether a running DSH has loaded it.

Exit codes:
  0  it is installed and up to date
  1  it is not installed, or has problems
  2  wrong usage`,
		Example: "  lore sessions plugin verify",
		Args:    cobra.NoArgs,
		RunE:    verify,
	})
	return cmd
}

func newPluginInstallCommand(a *app, o *sessionsOptions) *cobra.Command {
	given := plugin.Defaults()
	delay := time.Duration(given.DelayMS) * time.Millisecond
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install or update the plugin, or change its settings",
		Long: `Put the plugin into DSH's home, for every profile. A running DSH loads it at
once. A setting that you do not give keeps its installed value; a first install
takes over those of dsh-opencode-session-sync. It is a dry run until you add
--apply.

Exit codes:
  0  done
  2  wrong usage, or the job could not run`,
		Example: `  lore sessions plugin install --apply
  lore sessions plugin install --apply --sync-on-start=false --title-prefix ""`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if given.DelayMS = delay.Milliseconds(); o.settings.Database != "" {
				given.Database = a.env.Expand(o.settings.Database)
			}
			return changePlugin(a, o, func(home string) ([]plugin.Change, error) {
				config, err := plugin.CurrentConfig(home)
				if err != nil {
					return nil, err
				}
				overrideSettings(&config, given, cmd.Flags().Changed)
				if config.Command, err = os.Executable(); err != nil {
					return nil, fmt.Errorf("cannot tell where lore is: %w", err)
				}
				return plugin.PlanInstall(home, config)
			})
		},
	}
	addSettingFlags(cmd, &given.Settings)
	cmd.Flags().BoolVar(&given.Enabled, "enabled", given.Enabled, "let the plugin do anything at all")
	cmd.Flags().BoolVar(&given.SyncOnStart, "sync-on-start", given.SyncOnStart, "sync after DSH starts")
	cmd.Flags().DurationVar(&delay, "sync-delay", delay, "the `TIME` until that sync")
	cmd.Flags().BoolVar(&o.apply, "apply", false, "write to DSH's home")
	return cmd
}

// overrideSettings copies into config the settings whose flags were given.
func overrideSettings(config *plugin.Config, given plugin.Config, changed func(flag string) bool) {
	for flag, override := range map[string]func(){
		"enabled":           func() { config.Enabled = given.Enabled },
		"sync-on-start":     func() { config.SyncOnStart = given.SyncOnStart },
		"sync-delay":        func() { config.DelayMS = given.DelayMS },
		"db":                func() { config.Database = given.Database },
		"limit":             func() { config.Limit = given.Limit },
		"children":          func() { config.Children = given.Children },
		"existing-only":     func() { config.ExistingOnly = given.ExistingOnly },
		"title-prefix":      func() { config.TitlePrefix = given.TitlePrefix },
		"agent-preset":      func() { config.AgentPreset = given.AgentPreset },
		"reasoning":         func() { config.Reasoning = given.Reasoning },
		"tool-calls":        func() { config.ToolCalls = given.ToolCalls },
		"max-chars":         func() { config.MaxChars = given.MaxChars },
		"create-workspaces": func() { config.CreateWorkspaces = given.CreateWorkspaces },
	} {
		if changed(flag) {
			override()
		}
	}
}

func newPluginRemoveCommand(a *app, o *sessionsOptions) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove",
		Short: "Remove the plugin",
		Long: `Take the plugin out of DSH's home. The imported sessions and the ledger stay. It
is a dry run until you add --apply.

Exit codes:
  0  done
  2  wrong usage, or the job could not run`,
		Example: "  lore sessions plugin remove --apply",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return changePlugin(a, o, plugin.PlanRemoval) },
	}
	cmd.Flags().BoolVar(&o.apply, "apply", false, "write to DSH's home")
	return cmd
}

// changePlugin prints a plan, after carrying it out if --apply was given.
func changePlugin(a *app, o *sessionsOptions, plan func(home string) ([]plugin.Change, error)) error {
	target, err := o.target(a)
	if err != nil {
		return err
	}
	changes, err := plan(target.Home)
	if err == nil && o.apply {
		err = plugin.Apply(target.Home, changes)
	}
	if err != nil {
		return err
	}
	if o.remember(a); a.json {
		return a.stdout.JSON(map[string]any{"applied": o.apply, "changes": changes})
	}
	for _, change := range changes {
		a.stdout.Printf("%s %s\n", term.Yellow(term.Pad(change.Action, 6)), a.env.Tilde(change.Path))
	}
	switch {
	case len(changes) == 0:
		a.stdout.Printf("Nothing to change.\n")
	case !o.apply:
		a.stdout.Printf("This was a dry run. Add --apply to make these changes.\n")
	}
	return nil
}

func runPluginVerify(ctx context.Context, a *app, o *sessionsOptions) error {
	target, err := o.target(a)
	if err != nil {
		return err
	}
	state := plugin.Verify(ctx, target)
	switch {
	case a.json:
		err = a.stdout.JSON(state)
	case len(state.Problems) > 0:
		for _, problem := range state.Problems {
			a.stdout.Wrap(term.Red("problem: "), problem)
		}
	case !state.Config.Enabled:
		a.stdout.Printf("The plugin is installed and up to date, but disabled.\n")
	case state.Listening:
		a.stdout.Printf("The plugin is installed and up to date, and a running DSH has loaded it.\n")
	default:
		a.stdout.Printf("The plugin is installed and up to date. No running DSH has loaded it.\n")
	}
	if len(state.Problems) > 0 {
		return cmp.Or(err, errFindings)
	}
	return err
}
