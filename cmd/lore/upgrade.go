package main

import "github.com/spf13/cobra"

func newUpgradeCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "upgrade", Hidden: true} // Not built yet.
}
