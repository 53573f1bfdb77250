package discover

import (
	"bytes"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/host"
)

// A limit is an agent's cap on one file. A zero characters or lines is no cap of that kind.
type limit struct {
	name       string
	bytes      int64
	characters int
	lines      int
}

// applyLimit shortens an entry to what its agent keeps. It reads the file only if the size leaves that in doubt.
func (w *walk) applyLimit(e *Entry, l *limit) {
	if l == nil || e.Bytes <= l.bytes && (l.lines == 0 || e.Bytes <= int64(l.lines)) && (l.characters == 0 || e.Bytes <= int64(l.characters)) {
		return
	}
	cut := Cut{File: e.File, Limit: l.name}
	if l.bytes == 0 {
		e.Loaded, e.Sent, e.Reason, cut.Line = Never, 0, "wholly past "+l.name, 1
	} else if text, err := e.Text(); err == nil {
		kept := l.keep(text)
		if len(bytes.TrimSpace(text[kept:])) == 0 {
			return
		}
		// A line that loses only its line break is whole.
		e.Sent, cut.Line = int64(kept), 1+bytes.Count(host.Decode(text[:len(text)-len(bytes.TrimLeft(text[kept:], "\r\n"))]), []byte("\n"))
	} else if e.Sent = min(e.Bytes, l.bytes); e.Sent == e.Bytes {
		return
	}
	w.chain.Cuts = append(w.chain.Cuts, cut)
}

// keep returns how many bytes of text are within the limit.
func (l *limit) keep(text []byte) (kept int) {
	for characters, lines := 0, 0; kept < len(text) && int64(kept) < l.bytes; characters++ {
		if l.characters > 0 && characters == l.characters || l.lines > 0 && lines == l.lines {
			break
		}
		r, size := utf8.DecodeRune(text[kept:])
		if kept += size; r == '\n' {
			lines++
		}
	}
	return int(min(int64(kept), l.bytes))
}
