package permission

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// splitV2 returns the resources of a line, and the folders that it changes to. An error is a line that v2's scanner
// gives up on.
func splitV2(text string) (commands, folders []string, err error) {
	// The parser takes a carriage return for a space. To v2 it is part of a word, as a vertical tab is to both.
	line, err := parseShell(strings.ReplaceAll(text, "\r", "\v"))
	if err != nil {
		return nil, nil, err
	}
	line.text = text
	s := &splitter{shellLine: line, prefixed: map[*syntax.Stmt]int{}}
	line.statements(s.statement)
	trailing := len(text) - len(strings.TrimRight(text, `\`))
	if trailing%2 == 1 && len(line.file.Stmts) > 0 && offset(line.file.End()) >= len(text)-1 {
		s.err = errors.New("it ends in a backslash")
	}
	return s.commands, s.folders, s.err
}

type splitter struct {
	*shellLine
	commands, folders []string
	prefixed          map[*syntax.Stmt]int // Where "time" or "coproc" starts, which v2 takes for the command's name.
	err               error
}

func (s *splitter) statement(stmt *syntax.Stmt) {
	prefix, isPrefixed := s.prefixed[stmt]
	if !isPrefixed && stmt.Cmd != nil {
		prefix = offset(stmt.Cmd.Pos())
	}
	counts := true
	switch command := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		counts = isPrefixed || s.call(command, len(stmt.Redirs) > 0)
	case *syntax.DeclClause:
		counts = isPrefixed || len(stmt.Redirs) > 0 || !declares(command.Variant.Value)
	case *syntax.LetClause, nil:
	case *syntax.TimeClause:
		if counts = command.Stmt == nil; !counts {
			s.prefixed[command.Stmt] = prefix
		}
	case *syntax.CoprocClause:
		s.prefixed[command.Stmt], counts = prefix, false
	case *syntax.BinaryCmd:
		if counts = false; isPrefixed {
			s.prefixed[command.X] = prefix
		}
	default:
		// Of a compound command, only redirections to a file are a resource, and one of their own.
		if counts = false; slices.ContainsFunc(stmt.Redirs, namesFile) {
			start, end := span(nil, stmt.Redirs)
			s.commands = append(s.commands, s.between(start, s.withHeredocs(end, stmt.Redirs)))
		}
	}
	if counts {
		start, end := span(stmt.Cmd, stmt.Redirs)
		if isPrefixed {
			start = prefix
		}
		s.commands = append(s.commands, s.between(start, s.withHeredocs(end, stmt.Redirs)))
	}
}

func namesFile(redirect *syntax.Redirect) bool {
	duplicates := redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut
	target := redirect.Word.Lit()
	return !duplicates || target == "" || strings.Trim(target, "0123456789-") != ""
}

// call reports whether a simple command is a resource.
func (s *splitter) call(call *syntax.CallExpr, redirected bool) bool {
	if len(call.Args) == 0 {
		return redirected
	}
	s.refuseDynamic(call)
	name := s.source(call.Args[0])
	switch {
	case declares(name):
		return redirected || len(call.Assigns) > 0
	case changesFolder(name):
		return !s.changeFolder(call.Args)
	}
	// Behind "builtin" or "command", cd is both a resource and a change of folder.
	words := call.Args
	for len(words) > 1 && (name == "builtin" || name == "command" || name == "-p" || name == "--") {
		words = words[1:]
		if name = s.source(words[0]); changesFolder(name) {
			s.changeFolder(words)
		}
	}
	return true
}

// refuseDynamic notes the common reasons for which v2 gives up on a line that a shell accepts.
func (s *splitter) refuseDynamic(call *syntax.CallExpr) {
	name, static := literal(call.Args[0])
	if name == "" && static {
		s.err = errors.New("a command has no name")
	}
	for _, word := range call.Args {
		if text, _ := literal(word); name == "alias" && strings.Contains(text, "=") {
			s.err = errors.New("it defines an alias")
		}
		for _, part := range word.Parts {
			if plain, ok := part.(*syntax.Lit); ok && strings.ContainsFunc(plain.Value, isNonShellSpace) {
				s.err = errors.New("it holds unusual white space outside quotes")
			}
		}
	}
}

// changeFolder gathers the folders that a cd names, and reports whether it knows them all.
func (s *splitter) changeFolder(words []*syntax.Word) (complete bool) {
	if s.source(words[0]) == "popd" {
		return false
	}
	options, count := true, 0
	complete = true
	for _, word := range words[1:] {
		text, static := literal(word)
		if options && static && len(text) > 1 && text[0] == '-' {
			options = text != "--"
			continue
		}
		count++
		otherHome := strings.HasPrefix(s.source(word), "~") && text != "~" && !strings.HasPrefix(text, "~/")
		if !static || text == "-" || otherHome || expandsUnpredictably(s.source(word)) {
			complete = false
		} else {
			s.folders = append(s.folders, text)
		}
	}
	return complete && count > 0
}

// expandsUnpredictably reports whether a word has a list in braces, or a glob that could match "..".
func expandsUnpredictably(word string) bool {
	if strings.ContainsAny(word, `"'`) {
		return false
	}
	_, braced, _ := strings.Cut(word, "{")
	list, _, ok := strings.Cut(braced, "}")
	if ok && (strings.Contains(list, ",") || strings.Contains(list, "..")) {
		return true
	}
	return slices.ContainsFunc(strings.Split(word, "/"), func(segment string) bool {
		return strings.HasPrefix(segment, ".") && strings.ContainsAny(segment, "*?[")
	})
}
