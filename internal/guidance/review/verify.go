package review

import (
	"context"
	"path"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/record"
)

const (
	maxLineError  = 10 // How far off a reader's line number may be.
	maxWhyColumns = 400
	maxFindings   = 200 // Of one answer.
)

// verify returns a reader's finding with its kind and its lines mended, and whether the project bears it out.
func (p *Plan) verify(ctx context.Context, task *Task, f record.Finding) (record.Finding, bool) {
	f.Kind, f.Why = record.Fact, term.Truncate(secret.Hide(strings.Join(strings.Fields(f.Why), " ")), maxWhyColumns)
	if !p.mend(&f.A) || !task.holds(f.A) {
		return f, false
	}
	if f.B == nil {
		isNamed := record.Quote{Line: f.A.Line, Quote: path.Base(f.Absent)}.Find(p.project.Lines(f.A.Path), 1) > 0
		return f, task.Kind == Facts && isNamed && p.project.Tree.Absent(ctx, f.Absent)
	}
	f.Absent = ""
	if !p.mend(f.B) || f.A == *f.B {
		return f, false
	}
	a, b := p.project.Guides[f.A.Path], p.project.Guides[f.B.Path]
	if b == nil {
		return f, task.Kind == Facts
	}
	if f.Kind = record.Conflict; a.Order > b.Order || a == b && f.A.Line > f.B.Line ||
		a.Order == b.Order && a.Name > b.Name {
		f.A, *f.B = *f.B, f.A
	}
	return f, loadTogether(a, b)
}

func (p *Plan) mend(q *record.Quote) bool {
	q.Path = path.Clean(q.Path)
	q.Line = q.Find(p.project.Lines(q.Path), maxLineError)
	return q.Line > 0
}

// loadTogether reports whether two files govern one place. A rule that loads only when it is mentioned may meet any.
func loadTogether(a, b *discover.File) bool {
	return len(a.AppliesTo) == 0 || len(b.AppliesTo) == 0 || applies.Overlap(a.AppliesTo, b.AppliesTo)
}
