package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
	"github.com/lore/lore/internal/opencode/dsh/running"
)

// sessionsOptions holds the flags of all the sessions commands.
type sessionsOptions struct {
	home, dir string
	settings  dsh.Settings
	filter    dsh.Filter
	apply     bool

	file  string // The settings file, or "" for none.
	saved dsh.SettingsFile
}

func newSessionsCommand(a *app) *cobra.Command {
	o := &sessionsOptions{settings: dsh.Defaults()}
	cmd := &cobra.Command{
		Use:   "sessions",
		Short: "Copy OpenCode's chat history into DeepSeek Harness",
		Long: `Copy OpenCode's chat history into DeepSeek Harness (DSH) as native sessions,
which DSH lists under their workspaces and can continue. OpenCode's database is
only read. Writing to DSH needs Node 22.19 or later, or lore's plugin in a
running DSH.

A setting without a flag comes from sessions.jsonc in lore's store folder, which
has the keys of the plugin's config. A run with --apply saves its --dsh-dir
there, and its --dsh-home if DSH's usual home does not exist.

Exit codes:
  0  done
  1  some sessions failed, or a check found problems
  2  wrong usage, or the job could not run`,
		Example: `  lore sessions list
  lore sessions sync --apply
  lore sessions plugin install --apply`,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return o.readSettings(cmd, a) },
	}
	flags := cmd.PersistentFlags()
	flags.StringVar(&o.settings.Database, "db", "", "OpenCode's database `FILE`, if not its usual one")
	flags.StringVar(&o.home, "dsh-home", "", "DSH's home `DIR` (default $DSH_HOME or ~/.dsh)")
	flags.StringVar(&o.dir, "dsh-dir", "", "the `DIR` that holds DSH's node_modules")
	flags.StringVar(&o.file, "settings", "", "another settings `FILE`, or \"\" for none")
	cmd.AddCommand(
		newSessionsListCommand(a, o), newSessionsSyncCommand(a, o), newSessionsStatusCommand(a, o),
		newSessionsCheckCommand(a, o), newSessionsPluginCommand(a, o),
	)
	return cmd
}

// addSettingFlags adds the flags that the plugin's config has too.
func addSettingFlags(cmd *cobra.Command, s *dsh.Settings) {
	flags := cmd.Flags()
	flags.IntVar(&s.Limit, "limit", s.Limit, "the `N` newest sessions; 0 is all")
	flags.BoolVar(&s.Children, "children", s.Children, "include the sessions of subagents")
	flags.BoolVar(&s.ExistingOnly, "existing-only", s.ExistingOnly, "only sessions whose directory exists")
	flags.StringVar(&s.TitlePrefix, "title-prefix", s.TitlePrefix, "the `TEXT` before each title")
	flags.StringVar(&s.AgentPreset, "agent-preset", s.AgentPreset, "DSH's agent preset `NAME`")
	flags.BoolVar(&s.Reasoning, "reasoning", s.Reasoning, "keep reasoning")
	flags.BoolVar(&s.ToolCalls, "tool-calls", s.ToolCalls, "keep tool calls and results")
	flags.IntVar(&s.MaxChars, "max-chars", s.MaxChars, "cut a block at `N` characters")
	flags.BoolVar(&s.CreateWorkspaces, "create-workspaces", s.CreateWorkspaces, "create missing workspaces")
}

// addJobFlags adds the flags of a command that goes through sessions.
func (o *sessionsOptions) addJobFlags(cmd *cobra.Command) {
	addSettingFlags(cmd, &o.settings)
	cmd.Flags().StringVar(&o.filter.Workspace, "workspace", "", "only below this `PATH`, or with this text in theirs")
	cmd.Flags().StringSliceVar(&o.filter.IDs, "session", nil, "only this OpenCode session `ID`; repeatable")
}

func (o *sessionsOptions) target(a *app) (bridge.Target, error) {
	target := bridge.Target{Env: a.env, Home: running.Home(a.env)}
	if o.home != "" {
		target.Home = a.env.Expand(o.home)
	} else if saved, err := o.savedHome(a); err != nil {
		return target, err
	} else if saved != "" {
		target.Home = saved
	}
	if o.dir != "" {
		target.Dir = a.env.Expand(o.dir)
	} else if host.IsDir(o.saved.Dir) { // An update may have moved it, and then it is looked for.
		target.Dir = o.saved.Dir
	}
	if target.Home == "" {
		return target, errors.New("there is no home directory to find DSH in; name DSH's home with --dsh-home")
	}
	return target, nil
}

// job returns the job that the flags describe.
func (o *sessionsOptions) job(a *app, target bridge.Target) (dsh.Job, error) {
	filter := o.filter
	first, _, _ := strings.Cut(filepath.ToSlash(filter.Workspace), "/")
	if first == "." || first == ".." || first == "~" {
		filter.Workspace = a.env.Expand(filter.Workspace)
	}
	job := dsh.Job{Target: target, Settings: o.settings, Filter: filter, Apply: o.apply, Now: a.now}
	return job, o.settings.Validate()
}
