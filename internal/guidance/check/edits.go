package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
)

// placeOf returns where a word stands in a line of a file, or else the line.
func placeOf(file *discover.File, line int, word string) report.Place {
	at := report.Place{Path: file.Name, Line: line}
	if edits := occurrences(file, line, word); len(edits) > 0 {
		at.Column, at.EndLine, at.EndColumn = edits[0].Column, line, edits[0].EndColumn
	}
	return at
}

// replacement returns the fix that replaces a word wherever it stands in some lines, or nil if it stands in none.
func replacement(file *discover.File, lines []int, old, text string) *report.Fix {
	fix := &report.Fix{Title: "Replace it with " + text}
	for _, line := range lines {
		for _, edit := range occurrences(file, line, old) {
			edit.New = text
			fix.Edits = append(fix.Edits, edit)
		}
	}
	if len(fix.Edits) == 0 {
		return nil
	}
	return fix
}

// occurrences returns an edit that deletes each place in a line where a word stands whole. It returns none for a line
// that was redacted, whose columns are not the file's.
func occurrences(file *discover.File, number int, word string) (edits []report.Edit) {
	doc := parsed(file)
	if doc == nil || word == "" || number < 1 || number > len(doc.Lines) ||
		strings.Contains(doc.Lines[number-1], "[REDACTED]") {
		return nil
	}
	line := doc.Lines[number-1]
	line = line[:min(len(line), maxQuoted)]
	joins := func(r rune) bool {
		return unicode.IsLetter(r) && r < utf8.RuneSelf || unicode.IsDigit(r) || r == '_' || r == '-'
	}
	for end := 0; ; {
		at := strings.Index(line[end:], word)
		if at < 0 {
			return edits
		}
		at += end
		end = at + len(word)
		// A path may start with "./" or "/", and a sentence may end after it.
		before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(strings.TrimSuffix(line[:at], "/"), "."))
		after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(line[end:], "."))
		continues := joins(after) ||
			after == ':' && !strings.Contains(word, ".") && !strings.HasPrefix(line[end:], ": ")
		if !joins(before) && before != '.' && (before != ':' || at > 0 && line[at-1] != ':') && !continues {
			column := 1 + utf8.RuneCountInString(line[:at])
			edits = append(edits, report.Edit{
				Path: file.Name, Line: number, Column: column, EndLine: number,
				EndColumn: column + utf8.RuneCountInString(word),
			})
		}
	}
}

// savedLines returns a file's lines as they were saved, with nothing redacted. They must never be quoted.
func savedLines(file *discover.File) []string {
	text, _ := file.Text()
	return host.Lines(host.Decode(text))
}

// Ignore returns the fix that marks the statement at a line, so that no rule reports it. It returns nil where a mark
// cannot stand, as in code or front matter.
func Ignore(file *discover.File, line int) *report.Fix {
	doc, lines := parsed(file), savedLines(file)
	if doc == nil || line < 1 || line > len(lines) {
		return nil
	}
	if block := blockAt(doc, line); block == nil || block.Kind == document.Code {
		return nil
	}
	// In a table, the mark goes inside the last cell.
	column := 1 + utf8.RuneCountInString(
		strings.TrimRight(strings.TrimSuffix(strings.TrimRight(lines[line-1], " \t"), "|"), " \t\\"))
	edit := report.Edit{
		Path: file.Name, Line: line, Column: column, EndLine: line, EndColumn: column, New: " <!-- lore-ignore -->",
	}
	return &report.Fix{Title: "Ignore this statement", Edits: []report.Edit{edit}}
}
