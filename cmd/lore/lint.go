package main

import "github.com/spf13/cobra"

func newLintCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "lint", Hidden: true} // Not built yet.
}
