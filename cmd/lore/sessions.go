package main

import "github.com/spf13/cobra"

func newSessionsCommand(*app) *cobra.Command {
	return &cobra.Command{Use: "sessions", Hidden: true} // Not built yet.
}
