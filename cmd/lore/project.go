package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
)

// projectOptions are the flags that every guidance command takes.
type projectOptions struct {
	agent        string
	allowOutside []string
}

func (o *projectOptions) addFlags(cmd *cobra.Command) {
	names := append(discover.Agents(), discover.All)
	usage := term.Wrap("the agent, by `NAME`: "+names[0]+" (the default), "+strings.Join(names[1:], ", "), 44)
	cmd.Flags().StringVar(&o.agent, "agent", "", strings.Join(usage, "\n"))
	cmd.Flags().StringArrayVar(&o.allowOutside, "allow-outside", nil,
		"read what the project links or names in this\n`PATH` outside it; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

// open finds the project around dir, an absolute path.
func (o *projectOptions) open(a *app, dir string) (*discover.Project, error) {
	opts := discover.Options{Agent: o.agent, Home: a.env.Home, Env: a.env.Vars}
	for _, path := range o.allowOutside {
		if path == "" {
			return nil, errors.New("--allow-outside is empty; name a file or folder")
		}
		opts.AllowOutside = append(opts.AllowOutside, a.env.Abs(path))
	}
	return discover.Open(dir, opts)
}

// onlyAgent returns the agent to which stored memories are narrowed, or "" when none was named.
func (o *projectOptions) onlyAgent() string {
	if o.agent == discover.All {
		return ""
	}
	return o.agent
}
