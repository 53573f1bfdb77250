package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag is a flag that takes one of a few words.
type choiceFlag struct {
	value   *string
	choices []string
}

func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().Var(choiceFlag{value, choices}, name, usage+" "+strings.Join(choices, "|"))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (f choiceFlag) String() string { return *f.value }
func (f choiceFlag) Type() string   { return "WORD" }

func (f choiceFlag) Set(value string) error {
	if !slices.Contains(f.choices, value) {
		return fmt.Errorf("choose one of %s", strings.Join(f.choices, ", "))
	}
	*f.value = value
	return nil
}
