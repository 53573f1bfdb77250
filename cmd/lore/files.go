package main

import "github.com/spf13/cobra"

func newFilesCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "files", Hidden: true} // Not built yet.
}
