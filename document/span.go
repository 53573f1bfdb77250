package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/codespan"
)

// SpanKind says what a [Span] is.
type SpanKind int

// The kinds of span.
const (
	CodeSpan SpanKind = iota // `make test`
	Link                     // [label](target), or an image.
	Mention                  // A word that starts with @, outside code. Some agents include the file that it names.
)

// A Span is a code span, a link or a mention in a statement.
type Span struct {
	Kind SpanKind
	// Text is the code without its backticks, the link's target, or the mention without its @. A mention keeps the
	// punctuation after it, since agents differ on that, and a `\ ` in it is a space.
	Text string
	// Range is where Text is written in the file.
	Range Range
	// From and To are the span's bytes in the statement's Text: the code with its backticks, the link's label, or
	// the mention with its @. They are equal for an image, which leaves no text.
	From, To int
}

// Spans returns the spans of Statements[i], in the order of their ranges. A statement of a [Code] block has none.
func (b *Block) Spans(i int) (spans []Span) {
	if b.Kind == Code {
		return nil
	}
	text, start := b.Statements[i].Text, 0
	parts := []string{text}
	if b.Kind == Row && strings.Join(b.Cells, cellSeparator) == text {
		parts = b.Cells // No span reaches from one cell into the next.
	}
	for _, part := range parts {
		done := start
		for code := range codespan.All(part) {
			code.From, code.To = start+code.From, start+code.To
			spans = b.appendMentions(spans, i, done, code.From)
			from, to := code.Inside()
			spans = append(spans, Span{CodeSpan, text[from:to], b.RangeOf(i, from, to), code.From, code.To})
			done = code.To
		}
		spans = b.appendMentions(spans, i, done, start+len(part))
		start += len(part) + len(cellSeparator)
	}
	if i >= len(b.traces) || len(b.traces[i].links) == 0 {
		return spans
	}
	t := &b.traces[i]
	for _, l := range t.links {
		to := t.textOffset(l.labelEnd)
		from := min(t.textStart(l.labelStart), to)
		spans = append(spans, Span{Link, l.target, b.source.between(l.targetStart, l.targetEnd), from, to})
	}
	slices.SortStableFunc(spans, func(x, y Span) int {
		return cmp.Or(x.Range.Start.Line-y.Range.Start.Line, x.Range.Start.Column-y.Range.Start.Column)
	})
	return spans
}

// appendMentions adds the mentions in Statements[i].Text[start:end], which holds no code span.
func (b *Block) appendMentions(spans []Span, i, start, end int) []Span {
	text := b.Statements[i].Text[:end]
	madeOfTag := i < len(b.traces) && len(b.traces[i].pieces) == 0 // An @ in a tag's attribute is no mention.
	if madeOfTag || !strings.Contains(text[start:], "@") {
		return spans
	}
	for from := start; from < end; {
		to := from
		for to < end && !endsWord(text, to) {
			to++
		}
		if to-from > 1 && text[from] == '@' {
			path := strings.ReplaceAll(text[from+1:to], `\ `, " ")
			spans = append(spans, Span{Mention, path, b.RangeOf(i, from+1, to), from, to})
		}
		from = to + 1
	}
	return spans
}

// endsWord reports whether a byte is a backtick, or belongs to a space that no backslash escapes.
func endsWord(text string, at int) bool {
	const wideSpace = "\u3000"
	if text[at] == ' ' {
		return at == 0 || text[at-1] != '\\'
	}
	return text[at] == '`' || strings.Contains(text[max(0, at-2):min(len(text), at+3)], wideSpace)
}
