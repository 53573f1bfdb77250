package document

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A passage is the lines of a paragraph, heading, cell or command, from which statements are cut. It traces each
// statement back to those lines.
type passage struct {
	stripped
	lines []line
	done  int // How much of the text has been traced.

	current, currentStart int // The line that was last looked up, and where it starts in the text.
}

// newProse returns the passage of some lines of Markdown.
func newProse(lines []line) passage {
	return passage{stripped: strip(joinLines(lines)), lines: lines}
}

// newVerbatim returns the passage of some lines that have no markup.
func newVerbatim(lines []line) passage {
	text := joinLines(lines)
	return passage{stripped: stripped{original: text, kept: text}, lines: lines}
}

func joinLines(lines []line) string {
	if len(lines) == 1 {
		return lines[0].text
	}
	parts := make([]string, len(lines))
	for i, l := range lines {
		parts[i] = l.text
	}
	return strings.Join(parts, "\n")
}

// place finds an offset of the text in the document's lines.
func (p *passage) place(offset int) place {
	for offset < p.currentStart {
		p.current--
		p.currentStart -= len(p.lines[p.current].text) + 1
	}
	for offset > p.currentStart+len(p.lines[p.current].text) {
		p.currentStart += len(p.lines[p.current].text) + 1
		p.current++
	}
	l := p.lines[p.current]
	return place{l.number, l.offset + offset - p.currentStart}
}

// trace matches the next statement against the passage. The two differ only in blanks and in erased markup.
func (p *passage) trace(text string) (t trace) {
	start := p.done
	for at := skipBlanks(text, 0); at < len(text); at = skipBlanks(text, at) {
		from := skipBlanks(p.kept, p.done)
		length := commonPrefix(text[at:], p.kept[from:])
		if length == 0 {
			break
		}
		p.done = max(from+length, p.entityEnds[from+length])
		if t.pieces == nil {
			start = from
		}
		t.pieces = append(t.pieces, piece{at, at + length, p.place(from), p.place(p.done)})
		at += length
	}
	t.start, t.end = p.place(p.markupBefore(start)), p.place(p.markupAfter(p.done))
	return t
}

// markupBefore returns the start of the emphasis and link brackets that open right before an offset.
func (p *passage) markupBefore(at int) int {
	for at > 0 && p.kept[at-1] == erased && strings.IndexByte(`*_[\`, p.original[at-1]) >= 0 {
		at--
	}
	return at
}

// markupAfter returns the end of the emphasis and link targets that follow an offset. It stops at a tag or comment.
func (p *passage) markupAfter(at int) int {
	for at < len(p.kept) && p.kept[at] == erased && (p.original[at] != '<' || at > 0 && p.original[at-1] == '(') {
		at++
	}
	return at
}

// assignLinks gives each link to the statement in which it starts. An image after the last goes to the last.
func (p *passage) assignLinks(traces []trace) {
	if len(traces) == 0 {
		return
	}
	for _, l := range p.links {
		found := link{
			target:     p.original[l.targetFrom:l.targetTo],
			labelStart: p.place(l.labelFrom), labelEnd: p.place(l.labelTo),
			targetStart: p.place(l.targetFrom), targetEnd: p.place(l.targetTo),
		}
		i := sort.Search(len(traces)-1, func(i int) bool { return traces[i].end.compare(found.labelStart) > 0 })
		traces[i].links = append(traces[i].links, found)
	}
}

// whole returns all of the passage as one statement's text.
func (p *passage) whole() (string, trace) {
	text := singleLine(p.plain())
	traces := []trace{p.trace(text)}
	p.assignLinks(traces)
	return text, traces[0]
}

// skipBlanks passes over white space and erased markup.
func skipBlanks(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r != erased && !unicode.IsSpace(r) {
			break
		}
		at += size
	}
	return at
}

// commonPrefix returns the bytes of the whole characters with which both texts start.
func commonPrefix(text, other string) int {
	if strings.HasPrefix(other, text) {
		return len(text)
	}
	n := 0
	for n < len(other) && text[n] == other[n] {
		n++
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return n
}
