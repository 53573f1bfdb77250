package document

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/secret"
)

const redacted = "[REDACTED]"

// A cut is text[start:end], which is to be redacted, and the warning that says so.
type cut struct {
	start, end int
	warning    Warning
}

// redact returns text without its <private> blocks and secrets, and a checkpoint after each. A secret inside a block
// gets its own warning, since agents read the block.
func (b *builder) redact(text string) (string, []checkpoint, error) {
	cuts, err := findPrivate(text)
	if err != nil {
		return "", nil, err
	}
	for _, match := range secret.Find(text) {
		message := "redacted a secret (" + match.Kind + "); remove it from the file and replace it"
		warning := Warning{Kind: Secret, Message: message, What: match.Kind, Sure: secret.IsSure(text, match)}
		cuts = append(cuts, cut{match.Start, match.End, warning})
	}
	if len(cuts) == 0 {
		return text, nil, nil
	}
	slices.SortStableFunc(cuts, func(x, y cut) int { return x.start - y.start })

	at, done := Position{1, 1}, 0
	for i := range cuts {
		c := &cuts[i]
		at, done = at.after(text[done:c.start]), c.start
		c.warning.Line, c.warning.Range = at.Line, Range{at, at.after(text[c.start:c.end])}
		b.doc.Warnings = append(b.doc.Warnings, c.warning)
	}
	text, checkpoints := b.replace(text, mergeOverlaps(cuts))
	return text, checkpoints, nil
}

func mergeOverlaps(cuts []cut) (merged []cut) {
	for _, c := range cuts {
		last := len(merged) - 1
		switch {
		case last < 0 || c.start >= merged[last].end:
			merged = append(merged, c)
		case c.end > merged[last].end:
			merged[last].end, merged[last].warning.Range.End = c.end, c.warning.Range.End
		}
	}
	return merged
}

// replace keeps the line breaks of each cut, so that line numbers still match the file.
func (b *builder) replace(text string, cuts []cut) (string, []checkpoint) {
	var out strings.Builder
	var checkpoints []checkpoint
	done, lineStart := 0, 0
	for _, c := range cuts {
		start, end := c.warning.Range.Start, c.warning.Range.End
		reason := "secret"
		if c.warning.Kind == Private {
			reason = "private"
		}
		b.skip(start.Line, end.Line, reason)

		if last := strings.LastIndexByte(text[done:c.start], '\n'); last >= 0 {
			lineStart = out.Len() + last + 1
		}
		out.WriteString(text[done:c.start] + redacted)
		checkpoints = append(checkpoints, checkpoint{place{start.Line, out.Len() - lineStart}, end})
		if end.Line > start.Line {
			out.WriteString(strings.Repeat("\n", end.Line-start.Line))
			lineStart = out.Len()
			checkpoints = append(checkpoints, checkpoint{place{end.Line, 0}, end})
		}
		done = c.end
	}
	return out.String() + text[done:], checkpoints
}
