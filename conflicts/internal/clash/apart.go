package clash

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
)

// neverMeet reports whether two claims are for different cases, or are one thought, whatever their kind.
func (f *finder) neverMeet(a, b *claim.Claim) bool {
	switch {
	case a.Node == b.Node, a.Node.Lead == b.Node, b.Node.Lead == a.Node:
		return true // A writer who puts two things in one breath means both.
	case a.Section == b.Section && strings.HasSuffix(a.Text, ":") && strings.HasSuffix(b.Text, ":"):
		return true // Allowed here: ... Not allowed here: ...
	case a.Node.Lead == b.Node.Lead && len(a.Node.Cells) > 0 && len(b.Node.Cells) > 0 && a.Node.Cells[0] != b.Node.Cells[0]:
		return true // Each row of a table has its own subject.
	case a.Entry != nil && b.Entry != nil && a.Entry != b.Entry:
		return true
	case len(a.Opening) > 0 && len(b.Opening) > 0 && !slices.ContainsFunc(a.Opening, b.Implies) && !slices.ContainsFunc(b.Opening, a.Implies):
		return true
	}
	return f.lex.Apart(a.Facets, b.Facets) || precludes(a, b) || precludes(b, a)
}

// precludes reports whether a is for the very case that b is not for.
func precludes(a, b *claim.Claim) bool {
	w := a.Absent
	return w != nil && w != b.Absent && (b.Where.Has(w) || b.Conditions.Has(w) || b.Verb == w || len(b.About) > 1 && b.About[0] == w)
}
