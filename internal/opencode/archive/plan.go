package archive

import (
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
)

// An Action is what an import or an undo does with one thing.
type Action string

// The actions.
const (
	Add       Action = "add"
	Replace   Action = "replace"
	Merge     Action = "merge"
	Unchanged Action = "unchanged"
	Conflict  Action = "conflict" // This machine has another version, which stays.
	Skip      Action = "skip"
	Failed    Action = "failed"
	Restore   Action = "restore"
	Remove    Action = "remove"
)

// An Outcome is an action, with its reason where that is not plain.
type Outcome struct {
	Action Action `json:"action"`
	Reason string `json:"reason"`
}

func failed(err error) Outcome { return Outcome{Failed, host.Cause(err).Error()} }

// A Plan is all that an import will do. After [Plan.Apply], it is what the import did. It holds no secret that can be
// printed.
type Plan struct {
	Archive  string   `json:"archive"`
	Applied  bool     `json:"applied"`
	Undoable bool     `json:"undoable"` // It changed files or memories, and is what an undo takes back.
	Tiers    []string `json:"tiers"`

	Files       []*FileItem       `json:"files"`
	Servers     []*ServerItem     `json:"servers"`
	Plugins     []*PluginItem     `json:"plugins"`
	ConfigRules []*ConfigRuleItem `json:"config_rules"`
	Projects    []ProjectItem     `json:"projects"`
	Sessions    []*SessionItem    `json:"sessions"`
	Credentials []*CredentialItem `json:"credentials"`
	Permissions []*PermissionItem `json:"permissions"`
	Memories    []*MemoriesItem   `json:"memories"`

	Missing []Note `json:"missing"` // What the source's setup needs, and the archive lacks.
	Needs   []Need `json:"needs"`   // What this machine lacks, once the plan is applied.

	Links      []ocm.Link `json:"links"`       // Never created.
	Variables  []Variable `json:"variables"`   // To be set in the service's environment.
	BeyondUndo []string   `json:"beyond_undo"` // Tiers.
	Skipped    []Note     `json:"skipped"`     // Whole tiers.
	Warnings   []string   `json:"warnings"`

	importer *importer
}

func newPlan(archive string) *Plan {
	return &Plan{
		Archive: archive, Tiers: []string{}, Files: []*FileItem{}, Servers: []*ServerItem{}, Plugins: []*PluginItem{},
		ConfigRules: []*ConfigRuleItem{}, Projects: []ProjectItem{}, Sessions: []*SessionItem{},
		Credentials: []*CredentialItem{}, Permissions: []*PermissionItem{}, Memories: []*MemoriesItem{},
		Links: []ocm.Link{}, Variables: []Variable{}, BeyondUndo: []string{}, Skipped: []Note{}, Warnings: []string{},
		Missing: []Note{}, Needs: []Need{},
	}
}

// A ProjectItem is a project of the source machine, and its place on this one.
type ProjectItem struct {
	ID string `json:"id"`
	pathmap.Place

	project pathmap.Project
}

// Count returns how many items have one of the actions. The memories of a project are one item.
func (p *Plan) Count(actions ...Action) (n int) {
	for _, outcome := range p.outcomes() {
		if slices.Contains(actions, outcome.Action) {
			n++
		}
	}
	return n
}

func (p *Plan) outcomes() []Outcome {
	return slices.Concat(outcomes(p.Files), outcomes(p.Servers), outcomes(p.Sessions), outcomes(p.Credentials),
		outcomes(p.Permissions), outcomes(p.Memories))
}

func (o *Outcome) outcome() Outcome { return *o }

func outcomes[Item interface{ outcome() Outcome }](items []Item) (list []Outcome) {
	for _, item := range items {
		list = append(list, item.outcome())
	}
	return list
}

// Incomplete reports whether an item failed, or a tier that the user named could not be imported.
func (p *Plan) Incomplete() bool { return p.Count(Failed) > 0 || p.importer.missedTier }
