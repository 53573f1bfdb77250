package report

import (
	"fmt"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/term"
)

// maxSummary keeps a report, with a diff after it, within GitHub's limit of 1 MiB for a job summary. It drops a longer
// one whole.
const maxSummary = 900_000

// GitHub finds mentions and issue numbers after it has resolved escapes, so only a zero-width space stops them.
var markdownEscaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "#", `\#&#8203;`,
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "|", `\|`, "$", `\$`,
		"://", `\://`, "www.", `www\.`, "::", `\:\:`,
	)
})

// EscapeMarkdown keeps a user's text from becoming markup, a link or a mention.
func EscapeMarkdown(text string) string { return markdownEscaper().Replace(text) }

// Markdown prints a section for a job summary or a comment on a pull request.
func (r Report) Markdown(w *term.Writer) {
	w.Printf("## lore %s\n\n%s\n", r.Check, r.Summary())
	for _, p := range r.Projects() {
		w.Printf("\n**%s**: %s\n", EscapeMarkdown(p.Path), p.summary())
	}
	room := maxSummary
	for i, f := range r.Findings {
		lines := f.markdown()
		if room -= len(strings.Join(lines, "\n\n")); room < 0 {
			w.Printf("\n%s more did not fit.\n", term.Count(len(r.Findings)-i, "finding"))
			return
		}
		w.Printf("\n")
		for _, line := range lines {
			w.Printf("%s\n", line)
		}
	}
}

func (f Finding) markdown() []string {
	escape := func(text string) string { return EscapeMarkdown(term.Clean(text)) }
	lines := []string{
		fmt.Sprintf("- **%s** (%s) at %s: %s", f.Severity, escape(f.Rule), escape(f.String()), escape(f.Message)),
	}
	if f.Text != "" {
		lines = append(lines, "  - At "+escape(f.quoted()))
	}
	for _, other := range f.Others() {
		lines = append(lines, "  - At "+escape(other.quoted()))
	}
	if f.Remedy != "" {
		lines = append(lines, "  - "+escape(f.Remedy))
	}
	return lines
}
