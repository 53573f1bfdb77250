package report

import (
	"strings"

	"github.com/lore/lore/internal/base/term"
)

// maxQuote is the most columns of a line that a report quotes.
const maxQuote = 400

// Text prints the findings and the summary for a person. Those of one rule and cause are printed together.
func (r Report) Text(w *term.Writer) {
	for _, group := range r.groups() {
		f := group[0]
		label := " " + string(f.Severity) + " [" + f.Rule + "]"
		if term.Width(f.String()+":"+label) > w.Width {
			place(w, "", f.Place)
			w.Printf("  %s %s\n", f.Severity.Styled(), term.Dim("["+f.Rule+"]"))
		} else {
			w.Printf("%s: %s %s\n", term.Cyan(Inert(f.String())), f.Severity.Styled(), term.Dim("["+f.Rule+"]"))
		}
		Paragraph(w, "  ", f.Message)
		Quote(w, f.Text)
		for _, other := range f.Others() {
			place(w, "  See also ", other)
			Quote(w, other.Text)
		}
		for _, same := range group[1:] {
			place(w, "  Likewise ", same.Place)
			Quote(w, same.Text)
		}
		Paragraph(w, "  ", f.Remedy)
		w.Printf("\n")
	}
	for _, p := range r.Projects() {
		Paragraph(w, "", p.Path+": "+p.summary())
	}
	w.Wrap("", r.Summary())
}

// groups returns the findings, with those that say the same beside the first of them.
func (r Report) groups() (groups [][]Finding) {
	places := map[[4]string]int{}
	for _, f := range r.Findings {
		key := [4]string{f.Rule, string(f.Severity), f.Message, f.Project}
		if at, seen := places[key]; seen {
			groups[at] = append(groups[at], f)
		} else {
			places[key], groups = len(groups), append(groups, []Finding{f})
		}
	}
	return groups
}

func place(w *term.Writer, prefix string, p Place) {
	for _, line := range fit(p.String(), w.Width-len(prefix)) {
		w.Printf("%s%s\n", prefix, term.Cyan(Inert(line)))
		prefix = strings.Repeat(" ", len(prefix))
	}
}

// fit wraps text, and also breaks a word that is longer than a line, after a slash if it has one.
func fit(text string, columns int) (lines []string) {
	for _, line := range term.Wrap(text, columns) {
		for columns > 2 && term.Width(line) > columns {
			head := strings.TrimSuffix(term.Truncate(line, columns), "…")
			if slash := strings.LastIndexByte(head, '/'); slash > 0 {
				head = head[:slash+1]
			}
			if head == "" || !strings.HasPrefix(line, head) {
				break
			}
			lines, line = append(lines, head), line[len(head):]
		}
		lines = append(lines, line)
	}
	return lines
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
	for _, line := range fit(text, w.Width-len(prefix)) {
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
