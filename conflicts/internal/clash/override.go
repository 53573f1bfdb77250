package clash

import (
	"path"
	"strings"
	"unicode"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/applies"
)

// excused reports whether the text says that a disagreement is meant: the nested statement knows of the general one,
// or the general one leaves out the other's folder, or allows exceptions without naming any folder.
func (c comparison) excused(a, b *claim.Claim) bool {
	if c.sameScope(a, b) {
		return a.Excuse != "" || b.Excuse != ""
	}
	general, nested := a, b
	if applies.Depth(c.folder(a)) > applies.Depth(c.folder(b)) {
		general, nested = b, a
	}
	if nested.Excuse != "" || nested.NamesParent || answers(nested, general) {
		return true
	}
	named := foldersNamed(general.Section, c.folder(general))
	return applies.To(named, c.folder(nested)) || general.Excuse != "" && !strings.Contains(general.Excuse, "/")
}

// answers reports whether a nested statement gives the general one's number beside its own: "120 here, not 88".
func answers(nested, general *claim.Claim) bool {
	isNumeric := general.Kind == claim.Amount || general.Kind == claim.Version
	number := strings.TrimFunc(general.Value, func(r rune) bool { return !unicode.IsDigit(r) })
	return isNumeric && number != "" && !strings.Contains(nested.Value, number) && strings.Contains(nested.Text, number)
}

// foldersNamed returns the paths in the code spans of a short section. A long one names folders for other reasons.
func foldersNamed(section *document.Section, writtenIn string) (folders []string) {
	if len(section.Blocks) > maxCarveOutBlocks {
		return nil
	}
	for _, block := range section.Blocks {
		for i := range block.Statements {
			for _, span := range block.Spans(i) {
				if folder := path.Join(writtenIn, span.Text); span.Kind == document.CodeSpan && folder != writtenIn {
					folders = append(folders, folder)
				}
			}
		}
	}
	return folders
}

func (c comparison) folder(x *claim.Claim) string { return applies.Home(c.sources[x.Source].AppliesTo) }

// extendOverrides lets an override cover the folders below it that say the same.
func (c comparison) extendOverrides(pairs []Pair) {
	type exception struct {
		rule          *claim.Statement
		value, folder string
	}
	stated := map[exception]bool{}
	for _, p := range pairs {
		if p.Level == Override {
			stated[exception{p.A.Statement, p.B.Value, c.folder(p.B)}] = true
		}
	}
	for i, p := range pairs {
		for _, folder := range ancestors(c.folder(p.B))[1:] {
			if stated[exception{p.A.Statement, p.B.Value, folder}] {
				pairs[i].Level = Override
			}
		}
	}
}
