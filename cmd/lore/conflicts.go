package main

import "github.com/spf13/cobra"

func newConflictsCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "conflicts", Hidden: true} // Not built yet.
}
