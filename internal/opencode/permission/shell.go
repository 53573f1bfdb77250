package permission

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// maxLine is the longest line that v2 scans.
const maxLine = 65536

// A shellLine is a parsed line. OpenCode matches rules against pieces of its text, never against what they mean.
type shellLine struct {
	text string
	file *syntax.File
}

func parseShell(text string) (*shellLine, error) {
	if len(text) > maxLine {
		return nil, errors.New("it is past the limit of 65,536 characters")
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(text), "")
	return &shellLine{text, file}, err
}

func offset(pos syntax.Pos) int { return int(pos.Offset()) }

func (l *shellLine) source(node syntax.Node) string {
	return l.between(offset(node.Pos()), offset(node.End()))
}

func (l *shellLine) between(start, end int) string {
	end = min(end, len(l.text))
	return strings.Trim(l.text[min(start, end):end], " \t\n")
}

// statements calls visit for each statement, outer ones first.
func (l *shellLine) statements(visit func(*syntax.Stmt)) {
	syntax.Walk(l.file, func(node syntax.Node) bool {
		if stmt, ok := node.(*syntax.Stmt); ok {
			visit(stmt)
		}
		return true
	})
}

// span returns where a command and its redirections start and end. Either may be missing.
func span(command syntax.Command, redirects []*syntax.Redirect) (start, end int) {
	start = maxLine
	if command != nil {
		start, end = offset(command.Pos()), offset(command.End())
	}
	for _, redirect := range redirects {
		start, end = min(start, offset(redirect.Pos())), max(end, offset(redirect.Word.End()))
	}
	return start, end
}

func isHeredoc(redirect *syntax.Redirect) bool {
	return redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc
}

// withHeredocs extends the end of a command over the here-documents that follow its line, closing word included.
func (l *shellLine) withHeredocs(end int, redirects []*syntax.Redirect) int {
	rest, body, _ := strings.Cut(l.text[min(end, len(l.text)):], "\n")
	if rest = strings.TrimSpace(rest); rest != "" && rest[0] != '#' {
		return end
	}
	for _, redirect := range redirects {
		if !isHeredoc(redirect) {
			continue
		}
		closing, _ := literal(redirect.Word)
		for line := range strings.Lines(body) {
			body = body[len(line):]
			end = len(l.text) - len(body)
			if redirect.Op == syntax.DashHdoc {
				line = strings.TrimLeft(line, "\t")
			}
			if strings.TrimSuffix(line, "\n") == closing {
				break
			}
		}
	}
	return end
}

// literal returns a word without its quotes, and whether that is all there is to it.
func literal(word *syntax.Word) (text string, static bool) {
	var out strings.Builder
	static = true
	var add func(parts []syntax.WordPart, quoted bool)
	add = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				out.WriteString(unescape(part.Value, quoted))
			case *syntax.SglQuoted:
				out.WriteString(part.Value)
			case *syntax.DblQuoted:
				add(part.Parts, true)
			default:
				static = false
			}
		}
	}
	add(word.Parts, false)
	return out.String(), static
}

func unescape(text string, quoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.ContainsAny(text[i+1:i+2], "$`\"\\")) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

func changesFolder(name string) bool {
	return slices.Contains([]string{"cd", "chdir", "popd", "pushd", "push-location", "set-location"}, name)
}

func declares(name string) bool {
	return slices.Contains([]string{"declare", "typeset", "export", "readonly", "local", "unset", "unsetenv"}, name)
}

// isNonShellSpace reports whether a rune is white space that a shell takes for part of a word.
func isNonShellSpace(r rune) bool { return unicode.IsSpace(r) && r != ' ' && r != '\t' && r != '\n' }
