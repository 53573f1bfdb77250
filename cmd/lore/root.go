package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/workspace"
)

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "lore",
		Short: "See, search and check the guidance that coding agents read",
		Long: `lore shows what a coding agent loads, turns that guidance into searchable
memories, and finds its contradictions. It also moves an OpenCode setup between
machines, versions and agents. A command that changes something is a dry run
until you add --apply.

Exit codes:
  0  done
  1  findings, or some items failed
  2  wrong usage, or the job could not run`,
		Example: `  lore files
  lore import --apply
  lore search "how do I run one test"`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetUsageTemplate(strings.NewReplacer(
		"FlagUsages ", "FlagUsagesWrapped 80 ", "more information about a command", "more",
	).Replace(root.UsageTemplate()))
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object")

	addGroup(root, "Guidance", newFilesCommand(a), newCheckCommand(a), newConflictsCommand(a), newLintCommand(a),
		newDiffCommand(a), newReviewCommand(a), newReportCommand(a), newLSPCommand(a))
	addGroup(root, "Memories", newImportCommand(a), newSearchCommand(a), newListCommand(a), newShowCommand(a),
		newForgetCommand(a), newExportCommand(a), newMCPCommand(a))
	addGroup(root, "OpenCode", newArchiveCommand(a), newUpgradeCommand(a), newPermissionCommand(a),
		newSessionsCommand(a))
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
		explainUsage(cmd)
	}
}

// addCompletion adds cobra's completion command ahead of cobra, so that an unknown shell is wrong usage too.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // It was just added.
	explainUsage(completion)
}

// explainUsage makes a command, and those below it, show their usage when they are called wrongly.
func explainUsage(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("%w; the usage is \"%s\"", err, cmd.UseLine())
			}
			return nil
		}
	}
	if cmd.HasSubCommands() && !cmd.Runnable() {
		cmd.RunE = needSubcommand
	}
	for _, sub := range cmd.Commands() {
		explainUsage(sub)
	}
}

// needSubcommand makes a missing or mistyped subcommand wrong usage. Left alone, cobra prints help and succeeds.
func needSubcommand(cmd *cobra.Command, _ []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	return fmt.Errorf("%s needs one of %s; see \"%s --help\"", cmd.Name(), strings.Join(names, ", "), cmd.CommandPath())
}

// dirArg returns the absolute form of a command's optional DIR argument.
func (a *app) dirArg(args []string) string {
	if len(args) == 0 {
		return a.env.Dir
	}
	return a.env.Abs(args[0])
}

// folderArg returns the folder of the project that a command is narrowed to. Only a DIR that was given narrows it.
func folderArg(project *workspace.Workspace, args []string) string {
	if len(args) == 0 {
		return "."
	}
	folder, _ := filepath.Rel(project.Root, project.Dir) // Both are absolute.
	return filepath.ToSlash(folder)
}
