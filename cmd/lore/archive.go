package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/opencode/archive"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/config"
)

// archiveOptions are the flags that every archive command takes.
type archiveOptions struct {
	home, configDir, stateDir string
	passphraseFile            string
	maxMembers                int
	maxSize                   string
}

func newArchiveCommand(a *app) *cobra.Command {
	shared := &archiveOptions{}
	cmd := &cobra.Command{
		Use:   "archive",
		Short: "Move an OpenCode setup, and its memories, in one file",
		Long: `An .ocm archive carries OpenCode's config, MCP servers, state, sessions,
credentials and saved permissions, and lore's memories, to another machine.
The format, flags and variables are those of opencode-portable, so each tool
reads what the other writes.

Exit codes:
  0  done
  1  some items failed
  2  wrong usage, or the job could not run`,
		Example: `  lore archive export --tiers config,mcp,state --out me.ocm
  lore archive import me.ocm --apply`,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("passphrase") {
				return errors.New(
					"there is no --passphrase flag, because an argument shows in the list of processes and in " +
						"the shell's history; use --passphrase-file, " + passphraseVariable + " or the prompt",
				)
			}
			return nil
		},
	}
	flags := cmd.PersistentFlags()
	flags.StringVar(&shared.home, "home", "", "use `DIR` as the home directory")
	flags.StringVar(&shared.configDir, "config-dir", "", "OpenCode's config files are in `DIR`")
	flags.StringVar(&shared.stateDir, "state-dir", "", "OpenCode's state files are in `DIR`")
	flags.StringVar(&shared.passphraseFile, "passphrase-file", "", "read the passphrase from `FILE`")
	flags.IntVar(&shared.maxMembers, "max-members", ocm.DefaultLimits().Members, "allow `N` files in an archive")
	flags.StringVar(&shared.maxSize, "max-size", "8GiB", "allow `SIZE` unpacked")
	flags.String("passphrase", "", "refused, with the reason")
	flags.Lookup("passphrase").Hidden, flags.Lookup("passphrase").NoOptDefVal = true, "refused"

	cmd.AddCommand(newArchiveExportCommand(a, shared), newArchiveInspectCommand(a, shared),
		newArchiveImportCommand(a, shared), newArchiveUndoCommand(a, shared))
	for _, each := range append(cmd.Commands(), cmd) {
		each.Version = buildVersion() // It gives -v.
	}
	return cmd
}

// archiveArgs checks the arguments without quoting them, since a stray one may be a passphrase.
func archiveArgs(want int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == want || cmd.Flags().Changed("passphrase") {
			return nil
		}
		takes := []string{"no argument", "one argument, the archive"}[want]
		return fmt.Errorf("%s takes %s; see \"%s --help\"", cmd.Name(), takes, cmd.CommandPath())
	}
}

// machine describes this side of a move. Confirm makes a prompt ask for the passphrase twice.
func (o *archiveOptions) machine(ctx context.Context, a *app, confirm bool) (archive.Machine, error) {
	// OpenCode hands its environment to every shell that an agent opens.
	env := a.env.Without(passphraseVariable)
	if o.home != "" {
		env.Home = a.env.Abs(o.home)
		env = env.With("HOME="+env.Home, "USERPROFILE="+env.Home)
	}
	folders := config.Locate(env)
	maxBytes, err := parseSize(o.maxSize)
	if err == nil && o.maxMembers < 1 {
		err = errors.New("--max-members takes a number above 0")
	}
	return archive.Machine{
		Env: env, Now: a.now(), StoreDir: index.DefaultDir(env.Home, env.Vars),
		ConfigDir: env.Abs(cmp.Or(o.configDir, folders.Config)), StateDir: env.Abs(cmp.Or(o.stateDir, folders.State)),
		Limits: ocm.Limits{Members: o.maxMembers, Bytes: maxBytes}, SessionTimeout: defaultSessionTimeout * time.Second,
		Passphrase: func() (string, error) { return readPassphrase(ctx, a, o.passphraseFile, confirm) },
		Progress:   archiveProgress(a),
	}, err
}

const defaultSessionTimeout = 120

func needHome(machine archive.Machine) error {
	if machine.Env.Home == "" {
		return errors.New("there is no home directory; set HOME, or give --home")
	}
	return nil
}

// parseSize reads a number of bytes with a unit such as M, MB or MiB, all of them binary.
func parseSize(text string) (int64, error) {
	number, scale := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1.0
	for power, unit := range []string{"K", "M", "G", "T"} {
		if rest, ok := strings.CutSuffix(number, unit); ok {
			number, scale = rest, float64(int64(1)<<(10*(power+1)))
			break
		}
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size *= scale; err == nil && size >= 1 && size < 1<<60 {
		return int64(size), nil
	}
	return 0, fmt.Errorf("--max-size %q is not a size such as 500MiB or 20GiB", text)
}
