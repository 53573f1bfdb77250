package main

import "github.com/spf13/cobra"

func newUpgradeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "upgrade",
		Short: "Find what OpenCode v2 breaks silently, and convert v1 config",
		Long: `OpenCode v2 accepts most v1 config, and then behaves differently with no error.
"check" reports what would change; "convert" rewrites a file in v2's syntax.
Check first: converting keeps what v2 does with a file, breaks included.

Exit codes:
  0  done
  1  findings
  2  wrong usage, or the job could not run`,
		Example: `  lore upgrade check
  lore upgrade convert opencode.json --apply`,
	}
	cmd.AddCommand(newUpgradeCheckCommand(a), newUpgradeConvertCommand(a))
	return cmd
}
