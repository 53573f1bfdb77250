package document

import (
	"regexp"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/secret"
)

const redacted = "[REDACTED]"

var privateTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<(?i:/?private)(?:[ \t][^<>\n]*)?>`)
})

// A cut is a span of text to redact.
type cut struct {
	start, end    int
	message, what string
}

func (b *builder) redactSecrets(text string) string {
	var cuts []cut
	for _, match := range secret.Find(text) {
		cuts = append(cuts, cut{match.Start, match.End, "redacted a secret (" + match.Kind + "); remove it from the file and replace it", match.Kind})
	}
	return b.redact(text, cuts, Secret, "secret")
}

// redactPrivate removes <private> blocks, nested ones included. One that is never closed runs to the end of the
// file, since showing private text is worse than losing guidance, and the warning says so.
func (b *builder) redactPrivate(text string) string {
	var cuts []cut
	depth, start := 0, 0
	for _, tag := range privateTag().FindAllStringIndex(text, -1) {
		switch closes := text[tag[0]+1] == '/'; {
		case strings.HasSuffix(text[:tag[0]], "`") && strings.HasPrefix(text[tag[1]:], "`"):
			// The tag is only being mentioned.
		case !closes:
			if depth++; depth == 1 {
				start = tag[0]
			}
		case depth > 0:
			if depth--; depth == 0 {
				cuts = append(cuts, cut{start, tag[1], "redacted a <private> block", ""})
			}
		}
	}
	if depth > 0 {
		end := len(strings.TrimRight(text, "\n"))
		cuts = append(cuts, cut{start, end, "redacted the rest of the file, since <private> is never closed; add </private>", ""})
	}
	return b.redact(text, cuts, Private, "private")
}

// redact replaces each cut and keeps its line breaks, so that line numbers still match the file.
func (b *builder) redact(text string, cuts []cut, kind WarningKind, reason string) string {
	if len(cuts) == 0 {
		return text
	}
	var out strings.Builder
	line, done := 1, 0
	for _, c := range cuts {
		line += strings.Count(text[done:c.start], "\n")
		breaks := strings.Count(text[c.start:c.end], "\n")
		b.doc.Warnings = append(b.doc.Warnings, Warning{Kind: kind, Line: line, Message: c.message, What: c.what})
		b.skip(line, line+breaks, reason)
		out.WriteString(text[done:c.start] + redacted + strings.Repeat("\n", breaks))
		line, done = line+breaks, c.end
	}
	return out.String() + text[done:]
}
