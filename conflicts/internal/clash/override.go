package clash

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/internal/guidance/applies"
)

// excuse weighs what the text around two claims says of their disagreement. It marks a stated override, lowers the
// level where there is room for doubt, and returns false if there is no clash after all.
func (f *finder) excuse(clash *Clash, a, b *claim.Claim) bool {
	together := a.Source == b.Source
	switch {
	case together && differentParts(a, b), contrasted(a.Title, b.Title):
		return false
	case b.Awareness == claim.Overrides, !together && (b.Awareness == claim.Alludes || f.carvesOut(a, b)):
		clash.Override = true
	case excepts(a, b) || excepts(b, a):
		return false
	case a.Awareness == claim.Overrides && (together || slices.Equal(f.sources[a.Source].AppliesTo, f.sources[b.Source].AppliesTo)):
		clash.Override = true
	case len(a.Exceptions)+len(b.Exceptions) > 0:
		certain := clash.Level == Certain
		clash.Level = Likely
		return certain && !together
	case (b.Departs || b.Awareness == claim.Qualifies) && !together:
		clash.Level = Likely
	}
	return true
}

// differentParts reports whether two claims of one file stand under headings for different parts of the project.
func differentParts(a, b *claim.Claim) bool {
	return len(a.Component) > 0 && len(b.Component) > 0 && !slices.Equal(a.Component, b.Component)
}

// contrasted reports whether two headings name two cases of one thing: "Mains power" and "Battery power".
func contrasted(a, b lex.Set) bool {
	return len(a) == 2 && len(b) == 2 && a[1] == b[1] && a[0] != b[0] && !a[1].Is(lex.Weak) && (!a[0].Is(lex.Verb) || !b[0].Is(lex.Verb))
}

// carvesOut reports whether a's exceptions name the folder of b.
func (f *finder) carvesOut(a, b *claim.Claim) bool {
	source := f.sources[b.Source]
	if a.Yields || slices.ContainsFunc(a.SetApart, func(apart claim.Apart) bool {
		near := apart.Firmly || apart.By.Block == a.Block && !a.Says(apart.Folder)
		return near && claim.NamesFolder(apart.Folder, source.AppliesTo)
	}) {
		return true
	}
	return slices.ContainsFunc(a.Exceptions, func(w *lex.Word) bool {
		return claim.NamesFolder(w, source.AppliesTo) || source.Folder.Has(w) && !w.Is(lex.Weak) && !a.Says(w)
	})
}

// excepts reports whether b is about what a leaves out.
func excepts(a, b *claim.Claim) bool {
	return slices.ContainsFunc(a.Exceptions, func(w *lex.Word) bool { return !w.Is(lex.Weak) && !a.Says(w) && b.Implies(w) })
}

// inheritOverrides excuses a statement that repeats, further down, an override made above it.
func (f *finder) inheritOverrides(clashes []Clash) {
	overridden := map[*claim.Statement][]*claim.Statement{}
	for i := range clashes {
		c := &clashes[i]
		if c.Override {
			if len(overridden[c.A]) < maxBucket {
				overridden[c.A] = append(overridden[c.A], c.B)
			}
			continue
		}
		c.Override = slices.ContainsFunc(overridden[c.A], func(middle *claim.Statement) bool {
			return middle.Source != c.A.Source && applies.Overlap(f.sources[middle.Source].AppliesTo, f.sources[c.B.Source].AppliesTo) &&
				!slices.ContainsFunc(f.found[c.B], func(other Clash) bool { return other.A == middle })
		})
	}
}
