package page

import (
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
)

const (
	contextLines   = 2   // Above and below a place.
	maxMarkedLines = 8   // Of the place itself.
	maxContext     = 200 // Characters on each side of the marked text, and in a line of context.
	maxMarked      = 600 // Characters of one marked line.
)

// A quote is a place of a finding, with the lines around it.
type quote struct {
	Path  string       `json:"path"`
	Line  int          `json:"line"`
	Lines []quotedLine `json:"lines"`
}

// A quotedLine is Before, Marked and After, joined. A line of context has only Before.
type quotedLine struct {
	Number int    `json:"number"`
	Before string `json:"before"`
	Marked string `json:"marked,omitempty"`
	After  string `json:"after,omitempty"`
}

// context quotes a place from its redacted document. Of a file that is not guidance, it has only the finding's text.
func (r *reading) context(place report.Place) []quotedLine {
	var doc *document.Document
	if file := r.byName[place.Path]; file != nil {
		doc, _ = file.Document() // A notice tells of a file that cannot be read.
	}
	if doc != nil && place.Line >= 1 && place.Line <= len(doc.Lines) {
		return linesAround(doc, place)
	}
	if place.Text == "" {
		return []quotedLine{}
	}
	return []quotedLine{{Number: place.Line, Marked: head([]rune(redact(place.Text)), maxMarked)}}
}

func linesAround(doc *document.Document, place report.Place) (lines []quotedLine) {
	last := min(max(place.Line, place.EndLine), place.Line+maxMarkedLines-1)
	for number := max(1, place.Line-contextLines); number <= min(len(doc.Lines), last+contextLines); number++ {
		saved := doc.Lines[number-1]
		text := redact(saved)
		runes := []rune(text)
		if number < place.Line || number > last {
			lines = append(lines, quotedLine{Number: number, Before: head(runes, maxContext)})
			continue
		}
		from, to := 0, len(runes)
		// Columns count in the line as it was saved, so a redacted line is marked whole.
		changed := func(w document.Warning) bool { return w.Line == number || w.Range.End.Line == number }
		if text == saved && !slices.ContainsFunc(doc.Warnings, changed) {
			from, to = markedRange(place, number, len(runes))
		}
		lines = append(lines, quotedLine{
			number, tail(runes[:from], maxContext), head(runes[from:to], maxMarked), head(runes[to:], maxContext),
		})
	}
	blank := func(line quotedLine) bool {
		return line.Number != place.Line && strings.TrimSpace(line.Before+line.Marked) == ""
	}
	for blank(lines[0]) {
		lines = lines[1:]
	}
	for blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// markedRange returns the characters of one line that a place covers.
func markedRange(place report.Place, number, length int) (from, to int) {
	to = length
	if number == place.Line && place.Column > 0 {
		from = min(place.Column-1, length)
	}
	if number == place.EndLine && place.EndColumn > 0 {
		to = min(max(place.EndColumn-1, from), length)
	}
	return from, to
}

func head(text []rune, most int) string {
	if len(text) > most {
		return reveal(string(text[:most])) + "…"
	}
	return reveal(string(text))
}

func tail(text []rune, most int) string {
	if len(text) > most {
		return "…" + reveal(string(text[len(text)-most:]))
	}
	return reveal(string(text))
}
