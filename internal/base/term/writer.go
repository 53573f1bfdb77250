// Package term prints for people. A format string is lore's own and is trusted; every argument is somebody's text
// and is cleaned, so that it can neither control the terminal nor start a line of its own.
package term

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/lore/lore/internal/base/host"
)

const (
	defaultWidth = 80
	minWidth     = 40
	maxWidth     = 120
)

// A Writer prints to one stream. It remembers the first write error, so callers need check only [Writer.Err].
type Writer struct {
	Width    int  // Columns to fill.
	Terminal bool // Whether a person is watching; only then may progress be drawn.

	out    io.Writer
	colour bool
	err    error
}

// NewWriter returns a Writer for out. Colour needs a terminal, and is off under NO_COLOR or TERM=dumb.
func NewWriter(out io.Writer, env host.Env) *Writer {
	w := &Writer{out: out, Width: defaultWidth}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		w.Terminal = true
		w.colour = env.Get("NO_COLOR") == "" && env.Get("TERM") != "dumb"
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			w.Width = min(max(columns, minWidth), maxWidth)
		}
	}
	if columns, err := strconv.Atoi(env.Get("COLUMNS")); err == nil {
		w.Width = max(columns, minWidth)
	}
	return w
}

// Write passes bytes on as they are. It is for formats that do their own escaping.
func (w *Writer) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.out.Write(p)
	}
	return n, w.err
}

// Err returns the first error that a write met.
func (w *Writer) Err() error { return w.err }

// Printf prints with every string, error and Stringer argument cleaned, and every [Styled] one coloured.
func (w *Writer) Printf(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = w.clean(arg)
	}
	fmt.Fprintf(w, format, safe...)
}

func (w *Writer) clean(arg any) any {
	switch arg := arg.(type) {
	case Styled:
		if !w.colour || arg.text == "" {
			return Clean(arg.text)
		}
		return "\x1b[" + arg.code + "m" + Clean(arg.text) + "\x1b[0m"
	case error, fmt.Stringer, []string:
		return Clean(fmt.Sprint(arg))
	}
	if value := reflect.ValueOf(arg); value.Kind() == reflect.String {
		return Clean(value.String())
	}
	return arg
}

// Wrap prints text as a paragraph that fits the width. The first line starts with prefix, a string or a [Styled],
// and the others are indented to match.
func (w *Writer) Wrap(prefix any, text string) {
	indent := Width(Clean(fmt.Sprint(prefix)))
	for _, line := range Wrap(text, w.Width-indent) {
		w.Printf("%s%s\n", prefix, line)
		prefix = strings.Repeat(" ", indent)
	}
}

// Block prints text with its own line breaks and tabs, each line after indent.
func (w *Writer) Block(indent, text string) {
	for line := range strings.Lines(text) {
		parts := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, part := range parts {
			parts[i] = Clean(part)
		}
		if line = strings.Join(parts, "\t"); line != "" {
			line = indent + line
		}
		fmt.Fprintln(w, line)
	}
}

// JSON prints value as indented JSON, escaping the control characters that JSON itself allows.
func (w *Writer) JSON(value any) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	rest := buffer.Bytes()
	for {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r > '~' && isUnsafe(r) })
		if at < 0 {
			_, err := w.Write(rest)
			return err
		}
		r, size := utf8.DecodeRune(rest[at:])
		fmt.Fprintf(w, `%s\u%04x`, rest[:at], r)
		rest = rest[at+size:]
	}
}
