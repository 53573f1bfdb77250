package permission

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// splitV1 returns the resources of a line, and the paths that its file commands name.
func splitV1(text string) (commands, paths []string, err error) {
	line, err := parseShell(text)
	if err != nil {
		return nil, nil, err
	}
	// v1's grammar gives a redirection at the end of a list or a pipeline to the whole, and not to the last command.
	last := map[*syntax.Stmt]bool{}
	timed := map[*syntax.Stmt]int{}
	line.statements(func(stmt *syntax.Stmt) {
		prefix, isTimed := timed[stmt]
		redirects := stmt.Redirs
		switch command := stmt.Cmd.(type) {
		case *syntax.BinaryCmd:
			if last[command.Y] = true; isTimed {
				timed[command.X] = prefix
			}
			return
		case *syntax.TimeClause:
			timed[command.Stmt] = offset(command.Pos())
			return
		case *syntax.LetClause, *syntax.ArithmCmd:
		case *syntax.CallExpr:
			if len(command.Args) == 0 {
				return
			}
			name := line.source(command.Args[0])
			paths = append(paths, line.pathArguments(name, command.Args[1:])...)
			if !isTimed && (changesFolder(name) || declares(name) || name == "[") {
				return
			}
		default:
			return
		}
		if last[stmt] {
			redirects = nil
		}
		start, end := span(stmt.Cmd, redirects)
		if isTimed {
			start = prefix
		}
		commands = append(commands, line.between(start, line.withHeredocs(end, redirects)))
	})
	return commands, paths, nil
}

func (l *shellLine) pathArguments(name string, words []*syntax.Word) (paths []string) {
	if !changesFolder(name) &&
		!slices.Contains([]string{"rm", "cp", "mv", "mkdir", "touch", "chmod", "chown", "cat"}, name) {
		return nil
	}
	for _, word := range words {
		text := l.source(word)
		if strings.HasPrefix(text, "-") || name == "chmod" && strings.HasPrefix(text, "+") {
			continue
		}
		if len(text) > 1 && strings.ContainsAny(text[:1], `"'`) && text[0] == text[len(text)-1] {
			text = text[1 : len(text)-1]
		}
		if glob := strings.IndexAny(text, "?*["); glob >= 0 {
			text = text[:glob]
		}
		if text != "" && !strings.ContainsAny(text, "$`") {
			paths = append(paths, text)
		}
	}
	return paths
}
