// Package codespan finds Markdown's code spans: text between two runs of backticks of the same length.
//
// It is the scanner behind document's spans. Use it directly for text that is not a statement, such as a title.
package codespan

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A Span is text[From:To], with its backticks.
type Span struct {
	From, To int
	Ticks    int // How many backticks stand on each side.
}

// Inside returns the bounds of what lies between the backticks.
func (s Span) Inside() (from, to int) { return s.From + s.Ticks, s.To - s.Ticks }

// A Scanner finds the spans of one text, from left to right, in linear time.
type Scanner struct {
	Text string
	// lastRun says where the last run of each length starts. It is filled when a search first reaches the end of the
	// text, so that no later search has to.
	lastRun map[int]int
}

// At returns the span that the backticks at an offset open. If nothing closes it, the span is only those backticks.
func (s *Scanner) At(from int) (span Span, closed bool) {
	ticks := s.runAt(from)
	span = Span{From: from, To: from + ticks, Ticks: ticks}
	if s.lastRun != nil && s.lastRun[ticks] <= from {
		return span, false
	}
	for at, length := range s.runs(span.To) {
		if length == ticks {
			span.To = at + length
			return span, true
		}
	}
	s.lastRun = map[int]int{}
	for at, length := range s.runs(span.To) {
		s.lastRun[length] = at
	}
	return span, false
}

// runs yields the offset and length of each run of backticks from an offset on.
func (s *Scanner) runs(at int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for {
			gap := strings.IndexByte(s.Text[at:], '`')
			if gap < 0 {
				return
			}
			length := s.runAt(at + gap)
			if !yield(at+gap, length) {
				return
			}
			at += gap + length
		}
	}
}

func (s *Scanner) runAt(at int) int {
	return len(s.Text) - at - len(strings.TrimLeft(s.Text[at:], "`"))
}

// All yields the spans of a text in order.
func All(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		scanner := Scanner{Text: text}
		for at := 0; ; {
			gap := strings.IndexByte(text[at:], '`')
			if gap < 0 {
				return
			}
			span, closed := scanner.At(at + gap)
			if closed && !yield(span) {
				return
			}
			at = span.To
		}
	}
}

// ReplaceInProse replaces the matches of a pattern that do not start inside a span.
func ReplaceInProse(text string, pattern *regexp.Regexp, replacement string) string {
	spans := slices.Collect(All(text))
	var out strings.Builder
	done := 0
	for _, match := range pattern.FindAllStringIndex(text, -1) {
		for len(spans) > 0 && spans[0].To <= match[0] {
			spans = spans[1:]
		}
		if len(spans) == 0 || match[0] < spans[0].From {
			out.WriteString(text[done:match[0]] + replacement)
			done = match[1]
		}
	}
	return out.String() + text[done:]
}

// Prose returns text with a space in place of each span.
func Prose(text string) string {
	var out strings.Builder
	done := 0
	for span := range All(text) {
		out.WriteString(text[done:span.From] + " ")
		done = span.To
	}
	return out.String() + text[done:]
}

// Unquote returns text without the backticks around its spans.
func Unquote(text string) string {
	var out strings.Builder
	done := 0
	for span := range All(text) {
		from, to := span.Inside()
		out.WriteString(text[done:span.From] + text[from:to])
		done = span.To
	}
	return out.String() + text[done:]
}

// Leading returns the content of the span that a text starts with, or "".
func Leading(text string) string {
	if !strings.HasPrefix(text, "`") {
		return ""
	}
	span, closed := (&Scanner{Text: text}).At(0)
	if !closed {
		return ""
	}
	from, to := span.Inside()
	return text[from:to]
}
