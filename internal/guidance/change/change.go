// Package change tells a reviewer what a change to a project does to its agents: which statements come, go and change,
// which files start or stop loading, what each chain costs, and which findings are new.
package change

import (
	"context"
	"errors"
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/twins"
	"github.com/lore/lore/internal/guidance/workspace"
)

// A Diff is the effects of a change. Its lists are never nil. The user's own files are no part of it.
type Diff struct {
	Statements []Statement      `json:"statements"` // Bans that are lifted or reversed come first.
	Loads      []Load           `json:"loads"`
	Tokens     []Cost           `json:"tokens"`
	Findings   []report.Finding `json:"findings"` // The new ones.
	Resolved   []report.Finding `json:"resolved"`
	LeftBehind []Twin           `json:"left_behind"`

	Notices []workspace.Notice `json:"-"`
}

// A Twin is a copy of a guide that did not change when the guide did.
type Twin struct {
	Path string `json:"path"`
	Of   string `json:"of"`
}

// Since compares a project with what it was where its branch left ref.
func Since(ctx context.Context, ws *workspace.Workspace, ref string) (_ *Diff, err error) {
	base, err := ws.AtBase(ctx, ref)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	before, err := base.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	after, err := ws.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	result, err := check.Run(ctx, ws, check.Options{Base: base, NoUserFiles: true})
	if err != nil {
		return nil, err
	}
	d := &Diff{
		Statements: compareStatements(written(before), written(after)),
		Loads:      compareLoads(before, after), Tokens: compareCosts(ws.Root, before, after),
		Findings: append([]report.Finding{}, result.Findings...),
		Resolved: append([]report.Finding{}, result.Resolved...),
		Notices:  result.Notices,
	}
	d.LeftBehind = leftBehind(before, d.Statements)
	return d, ctx.Err()
}

// IsEmpty reports whether the change does nothing to agents.
func (d *Diff) IsEmpty() bool {
	return len(d.Statements)+len(d.Loads)+len(d.Tokens)+len(d.Findings)+len(d.Resolved) == 0
}

// written returns, by name, the project's files that are written for agents, whether they load or not.
func written(guidance *discover.Guidance) map[string]*discover.File {
	files := map[string]*discover.File{}
	for _, file := range slices.Concat(guidance.Unseen, guidance.Files) {
		if file.Scope == discover.InProject && file.Kind != discover.Doc {
			files[file.Name] = file
		}
	}
	return files
}

func leftBehind(before *discover.Guidance, statements []Statement) []Twin {
	changed := map[string]bool{}
	for _, s := range statements {
		changed[s.Path] = true
		if s.From != nil {
			changed[s.From.Path] = true
		}
	}
	left := []Twin{}
	for _, pair := range twins.Find(slices.Concat(before.Files, before.Unseen)) {
		switch a, b := pair.A.File.Name, pair.B.File.Name; {
		case changed[a] && !changed[b]:
			left = append(left, Twin{b, a})
		case changed[b] && !changed[a]:
			left = append(left, Twin{a, b})
		}
	}
	return left
}
