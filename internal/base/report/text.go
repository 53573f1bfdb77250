package report

import (
	"strings"

	"github.com/lore/lore/internal/base/term"
)

// maxQuote is the most columns of a line that a report quotes.
const maxQuote = 400

// Text prints the findings and the summary for a person.
func (r Report) Text(w *term.Writer) {
	for _, f := range r.Findings {
		w.Printf("%s: %s %s\n", term.Cyan(Inert(f.String())), f.Severity.Styled(), term.Dim("["+f.Rule+"]"))
		Paragraph(w, "  ", f.Message)
		Quote(w, f.Text)
		for _, other := range f.Others() {
			w.Printf("  See also %s\n", term.Cyan(Inert(other.String())))
			Quote(w, other.Text)
		}
		Paragraph(w, "  ", f.Remedy)
		w.Printf("\n")
	}
	w.Wrap("", r.Summary())
}

// Styled returns the severity in its colour.
func (s Severity) Styled() term.Styled {
	if s == Error {
		return term.Red(string(s))
	}
	return term.Yellow(string(s))
}

// Quote prints a line of a user's file behind a bar. It prints nothing for empty text.
func Quote(w *term.Writer, text string) {
	Paragraph(w, "    | ", term.Truncate(text, maxQuote))
}

// Paragraph prints text that may hold a user's words, wrapped, with prefix before every line. It prints nothing for
// empty text.
func Paragraph(w *term.Writer, prefix, text string) {
	if text == "" {
		return
	}
	for _, line := range term.Wrap(text, w.Width-len(prefix)) {
		w.Printf("%s%s\n", term.Dim(prefix), Inert(line))
	}
}

// Inert keeps a line from being obeyed when it ends up in a CI log. GitHub's runner takes "::" at the start of a
// line, after any indent, and "##[" anywhere in it, for a command.
func Inert(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = `\` + line
	}
	return strings.ReplaceAll(line, "##[", `##\[`)
}
