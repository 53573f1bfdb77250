// Package lint finds guidance that is stale, cut off, unseen, repeated or secret. Each rule is a file.
package lint

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/settings"
)

// maxQuoted bounds the bytes of its line that a finding holds, since one long line may have many findings.
const maxQuoted = 2000

type rule struct {
	name, summary string
	check         func(*linter)
}

func rules() []rule {
	return []rule{
		{"stale", "Guidance names a path, script or package manager that the project does not have.", checkStale},
		{"cut-off", "Guidance lies past an agent's size cap, or past the project's token budget.", checkCutOff},
		{"unseen", "Guidance never reaches the agent.", checkUnseen},
		{"repeated", "An agent is told the same thing twice.", checkRepeated},
		{"secret", "A guidance file holds a secret.", checkSecret},
	}
}

// A linter is one run over a project.
type linter struct {
	ctx      context.Context
	env      host.Env
	project  *discover.Project
	guidance *discover.Guidance
	settings settings.Settings
	folder   string

	rule     string
	ids      report.IDs
	findings []report.Finding
}

// Run checks the guidance that applies in a folder of the project, or deeper. It also returns the scan's warnings.
func Run(ctx context.Context, env host.Env, project *discover.Project, folder string) (r report.Report, warnings []string, err error) {
	l := &linter{ctx: ctx, env: env, project: project, folder: folder, ids: report.IDs{}}
	if l.settings, err = settings.Load(project.Root); err != nil {
		return r, nil, err
	}
	if l.guidance, err = project.Scan(ctx); err != nil {
		return r, nil, err
	}
	r = report.Report{Check: "lint", Rules: map[string]string{}}
	for _, rule := range rules() {
		if l.rule, r.Rules[rule.name] = rule.name, rule.summary; l.settings.Severity[rule.name] != "off" && ctx.Err() == nil {
			rule.check(l)
		}
	}
	slices.SortStableFunc(l.findings, func(a, b report.Finding) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	r.Findings = l.findings
	return r, l.guidance.Warnings, ctx.Err()
}

// add reports a finding in a file. Its subject makes the id, so it must not hold a line number.
func (l *linter) add(file *discover.File, subject string, f report.Finding) {
	place := slices.Concat(file.AppliesTo, []string{file.Name})
	if l.project.Excludes(file.Name) || l.folder != "." && !applies.Overlap(place, []string{l.folder}) {
		return
	}
	if doc := parsed(file); doc != nil && f.Line > 0 && f.Line <= len(doc.Lines) {
		if isIgnored(doc, f.Line) {
			return
		}
		line := doc.Lines[f.Line-1]
		f.Text = strings.TrimSpace(strings.ToValidUTF8(line[:min(len(line), maxQuoted)], ""))
	}
	f.Severity = cmp.Or(report.Severity(l.settings.Severity[l.rule]), f.Severity)
	if file.IsUsers() {
		f.Severity = report.Warning // The exit code depends on the repository alone.
	}
	f.Rule, f.Path, f.Line, f.ID = l.rule, file.Name, max(f.Line, 1), l.ids.Next(l.rule, file.Name, subject)
	l.findings = append(l.findings, f)
}

// parsed returns a file's document, or nil if it cannot be read, which the rule "unseen" reports.
func parsed(file *discover.File) *document.Document {
	if file.Path == "" {
		return nil
	}
	doc, _ := file.Document()
	return doc
}

func isOutside(err error) bool { return errors.Is(err, discover.ErrOutside) }

func isIgnored(doc *document.Document, line int) bool {
	at := sort.Search(len(doc.Sections), func(i int) bool { return doc.Sections[i].Start > line })
	if at == 0 {
		return false
	}
	blocks := doc.Sections[at-1].Blocks
	at = sort.Search(len(blocks), func(i int) bool { return blocks[i].End >= line })
	return at < len(blocks) && slices.Contains(blocks[at].Marks, "ignore")
}
