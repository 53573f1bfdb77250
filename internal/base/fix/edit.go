package fix

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
)

var (
	errBadText  = errors.New("it holds bytes that are not valid text")
	errBadRange = errors.New("an edit lies outside its text, or overlaps another")
)

// Edit returns a file's bytes after some edits. It keeps the encoding, the byte order mark and every other byte, and
// gives new lines the file's own line end.
func Edit(data []byte, edits []report.Edit) ([]byte, error) {
	text, encoder := string(host.Decode(data)), encodingOf(data).NewEncoder()
	if same, err := encoder.String(text); err != nil || same != string(data) || strings.Contains(text, "\x00") {
		return nil, errBadText
	}
	starts, lineEnd := lineStarts(text)
	var out strings.Builder
	done := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), byPosition) {
		from, to := offset(text, starts, edit.Line, edit.Column), offset(text, starts, edit.EndLine, edit.EndColumn)
		if from < done || to < from {
			return nil, errBadRange
		}
		out.WriteString(text[done:from] + strings.ReplaceAll(edit.New, "\n", lineEnd))
		done = to
	}
	return encoder.Bytes([]byte(out.String() + text[done:]))
}

func byPosition(a, b report.Edit) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		return unicode.UTF8BOM
	}
	return unicode.UTF8
}

// lineStarts returns where each line starts, and how the first one ends.
func lineStarts(text string) (starts []int, lineEnd string) {
	starts = []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	if len(starts) == 1 {
		return starts, "\n"
	}
	first := text[:starts[1]]
	return starts, first[len(strings.TrimRight(first, "\r\n")):]
}

// offset returns the byte at a position, or -1 if the text has no such place.
func offset(text string, starts []int, line, column int) int {
	if line < 1 || line > len(starts) || column < 1 {
		return -1
	}
	at := starts[line-1]
	for range column - 1 {
		if at == len(text) || text[at] == '\n' || text[at] == '\r' {
			return -1
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}
