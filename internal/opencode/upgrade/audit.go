package upgrade

import (
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/opencode/permission"
)

// maxRules bounds the comparison of rules with each other, whose cost is quadratic.
const maxRules = 2000

// An audit is a setup as both versions see it, and the findings so far.
type audit struct {
	ctx    context.Context
	env    host.Env
	root   string
	v1, v2 *permission.Rules
	files  []*file  // Those that either version reads.
	dirs   []string // Likewise, the folders of agents, plugins and tools.

	originals config.Overlay    // The texts of converted files, as they were. v1's rules are read from these.
	pastV2    *permission.Rules // v2's reading of the same.

	instructionsV1, instructionsV2 []*discover.File

	// Which syntaxes occur anywhere. A setup that has only v2's was made for v2, and has no past to compare with.
	usesV1, usesV2 bool

	rule     string // Of the check that is running.
	ids      report.IDs
	findings []report.Finding
	changed  map[spot]bool      // The rules that permission-change has explained.
	defeats  map[[2]spot]bool   // The same, each with the rule that v2 goes by.
	kin      map[string]kinship // By id.
	service  string
}

type fileKind int

const (
	configFile fileKind = iota
	agentFile
	commandFile
)

// A file is a config source, or a Markdown agent or command.
type file struct {
	path, id   string
	kind       fileKind
	layer      config.Layer
	inV1, inV2 bool
	root       *jsonc.Node // As written, with placeholders replaced. Nil if err is set.
	err        error
	bareCR     bool
	reading    *jsonc.Node // What v2 makes of a config or an agent.
	losses     []native.Loss
}

func newAudit(ctx context.Context, env host.Env) (*audit, error) {
	if !host.IsDir(env.Dir) {
		return nil, fmt.Errorf("%s is not a directory; name the folder that OpenCode starts in", env.Dir)
	}
	a := &audit{
		ctx: ctx, ids: report.IDs{}, changed: map[spot]bool{}, defeats: map[[2]spot]bool{}, kin: map[string]kinship{},
	}
	a.v1, a.v2 = permission.Load(env, config.V1), permission.Load(env, config.V2)
	env.Dir = a.v2.Start()
	a.env = env
	if count := len(userRules(a.v2)); count > maxRules {
		return nil, fmt.Errorf("the setup has %d permission rules, which is past the limit of %d", count, maxRules)
	}
	known := map[string]*file{}
	for _, setup := range []*config.Setup{a.v2.Setup, a.v1.Setup} {
		for _, f := range a.filesOf(setup) {
			if known[f.path] == nil {
				known[f.path] = f
				a.read(f)
			}
			f = known[f.path]
			f.inV1, f.inV2 = f.inV1 || setup.Version == config.V1, f.inV2 || setup.Version == config.V2
		}
	}
	a.usesV1 = a.usesV1 || env.Get(permission.PermissionVariable) != ""
	a.readPast()
	return a, a.findInstructions()
}

func (a *audit) filesOf(setup *config.Setup) (files []*file) {
	for _, source := range setup.Sources {
		files = append(files, &file{path: source.Path, layer: source.Layer, root: source.Root, err: source.Err})
	}
	for _, dir := range setup.Dirs {
		if !slices.Contains(a.dirs, dir.Path) {
			a.dirs = append(a.dirs, dir.Path)
		}
		for _, m := range dir.Agents() {
			files = append(files, &file{
				path: m.Path, id: m.ID, kind: agentFile, layer: dir.Layer, root: m.Root, err: m.Err, bareCR: m.BareCR,
			})
		}
		for _, m := range dir.Commands() {
			files = append(files, &file{
				path: m.Path, id: m.ID, kind: commandFile, layer: dir.Layer, root: m.Root, err: m.Err, bareCR: m.BareCR,
			})
		}
	}
	return files
}

func (a *audit) read(f *file) {
	a.files = append(a.files, f)
	var v1, v2 bool
	switch {
	case f.err != nil:
	case f.kind == agentFile:
		f.reading, f.losses = native.ReadAgent(f.root)
		v1, v2 = native.AgentSyntaxes(f.root)
	case f.kind == commandFile:
		f.losses = native.ReadCommand(f.root)
	default:
		f.reading, f.losses = native.Read(f.root)
		v1, v2 = native.Syntaxes(f.root)
	}
	a.usesV1, a.usesV2 = a.usesV1 || v1, a.usesV2 || v2
}

func (a *audit) madeForV2() bool { return a.usesV2 && !a.usesV1 && len(a.originals) == 0 }

// configs returns the config sources that can be parsed.
func (a *audit) configs() []*file {
	return slices.DeleteFunc(slices.Clone(a.files), func(f *file) bool { return f.kind != configFile || f.err != nil })
}

// empty reports whether a file sets nothing. v1 creates a global config that names only its schema.
func (f *file) empty() bool {
	return f.kind == configFile && f.err == nil && !slices.ContainsFunc(f.root.Children, func(n *jsonc.Node) bool {
		return n.Key != "$schema"
	})
}

// eachLoss visits the losses for a reason in the files that v2 reads.
func (a *audit) eachLoss(reason native.Reason, visit func(*file, native.Loss)) {
	for _, f := range a.files {
		for _, loss := range f.losses {
			if loss.Reason == reason && f.inV2 {
				visit(f, loss)
			}
		}
	}
}

// A spot identifies a rule as written, under either version.
type spot struct {
	path, action, resource string
	line                   int
}

func spotOf(rule *permission.Rule) spot {
	return spot{rule.Path, rule.WrittenAction, rule.WrittenResource, rule.Line}
}

// ownRules returns the rules that the user wrote for one agent alone.
func ownRules(agent *permission.Agent) (own []*permission.Rule) {
	if agent == nil {
		return nil
	}
	for _, rule := range agent.Rules {
		if !rule.BuiltIn() && rule.Agent != "" {
			own = append(own, rule)
		}
	}
	return own
}

// userRules returns every rule that the user wrote.
func userRules(rules *permission.Rules) []*permission.Rule {
	all := slices.Clone(rules.Shared)
	for _, agent := range rules.Agents {
		all = append(all, ownRules(agent)...)
	}
	return all
}

func (a *audit) placeOf(rule *permission.Rule) report.Place { return a.place(rule.Path, rule.Line) }

// inV2Syntax reports whether a rule of v2's list stands in a file whose rules were written in v2's syntax.
func (a *audit) inV2Syntax(rule *permission.Rule) bool {
	_, converted := a.originals[rule.Path]
	return !converted && slices.ContainsFunc(a.files, func(f *file) bool {
		return f.path == rule.Path && native.RulesV2(f.root) != nil
	})
}
