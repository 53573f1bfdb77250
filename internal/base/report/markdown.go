package report

import (
	"strings"

	"github.com/lore/lore/internal/base/term"
)

// Markdown prints a section for a job summary or a comment on a pull request.
func (r Report) Markdown(w *term.Writer) {
	// GitHub finds mentions and issue numbers after it has resolved escapes, so only a zero-width space stops them.
	escape := strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "#", `\#&#8203;`,
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "|", `\|`, "$", `\$`,
		"://", `\://`, "www.", `www\.`, "::", `\:\:`,
	).Replace

	w.Printf("## lore %s\n\n%s\n", r.Check, r.Summary())
	for _, f := range r.Findings {
		w.Printf("\n- **%s** (%s) at %s: %s\n", f.Severity, escape(f.Rule), escape(f.String()), escape(f.Message))
		if f.Text != "" {
			w.Printf("  - At %s\n", escape(f.quoted()))
		}
		for _, other := range f.Others() {
			w.Printf("  - At %s\n", escape(other.quoted()))
		}
		if f.Remedy != "" {
			w.Printf("  - %s\n", escape(f.Remedy))
		}
	}
}
