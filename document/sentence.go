package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentences splits a paragraph into statements, and traces each.
func sentences(lines []line) (statements []Statement, traces []trace) {
	if bullet := bulletLength(lines[0].text); bullet > 0 {
		lines = slices.Clone(lines)
		lines[0] = lines[0].part(bullet, len(lines[0].text))
	}
	p := newProse(lines)
	text := p.plain()
	splitter := splitter{
		spans:    strings.Count(text, "`")%2 == 0,
		brackets: strings.Count(text, "(") == strings.Count(text, ")"),
	}
	for text != "" {
		end := splitter.sentenceEnd(text)
		sentence := singleLine(text[:end])
		text = text[end:]
		t := p.trace(sentence)
		if strings.ContainsFunc(sentence, isContent) && len(t.pieces) > 0 {
			first, last := t.pieces[0], t.pieces[len(t.pieces)-1]
			statements = append(statements, Statement{Text: sentence, Start: first.start.line, End: last.end.line})
			traces = append(traces, t)
		}
	}
	p.assignLinks(traces)
	return statements, traces
}

func isContent(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '`' }

// bulletLength measures a task's check box, or a bullet that Markdown does not know.
func bulletLength(text string) int {
	rest := text
	for _, bullet := range []string{"[ ] ", "[x] ", "[X] ", "•", "・"} {
		rest = strings.TrimPrefix(rest, bullet)
	}
	return len(text) - len(rest)
}

// A splitter keeps a code span or a remark in brackets inside its sentence, provided that they are balanced.
type splitter struct{ spans, brackets bool }

func (s splitter) sentenceEnd(text string) int {
	inCode, depth := false, 0
	for i, r := range text {
		switch {
		case r >= 'a' && r <= 'z' || r == ' ':
		case r == '`':
			inCode = s.spans && !inCode
		case inCode:
		case r == '(' && s.brackets:
			depth++
		case r == ')':
			depth = max(0, depth-1)
		case depth > 0:
		case r == '。' || r == '！' || r == '？':
			return i + utf8.RuneLen(r)
		case r == '.' || r == '!' || r == '?':
			spaceFollows := i+1 < len(text) && (text[i+1] == ' ' || text[i+1] == '\n')
			if i > 0 && spaceFollows && !isAbbreviation(text[:i], text[i+2:]) {
				return i + 1
			}
		}
	}
	return len(text)
}

// isAbbreviation reports whether the full stop between two texts belongs to the word before it, as in "e.g." and
// "go test ./...".
func isAbbreviation(before, after string) bool {
	start := strings.LastIndexAny(before, " \n(") + 1
	word := before[start:]
	switch strings.ToLower(word) {
	case "", "e.g", "i.e", "eg", "ie", "vs", "cf", "approx", "incl", "excl", "resp", "ej":
		return true
	case "min", "max":
		return continuesAfterLimit(before[:start], after)
	}
	return strings.HasSuffix(word, ".") || strings.HasSuffix(word, "/")
}

// continuesAfterLimit reports whether the sentence goes on after "min." or "max.". It does in "max. 5 lines" and "min.
// Node 18", where the amount follows, and not in "Wait 5 min. Never push."
func continuesAfterLimit(before, after string) bool {
	after = strings.TrimLeft(after, " \n")
	next, _ := utf8.DecodeRuneInString(after)
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " \n"))
	if unicode.IsDigit(previous) {
		return unicode.IsLower(next)
	}
	_, rest, _ := strings.Cut(after, " ")
	second, _ := utf8.DecodeRuneInString(rest)
	return !unicode.IsUpper(next) || unicode.IsDigit(second)
}

// codeStatements returns the lines of a code block that are not blank, with continued lines joined, and traces each.
func codeStatements(lines []line) (statements []Statement, traces []trace) {
	statements, traces = make([]Statement, 0, len(lines)), make([]trace, 0, len(lines))
	var parts []line
	for i, l := range lines {
		if strings.HasSuffix(l.text, `\`) && i+1 < len(lines) {
			parts = append(parts, l.part(0, len(l.text)-1))
			continue
		}
		parts = append(parts, l)
		p := newVerbatim(parts)
		if text := strings.TrimSpace(strings.ReplaceAll(p.kept, "\n", " ")); text != "" {
			statements = append(statements, Statement{Text: text, Start: parts[0].number, End: l.number})
			traces = append(traces, p.trace(text))
		}
		parts = parts[:0]
	}
	return statements, traces
}
