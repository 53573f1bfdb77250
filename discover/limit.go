package discover

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/host"
)

// A limit is an agent's cap on one file. A zero characters or lines is no cap of that kind.
type limit struct {
	name       string
	bytes      int64
	characters int
	lines      int
	whole      int64 // For a cap in bytes on a whole chain, of which bytes is what is left.
}

// noteCap records how much of a cap is taken. Of a cap on characters and lines, the one that is fuller counts.
func (w *walk) noteCap(e *Entry, l *limit) {
	if l.whole > 0 {
		c := Cap{e.File, l.name, e.Bytes, l.whole, "byte"}
		if i := slices.IndexFunc(w.chain.Caps, func(c Cap) bool { return c.Limit == l.name }); i >= 0 {
			c.Used += w.chain.Caps[i].Used
			w.chain.Caps = slices.Delete(w.chain.Caps, i, i+1)
		}
		w.chain.Caps = append(w.chain.Caps, c)
	} else if text, err := e.Text(); err == nil && l.characters > 0 {
		c := Cap{e.File, l.name, int64(utf8.RuneCount(text)), int64(l.characters), "character"}
		if lines := int64(bytes.Count(text, []byte("\n"))); l.lines > 0 && lines*c.Most > c.Used*int64(l.lines) {
			c.Used, c.Most, c.Unit = lines, int64(l.lines), "line"
		}
		w.chain.Caps = append(w.chain.Caps, c)
	}
}

// applyLimit shortens an entry to what its agent keeps. It reads the file only if the size leaves that in doubt.
func (w *walk) applyLimit(e *Entry, l *limit) {
	if l == nil {
		return
	}
	if w.noteCap(e, l); l.surelyFits(e.Bytes) {
		return
	}
	cut := Cut{File: e.File, Limit: l.name}
	if l.bytes == 0 {
		e.Loaded, e.Sent, e.Reason = Never, 0, "wholly past "+l.name
		cut.Line = 1
		w.chain.Cuts = append(w.chain.Cuts, cut)
		return
	}
	text, err := e.Text()
	if err != nil { // Only the size is known.
		e.Sent = min(e.Bytes, l.bytes)
		if e.Sent < e.Bytes {
			w.chain.Cuts = append(w.chain.Cuts, cut)
		}
		return
	}
	kept := l.keep(text)
	if len(bytes.TrimSpace(text[kept:])) > 0 {
		e.Sent, cut.Line = int64(kept), firstCutLine(text, kept)
		w.chain.Cuts = append(w.chain.Cuts, cut)
	}
}

// surelyFits reports whether any text of this size is within the limit. A character or a line takes a byte at least.
func (l *limit) surelyFits(size int64) bool {
	fits := func(most int) bool { return most == 0 || size <= int64(most) }
	return size <= l.bytes && fits(l.lines) && fits(l.characters)
}

// firstCutLine returns the first line that is not whole in the kept bytes. One that loses only its line break is whole.
func firstCutLine(text []byte, kept int) int {
	lost := bytes.TrimLeft(text[kept:], "\r\n")
	return 1 + bytes.Count(host.Decode(text[:len(text)-len(lost)]), []byte("\n"))
}

// keep returns how many bytes of text are within the limit.
func (l *limit) keep(text []byte) (kept int) {
	for characters, lines := 0, 0; kept < len(text) && int64(kept) < l.bytes; characters++ {
		if l.characters > 0 && characters == l.characters || l.lines > 0 && lines == l.lines {
			break
		}
		r, size := utf8.DecodeRune(text[kept:])
		kept += size
		if r == '\n' {
			lines++
		}
	}
	return int(min(int64(kept), l.bytes))
}
