package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

const maxInvisible = 1000 // In one file's fix. A second run removes more.

// checkInvisible reports, once for a file, the characters that a model reads and a reviewer does not see.
func checkInvisible(p *pass) {
	for file := range p.prose() {
		f := report.Finding{
			Severity: report.Warning, Remedy: "Remove what you cannot see.",
			Fix: &report.Fix{Title: "Remove the invisible characters"},
		}
		var first rune
		for i, line := range savedLines(file) {
			if !strings.ContainsFunc(line, isInvisible) || p.silenced(file, i+1) {
				continue
			}
			runes := []rune(line)
			for at, r := range runes {
				if !isInvisible(r) || isPartOfText(runes, at) || len(f.Fix.Edits) == maxInvisible {
					continue
				}
				if first == 0 {
					first, f.Place = r, report.Place{Line: i + 1, Column: at + 1, EndLine: i + 1, EndColumn: at + 2}
				}
				if isTag(r) || r == '\u202d' || r == '\u202e' { // These hide text, or show it in another order.
					f.Severity = report.Error
				}
				f.Fix.Edits = append(f.Fix.Edits,
					report.Edit{Path: file.Name, Line: i + 1, Column: at + 1, EndLine: i + 1, EndColumn: at + 2})
			}
		}
		if first != 0 {
			f.Message = fmt.Sprintf("The file has %s, which a model reads and people do not see. The first is %U.",
				term.Count(len(f.Fix.Edits), "invisible character"), first)
			p.add(file, "invisible", f)
		}
	}
}

func isInvisible(r rune) bool {
	return r >= '\u200b' && r <= '\u200f' || r >= '\u202a' && r <= '\u202e' || r >= '\u2060' && r <= '\u2069' ||
		r == '\ufeff' ||
		isTag(r)
}

func isTag(r rune) bool { return r >= 0xe0000 && r <= 0xe007f }

// isPartOfText reports whether an emoji, a flag or a script needs the invisible character at an index.
func isPartOfText(line []rune, at int) bool {
	const blackFlag, longestFlag = 0x1f3f4, 7
	switch r := line[at]; {
	case isTag(r):
		return slices.Contains(line[max(0, at-longestFlag):at], blackFlag)
	case r == '\u200c' || r == '\u200d':
		return at > 0 && line[at-1] >= utf8.RuneSelf && !isInvisible(line[at-1])
	case r == '\u200b': // It parts words in scripts that have no blanks, and keeps a quoted fence from being one.
		return at > 0 && unicode.In(line[at-1], unicode.Thai, unicode.Khmer, unicode.Lao, unicode.Myanmar) ||
			at+1 < len(line) && line[at+1] == '`'
	case unicode.Is(unicode.Bidi_Control, r):
		return slices.ContainsFunc(line[max(0, at-80):min(len(line), at+80)],
			func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) })
	}
	return false
}
