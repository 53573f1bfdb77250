package change

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

const (
	nothing = "The change does nothing to what agents read."
	// maxComment keeps the Markdown within GitHub's limit for a comment, which is 65,536 characters.
	maxComment = 60_000
	// maxShown is the most columns of one run of words.
	maxShown = 600
)

// Text prints the diff for a person. Words that differ are marked as by "git diff --word-diff".
func (d *Diff) Text(w *term.Writer) {
	if d.IsEmpty() {
		w.Printf("%s\n", nothing)
	}
	for i, p := range d.outline() {
		if i > 0 {
			w.Printf("\n")
		}
		w.Printf("%s\n", term.Bold(p.title))
		for _, it := range p.items {
			style := term.Yellow
			switch it.label {
			case removed, "lifted", "reversed", "stops", "error":
				style = term.Red
			case added, "starts":
				style = term.Green
			}
			w.Printf("  %s %s\n", style(term.Pad(it.label, len("unchanged"))), term.Cyan(report.Inert(it.place)))
			report.Paragraph(w, "            ", it.marked(term.Clean, "[-%s-]", "{+%s+}"))
		}
	}
}

// Markdown prints the diff for a comment on a pull request, or a job summary.
func (d *Diff) Markdown(w *term.Writer) {
	w.Printf("## lore diff\n")
	if d.IsEmpty() {
		w.Printf("\n%s\n", nothing)
	}
	room := maxComment
	for _, p := range d.outline() {
		w.Printf("\n### %s\n\n", p.title)
		for i, it := range p.items {
			line := fmt.Sprintf("- **%s** %s: %s", it.label, report.EscapeMarkdown(it.place),
				it.marked(report.EscapeMarkdown, "<del>%s</del>", "<ins>%s</ins>"))
			if room -= len(line); room < 0 {
				w.Printf("- And %d more. Run `lore diff` to see them.\n", len(p.items)-i)
				break
			}
			w.Printf("%s\n", line)
		}
	}
}

// marked returns an item's text, with the words that went and came in the given formats.
func (it item) marked(escape func(string) string, went, came string) string {
	var words []string
	for _, r := range it.runs() {
		format := map[byte]string{' ': "%s", '-': went, '+': came}[r.sign]
		words = append(words, fmt.Sprintf(format, escape(term.Truncate(r.text, maxShown))))
	}
	return strings.Join(words, " ")
}
