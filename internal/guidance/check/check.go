// Package check runs lore's rules on a workspace. The kinds of conflict and the lint rules are one list, in rules.go,
// and each rule is a file.
//
// A rule only says what it has found. Severity, ignore marks and narrowing are applied in pass.go, and --since in
// since.go, for all rules alike.
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/workspace"
)

// The two checks. Each is a command that runs its part of the rules.
const (
	Conflicts = "conflicts"
	Lint      = "lint"
)

// Options narrow a run. The zero value runs every rule on the whole project.
type Options struct {
	Only   string // [Conflicts] or [Lint].
	Within string // A folder of the project, with slashes. Only what applies there or deeper is kept.
	Since  string // A git ref. Only what is new since the branch left it is kept.
	// Base stands in for Since, for a caller that has already opened the project as it was.
	Base *workspace.Workspace

	Cache *Cache // Optional.

	NoUserFiles bool // Leaves out the user's own files.
}

// A Result is what a run has found, and what it could not look at.
type Result struct {
	report.Report
	// Overrides are the disagreements that the text says are meant. They never fail a run.
	Overrides []report.Finding
	Resolved  []report.Finding // With Since or Base, the findings that have gone.
	Notices   []workspace.Notice
	Files     int // How many guides were read.
}

// Incomplete reports whether some of the project's own guidance could not be read.
func (r *Result) Incomplete() bool {
	return slices.ContainsFunc(r.Notices, func(n workspace.Notice) bool { return n.Incomplete })
}

// Run checks a workspace.
func Run(ctx context.Context, ws *workspace.Workspace, opts Options) (*Result, error) {
	if opts.Only == Conflicts && !host.Exists(filepath.Join(ws.Root, record.Name)) {
		ws = ws.GuidesOnly() // Only a review compares the other kinds.
	}
	checker, err := Start(ctx, ws, opts)
	if err != nil {
		return nil, err
	}
	notices, err := ws.Read(ctx, checker)
	if err != nil {
		return nil, err
	}
	return checker.Finish(notices)
}

// A Checker is a run in progress, for a caller that has other consumers of the same workspace. It passes them all to
// [workspace.Workspace.Read], and then calls Finish.
type Checker struct{ pass *pass }

// Start prepares a run.
func Start(ctx context.Context, ws *workspace.Workspace, opts Options) (Checker, error) {
	rules, err := chooseRules(ws, opts.Only)
	if err != nil {
		return Checker{}, err
	}
	guidance, err := ws.Guidance(ctx)
	if err != nil {
		return Checker{}, err
	}
	opts.Within = cmp.Or(opts.Within, ".")
	return Checker{
		&pass{ctx: ctx, Workspace: ws, guidance: guidance, options: opts, rules: rules, ids: report.IDs{}},
	}, nil
}

// Consume runs the rules that need only one batch of files.
func (c Checker) Consume(ctx context.Context, batch workspace.Batch) error {
	p := c.pass
	for _, file := range batch.Files {
		if file.Kind == discover.Guide && parsed(file) != nil && (!file.IsUsers() || !p.options.NoUserFiles) {
			p.files++
		}
	}
	p.batch = &comparison{Batch: batch}
	p.runRules(true)
	return ctx.Err()
}

// Finish runs the rules that need the whole project.
func (c Checker) Finish(notices []workspace.Notice) (*Result, error) {
	p := c.pass
	p.runRules(false)
	if p.options.Since != "" || p.options.Base != nil {
		if err := p.dropOlder(); err != nil {
			return nil, err
		}
	}
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	if p.options.Cache != nil {
		p.options.Cache.age()
	}
	return p.result(notices), nil
}

func (p *pass) result(notices []workspace.Notice) *Result {
	r := &Result{Notices: append(notices, p.notices...), Files: p.files}
	r.Check, r.Within, r.Rules = cmp.Or(p.options.Only, "check"), p.options.Within, map[string]string{}
	switch p.options.Only {
	case Conflicts:
		r.Noun = "conflict"
	case "":
		r.Parts = []string{Conflicts, Lint}
	}
	for _, rule := range p.rules {
		r.Rules[rule.Name] = rule.Summary
	}
	slices.SortStableFunc(p.drafts, func(a, b draft) int {
		return cmp.Or(
			cmp.Compare(a.Check, b.Check), cmp.Compare(a.rank, b.rank),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line),
		)
	})
	for _, d := range p.drafts {
		if d.override {
			r.Overrides = append(r.Overrides, d.Finding)
		} else {
			r.Findings = append(r.Findings, d.Finding)
		}
	}
	for _, d := range p.resolved {
		if !d.override {
			r.Resolved = append(r.Resolved, d.Finding)
		}
	}
	if len(p.guidance.Files) == 0 && len(p.guidance.Unseen) > 0 && p.options.Only == Conflicts {
		message := "this agent loads no file here, and passes over " + p.guidance.Unseen[0].Name + "; try --agent all"
		r.Notices = append(r.Notices, workspace.Notice{Kind: workspace.Discovery, Message: message})
	}
	return r
}
