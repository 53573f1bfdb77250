package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive"
)

type archiveExportOptions struct {
	archive.ExportOptions
	since string
}

func newArchiveExportCommand(a *app, shared *archiveOptions) *cobra.Command {
	o := &archiveExportOptions{}
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write an archive of this machine's setup",
		Long: `Write the chosen tiers into one file that only you can read. Your own files
are never touched.

  config       settings, AGENTS.md, commands, skills, agents, plugins, themes,
               and the files that these import or name
  mcp          MCP servers
  state        prompt history and stash, recent models, pinned sessions
  sessions     transcripts (needs OpenCode 2)
  credentials  logins and keys, encrypted (needs OpenCode 2 and a passphrase)
  permissions  the "always allow" answers (needs OpenCode 2)
  memories     lore's store

The config tier also takes ~/.agents/skills, ~/.claude/skills, ~/.opencode and
the file in OPENCODE_CONFIG. Whatever else OpenCode would load is named.

A secret in JSON becomes {env:NAME} in the archive. One in a script, Markdown,
a comment, history or a transcript is copied as it is, and reported. A line
with "lore-ignore" on it is spared both. .env files stay behind. The
passphrase comes from --passphrase-file, the variable
OPENCODE_PORTABLE_PASSPHRASE or a hidden prompt.

Exit codes:
  0  done
  1  something could not be exported, or --fail-on-secrets found one
  2  wrong usage, or no archive could be written`,
		Example: `  lore archive export --tiers config,mcp,state --out me.ocm
  lore archive export --tiers all --keep-secrets --since 30d
  lore archive export --include notes --exclude '~/.claude/skills'`,
		Args: archiveArgs(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd, a, shared) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Tiers, "tiers", nil, "`LIST` of tiers, or all (default config,mcp)")
	flags.StringVar(&o.Out, "out", "", "`FILE`, or - (default opencode-export-TIME.ocm)")
	flags.StringArrayVar(&o.Include, "include", nil, "also take the file or folder `PATH` (repeatable)")
	flags.StringArrayVar(&o.Exclude, "exclude", nil, "leave what matches `GLOB` (repeatable)")
	flags.BoolVar(&o.KeepSecrets, "keep-secrets", false, "encrypt the replaced secrets with the credentials")
	flags.BoolVar(&o.FailOnSecrets, "fail-on-secrets", false, "write nothing if a secret would be copied as it is")
	flags.StringVar(&o.since, "since", "", "only sessions updated since `WHEN`: 30d, or a date")
	flags.StringArrayVar(&o.Projects, "project", nil, "only sessions of `PATH_OR_ID` (repeatable)")
	flags.IntVar(&o.MaxSessions, "max-sessions", 0, "only the newest `N` sessions, with their families")
	flags.BoolVar(&o.Sanitize, "sanitize-sessions", false, "blank the sessions' text, titles and folders")
	return cmd
}

func (o *archiveExportOptions) check(cmd *cobra.Command, a *app) (err error) {
	if !cmd.Flags().Changed("tiers") {
		o.Tiers = []string{archive.TierConfig, archive.TierMCP}
	}
	if o.Tiers, err = archive.ParseTiers(o.Tiers); err != nil {
		return err
	}
	for _, need := range [][2]string{
		{"keep-secrets", archive.TierCredentials}, {"since", archive.TierSessions}, {"project", archive.TierSessions},
		{"max-sessions", archive.TierSessions}, {"sanitize-sessions", archive.TierSessions},
		{"include", archive.TierConfig},
	} {
		if flag, tier := need[0], need[1]; cmd.Flags().Changed(flag) && !slices.Contains(o.Tiers, tier) {
			return fmt.Errorf("--%s needs the %s tier; add it to --tiers", flag, tier)
		}
	}
	if cmd.Flags().Changed("max-sessions") && o.MaxSessions < 1 {
		return errors.New("--max-sessions takes a number above 0")
	}
	if cmd.Flags().Changed("since") {
		o.Since, err = parseSince(o.since, a.now())
	}
	o.ToolVersion = "lore " + buildVersion()
	return cmp.Or(err, o.chooseOutput(a))
}

func (o *archiveExportOptions) chooseOutput(a *app) error {
	switch {
	case o.Out != "-":
		o.Out = a.env.Abs(cmp.Or(o.Out, a.now().UTC().Format("opencode-export-20060102-150405.ocm")))
	case a.json:
		return errors.New("--out - and --json both write to standard output; drop one")
	case a.stdout.Terminal:
		return errors.New("--out - would write the archive to the terminal; redirect it, or name a file")
	default:
		o.Out, o.Stream = "standard output", a.stdout
	}
	return nil
}

// parseSince reads an age in minutes, hours, days or weeks, or an ISO date, which is in UTC unless it says otherwise.
func parseSince(text string, now time.Time) (time.Time, error) {
	const day = 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": day, "w": 7 * day} {
		number, found := strings.CutSuffix(text, suffix)
		if n, err := strconv.ParseUint(number, 10, 32); err == nil && found {
			return time.Unix(now.Unix()-int64(n)*int64(unit.Seconds()), 0), nil
		}
	}
	for _, layout := range []string{
		time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime,
	} {
		if when, err := time.Parse(layout, text); err == nil {
			return when, nil
		}
	}
	return time.Time{}, fmt.Errorf(
		"--since %q is neither an age such as 12h, 30d or 2w nor a date such as 2026-01-31", text)
}

func (o *archiveExportOptions) run(cmd *cobra.Command, a *app, shared *archiveOptions) error {
	machine, err := shared.machine(cmd.Context(), a, true)
	if err = cmp.Or(err, o.check(cmd, a), needHome(machine)); err != nil {
		return err
	}
	result, err := archive.Export(cmd.Context(), machine, o.ExportOptions)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		a.warnf("%s", warning)
	}
	switch {
	case a.json:
		err = a.stdout.JSON(result)
	case o.Stream != nil:
		o.print(archivePage{a.stderr, a.env}, result)
	default:
		o.print(archivePage{a.stdout, a.env}, result)
	}
	if err == nil && (!result.Written || len(result.Failed) > 0) {
		return errFindings
	}
	return err
}

func (o *archiveExportOptions) print(p archivePage, result *archive.Exported) {
	if !result.Written {
		p.Printf("%s\n", term.Red("No archive was written, because of --fail-on-secrets."))
		p.secrets("Secrets that would be copied as they are", result.Secrets)
		p.Wrap("  ", `If a line holds no secret, put "lore-ignore" in a comment on it.`)
		return
	}
	p.Printf("Wrote %s\n", term.Bold(p.path(result.Archive)))
	p.tiers(result.Tiers)
	p.variables(result.Variables)
	if o.KeepSecrets && len(result.Variables) > 0 {
		p.Wrap("  ", "Or import with --restore-secrets, since their values are in secrets.enc.")
	}
	p.secrets("Secrets copied as they are", result.Secrets)
	p.links(result.Links)
	p.notes("Taken because the setup needs it", result.Followed)
	p.notes("Left behind", result.LeftBehind)
	p.notes("Not exported", result.Failed)
}
