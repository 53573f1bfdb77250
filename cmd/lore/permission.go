package main

import "github.com/spf13/cobra"

func newPermissionCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "permission", Hidden: true} // Not built yet.
}
