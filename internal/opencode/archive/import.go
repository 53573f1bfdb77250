package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/transcript"
	"github.com/lore/lore/internal/opencode/service"
)

// ImportOptions say what to take from an archive, and where to put it.
type ImportOptions struct {
	Archive string
	Tiers   []string // Nil is all that the archive holds.
	DryRun  bool     // The plan will not be applied.

	Rules      pathmap.Rules
	ScanRoots  []string
	DetachedTo string // A folder for the sessions of detached projects.

	OverwriteConfig bool
	MergeConfig     bool
	OverwriteMCP    []string
	DisableMCP      bool

	RestoreSecrets    bool
	RestoreMCPSecrets bool
	SecretsInGit      bool // Restore them even into a file that git would commit.
}

type importer struct {
	Machine
	ImportOptions
	plan       *Plan
	in         *ocm.Archive
	openCode   openCode
	mover      *transcript.Mover
	missedTier bool

	locator pathmap.Locator
	paths   pathmap.Rules // For paths in settings: the user's rules, then the config folder and the home.
	placed  map[pathmap.Project]pathmap.Place

	markers  map[string]bool // The variables that stand for secrets.
	restored ocm.Secrets     // What may be put back.
	sealed   bool            // The user gave no passphrase.

	configs        []*liveConfig
	configServers  []incomingServer // Servers that came in the config tier.
	waiting        []waitingServer
	replacedLayout mcpconfig.Layout  // That of a main config which the archive's replaces.
	claimed        map[string]string // The sums that files are to get, by real path.

	arrivals []arrival
	imported map[string]bool    // The packages that plugins and tools import.
	needed   map[[2]string]bool // The kinds and names in the plan's needs.
}

// PlanImport verifies an archive and works out what importing it would do. It changes nothing, though it may start
// OpenCode's service to ask what is there. Close the plan, which stops that service again.
func PlanImport(ctx context.Context, machine Machine, options ImportOptions) (*Plan, error) {
	in, err := open(ctx, machine, options.Archive, func(member string) bool {
		return options.Tiers == nil || slices.Contains(options.Tiers, tierOf(member))
	})
	if err != nil {
		return nil, err
	}
	i := &importer{
		Machine: machine, ImportOptions: options, plan: newPlan(options.Archive),
		in: in, openCode: openCode{env: machine.Env},
		placed: map[pathmap.Project]pathmap.Place{}, markers: map[string]bool{}, claimed: map[string]string{},
		imported: map[string]bool{}, needed: map[[2]string]bool{},
	}
	i.plan.importer = i
	if err := i.prepare(ctx); err != nil {
		i.plan.Close(ctx)
		return nil, fmt.Errorf("%s: %w", options.Archive, err)
	}
	return i.plan, nil
}

func (i *importer) prepare(ctx context.Context) error {
	for _, step := range []func() error{i.chooseTiers, i.setPaths, i.unseal} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, variable := range variables(i.in.Manifest) {
		i.markers[variable.Name] = true
	}
	i.readConfigs()
	for _, t := range tiers() {
		if !i.wants(t.name) && (t.name != TierMCP || len(i.configServers) == 0) {
			continue
		}
		switch err := t.plan(i, ctx); {
		case ctx.Err() != nil:
			return ctx.Err()
		case isSkip(err):
			i.plan.Skipped = append(i.plan.Skipped, Note{t.name, err.Error()})
			// A missing OpenCode 2 is a failure only if the user named the tier. A failing OpenCode always is.
			i.missedTier = i.missedTier || i.Tiers != nil || i.openCode.usable && !errors.Is(err, errNoPassphrase)
		case err != nil:
			return err
		}
	}
	i.dropWaiting(func(string) bool { return true })
	i.stageConfigs()
	i.stageSecretFiles()
	i.describe()
	i.check()
	return i.refuseTrackedSecrets(ctx)
}

func (i *importer) wants(tier string) bool { return slices.Contains(i.plan.Tiers, tier) }

func (i *importer) warnf(format string, args ...any) {
	i.plan.Warnings = append(i.plan.Warnings, fmt.Sprintf(format, args...))
}

func (i *importer) chooseTiers() error {
	held := i.in.Manifest.Tiers
	for _, name := range i.Tiers {
		if !slices.Contains(held, name) {
			return fmt.Errorf("it has no %s tier; it holds %s", name, strings.Join(held, ", "))
		}
	}
	for _, name := range held {
		switch {
		case i.Tiers != nil && !slices.Contains(i.Tiers, name), i.wants(name), name == homeTier:
		case slices.Contains(TierNames(), name):
			i.plan.Tiers = append(i.plan.Tiers, name)
		default:
			i.plan.Skipped = append(i.plan.Skipped, Note{name, "is not known to this lore"})
		}
	}
	if len(i.OverwriteMCP) > 0 && !i.wants(TierMCP) {
		return errors.New("--overwrite-mcp needs the mcp tier")
	}
	return nil
}

func (i *importer) setPaths() error {
	m := i.in.Manifest
	mapping, err := pathmap.LoadMapping(i.Archive)
	i.locator = pathmap.Locator{
		Env: i.Env, Rules: i.Rules, Mapping: mapping, SourceHome: m.SourceHome, ScanRoots: i.ScanRoots,
	}
	i.paths = slices.Concat(i.Rules, pathmap.Rules{
		{From: m.SourceConfigDir, To: i.ConfigDir}, {From: m.SourceHome, To: i.Env.Home},
	})
	return err
}

// place finds a project on this machine, and enters it in the plan.
func (i *importer) place(ctx context.Context, project pathmap.Project) pathmap.Place {
	for _, known := range i.in.Manifest.Projects {
		if known.ID == project.ID {
			project.Origin, project.RootCommit = known.Origin, known.RootCommit
		}
	}
	if place, ok := i.placed[project]; ok {
		return place
	}
	place := i.locator.Place(ctx, project)
	i.placed[project] = place
	if slices.ContainsFunc(i.plan.Projects,
		func(item ProjectItem) bool { return item.Place == place && place.Source != "" }) {
		return place // Another tier knows the same folder.
	}
	if target, ok := i.Rules.Apply(project.Source); ok && place.Method != pathmap.ByRule {
		i.warnf("--map puts %s at %s, which is not a folder.", project.Source, target)
	}
	i.plan.Projects = append(i.plan.Projects, ProjectItem{project.ID, place, project})
	return place
}

const detached = "its project is detached"

// service returns nil, and no error, for a dry run where OpenCode has never run: there is nothing to ask it, and
// starting it would make its database.
func (i *importer) service(ctx context.Context) (*service.Connection, error) {
	err := i.openCode.find(ctx)
	if err != nil || i.DryRun && i.openCode.unused(ctx) {
		return nil, err
	}
	return i.openCode.connect(ctx)
}

// describe adds what the user must know besides the items.
func (i *importer) describe() {
	p := i.plan
	if i.wants(TierConfig) || i.wants(TierMCP) {
		p.Missing = missing(i.in.Manifest)
	}
	for _, link := range i.in.Manifest.Links {
		if i.wants(tierOf(link.Path)) {
			p.Links = append(p.Links, link)
		}
	}
	for _, v := range variables(i.in.Manifest) {
		_, restored := i.restorable(v.Tier)[v.Name]
		if i.wants(v.Tier) && v.Tier != TierState && !restored {
			p.Variables = append(p.Variables, v)
		}
	}
	for _, name := range []string{TierSessions, TierCredentials, TierPermissions} {
		if i.wants(name) && !slices.ContainsFunc(p.Skipped, func(note Note) bool { return note.Name == name }) {
			p.BeyondUndo = append(p.BeyondUndo, name)
		}
	}
	if unlisted := i.in.Unlisted; len(unlisted) > 0 {
		i.warnf("The manifest does not list %s, which lore passes over.",
			strings.Join(unlisted[:min(len(unlisted), 10)], ", "))
	}
	if (i.RestoreSecrets || i.RestoreMCPSecrets) &&
		!slices.ContainsFunc(p.Files, func(file *FileItem) bool { return file.Secrets }) {
		i.warnf("No secret is restored: only what this run writes gets its secrets back. For what is here already, " +
			"add --overwrite-config or --overwrite-mcp NAME.")
	}
}

// Close stops the service if the plan started it, and discards the unpacked archive.
func (p *Plan) Close(ctx context.Context) {
	p.Warnings = append(p.Warnings, p.importer.openCode.close(ctx)...)
	p.importer.in.Close()
}
