package main

import "github.com/spf13/cobra"

func newArchiveCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "archive", Hidden: true} // Not built yet.
}
