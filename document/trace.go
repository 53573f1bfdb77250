package document

import "sort"

// A trace says where in the document's lines a statement's text came from.
type trace struct {
	start, end place // Of the statement, with the emphasis or link that it starts or ends in.
	pieces     []piece
	links      []link
}

// A piece is Text[from:to] of a statement, which stands unbroken in one line. Only blanks and the bars between
// cells lie between two pieces.
type piece struct {
	from, to   int
	start, end place
}

// A link is a link or an image.
type link struct {
	target                 string
	labelStart, labelEnd   place
	targetStart, targetEnd place
}

// Range returns where Statements[i] stands in the file. It leaves out a list marker, and takes in the emphasis or
// link that the statement starts or ends in. For a block that [Parse] did not make, it is the statement's whole lines.
func (b *Block) Range(i int) Range {
	if i >= len(b.traces) {
		return Range{Position{b.Statements[i].Start, 1}, Position{b.Statements[i].End + 1, 1}}
	}
	return b.source.between(b.traces[i].start, b.traces[i].end)
}

// RangeOf returns where Statements[i].Text[from:to] stands in the file. For text that is not in the file as it is
// in the statement, such as the title that is made of a tag, it returns the statement's range.
func (b *Block) RangeOf(i, from, to int) Range {
	if i >= len(b.traces) {
		return b.Range(i)
	}
	pieces := b.traces[i].pieces
	first := sort.Search(len(pieces), func(n int) bool { return pieces[n].to > from })
	last := sort.Search(len(pieces), func(n int) bool { return pieces[n].from >= to }) - 1
	if first > last {
		return b.Range(i)
	}
	start, end := pieces[first].start, pieces[last].end
	start.offset += max(0, from-pieces[first].from)
	if to < pieces[last].to {
		end.offset = pieces[last].start.offset + to - pieces[last].from
	}
	return b.source.between(start, end)
}

// textOffset returns how much of the statement's text comes before a place.
func (t *trace) textOffset(at place) int {
	next := sort.Search(len(t.pieces), func(n int) bool { return t.pieces[n].start.compare(at) > 0 })
	if next == 0 {
		return 0
	}
	p := t.pieces[next-1]
	if at.compare(p.end) >= 0 {
		return p.to
	}
	return min(p.to, p.from+at.offset-p.start.offset)
}

// textStart is textOffset for a place where something starts, so it passes over the blanks between two pieces.
func (t *trace) textStart(at place) int {
	next := sort.Search(len(t.pieces), func(n int) bool { return t.pieces[n].end.compare(at) > 0 })
	if next == len(t.pieces) {
		return t.textOffset(at)
	}
	return max(t.pieces[next].from, t.textOffset(at))
}
