package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/workspace"
)

// projectOptions are the flags that every guidance command takes.
type projectOptions struct {
	agent        string
	allowOutside []string
}

func (o *projectOptions) addFlags(cmd *cobra.Command) {
	o.addFlagsWith(cmd, append(discover.Agents(), discover.All))
}

// addFlagsForAll is addFlags for a command whose default is every agent.
func (o *projectOptions) addFlagsForAll(cmd *cobra.Command) {
	o.addFlagsWith(cmd, append([]string{discover.All}, discover.Agents()...))
	o.agent = discover.All
}

// addFlagsWith takes the names of the agents, the default first.
func (o *projectOptions) addFlagsWith(cmd *cobra.Command, names []string) {
	usage := term.Wrap("the agent, by `NAME`: "+names[0]+" (the default), "+strings.Join(names[1:], ", "), 44)
	cmd.Flags().StringVar(&o.agent, "agent", "", strings.Join(usage, "\n"))
	cmd.Flags().StringArrayVar(&o.allowOutside, "allow-outside", nil,
		"read what the project links or names in this\n`PATH` outside it; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("agent",
		cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

// open finds the project around dir.
func (o *projectOptions) open(a *app, dir string) (*workspace.Workspace, error) {
	return workspace.Open(a.env, dir, workspace.Options{Agent: o.agent, AllowOutside: o.allowOutside})
}
