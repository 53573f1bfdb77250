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

// choicesFlag is a flag that takes some of a few words, with commas or repeated.
type choicesFlag struct {
	values  *[]string
	choices []string
}

func addChoicesFlag(cmd *cobra.Command, values *[]string, name, usage string, choices ...string) {
	cmd.Flags().Var(choicesFlag{values, choices}, name, usage+" "+strings.Join(choices, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (f choicesFlag) String() string { return strings.Join(*f.values, ",") }
func (f choicesFlag) Type() string   { return "LIST" }

func (f choicesFlag) Set(list string) error {
	for value := range strings.SplitSeq(list, ",") {
		if err := (choiceFlag{new(string), f.choices}).Set(value); err != nil {
			return err
		}
		*f.values = append(*f.values, value)
	}
	return nil
}
