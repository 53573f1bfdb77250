package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentences splits a paragraph into statements, each with the lines that it stands on.
func sentences(lines []line) (statements []Statement) {
	text := lines[0].text
	if len(lines) > 1 {
		parts := make([]string, len(lines))
		for i, l := range lines {
			parts[i] = l.text
		}
		text = strings.Join(parts, "\n")
	}
	text = plain(trimBullet(text))

	last := lines[len(lines)-1].number
	splitter := splitter{spans: strings.Count(text, "`")%2 == 0, brackets: strings.Count(text, "(") == strings.Count(text, ")")}
	for at := lines[0].number; text != ""; {
		sentence := text[:splitter.sentenceEnd(text)]
		text = text[len(sentence):]
		body := strings.TrimLeftFunc(sentence, unicode.IsSpace)
		start := at + strings.Count(sentence[:len(sentence)-len(body)], "\n")
		end := start + strings.Count(strings.TrimSpace(body), "\n")
		at += strings.Count(sentence, "\n")
		if strings.ContainsFunc(body, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '`' }) {
			statements = append(statements, Statement{Text: squeeze(body), Start: min(start, last), End: min(end, last)})
		}
	}
	return statements
}

// trimBullet removes a task's check box, or a bullet that Markdown does not know.
func trimBullet(text string) string {
	for _, bullet := range []string{"[ ] ", "[x] ", "[X] ", "•", "・"} {
		text = strings.TrimPrefix(text, bullet)
	}
	return text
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
			if i > 0 && i+1 < len(text) && (text[i+1] == ' ' || text[i+1] == '\n') && !isAbbreviation(text[:i]) {
				return i + 1
			}
		}
	}
	return len(text)
}

// isAbbreviation reports whether a full stop after text belongs to its last word, as in "e.g." and "go test ./...".
func isAbbreviation(text string) bool {
	word := text[strings.LastIndexAny(text, " \n(")+1:]
	switch strings.ToLower(word) {
	case "", "e.g", "i.e", "eg", "ie", "vs", "cf", "approx", "incl", "excl", "resp", "min", "max", "ej":
		return true
	}
	return strings.HasSuffix(word, ".") || strings.HasSuffix(word, "/")
}

// codeStatements returns the lines of a code block that are not blank, with continued lines joined.
func codeStatements(lines []line) (statements []Statement) {
	var parts []string
	for i, l := range lines {
		text, continued := strings.CutSuffix(l.text, `\`)
		if continued && i+1 < len(lines) {
			parts = append(parts, strings.TrimSpace(text))
			continue
		}
		start := l.number - len(parts)
		if text = l.text; len(parts) > 0 {
			text, parts = strings.TrimSpace(strings.Join(append(parts, text), " ")), nil
		}
		if text != "" {
			statements = append(statements, Statement{Text: text, Start: start, End: l.number})
		}
	}
	return statements
}
