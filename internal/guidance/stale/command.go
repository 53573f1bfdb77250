package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

// checkCommandLine checks the commands of a line, and returns the folder that it leaves the shell in: "" for none,
// and "?" for one that is unknown.
func (c *checker) checkCommandLine(line, dir string) string {
	for _, command := range shell.Parse(line) {
		switch {
		case command[0] == "cd" && len(command) > 1:
			dir = c.enter(dir, command[1])
		case dir != "?":
			c.checkCommand(command.Unwrap(), dir)
		}
	}
	return dir
}

// enter returns the folder that a cd leads to. In a listing, each line's cd starts from the top again.
func (c *checker) enter(dir, word string) string {
	name, ok := asPath(word)
	switch {
	// <repo-root>, or $ROOT.
	case !ok && strings.Contains(strings.ToLower(word), "root") && !strings.Contains(word, "/"):
		return "."
	case !ok:
		return "?"
	case dir != "" && c.isDir(path.Join(dir, name)):
		dir = path.Join(dir, name)
	case c.resolve(name) != "":
		dir = c.resolve(name)
	default:
		c.checkPath(word+"/", asArgument)
		return "?"
	}
	c.folders = append(c.folders[max(0, len(c.folders)-maxFolders):], dir)
	return dir
}

func (c *checker) checkCommand(words shell.Command, dir string) {
	program, args := words[0], words[1:]
	if words.InstallsProject() && !c.doubtful(program) && !c.leadSays(cues().Before) {
		c.checkLockfile(program, dir)
	}
	if manager, _ := shell.ManagerNamed(program); manager.Scripts {
		c.checkPinnedManager(program, args, dir)
		c.checkScript(program, args, dir)
	}
	switch program {
	case "make", "just", "task":
		c.checkTarget(program, args, dir)
	case "rake":
		c.checkRake(args)
	case "mkdir", "touch", "rm", "echo", "git", "gh":
		return
	}
	tests := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(cues().Runners, word) })
	for i, word := range words {
		switch runs := i == 0 || slices.Contains(cues().Interpreters, words[i-1]); {
		case !strings.Contains(word, "/"):
		case runs && c.hasEnding(word) && (i > 0 || strings.HasPrefix(word, "./")):
			c.checkPath(word, asProgram)
		case tests && !runs && !shell.IsFlag(words[i-1]):
			c.checkPath(word, asTest)
		default:
			c.checkPath(word, asArgument)
		}
	}
}

// isTaskName reports whether a word can be the name of a script or target, and not a flag, path or placeholder.
func isTaskName(word string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_:."
	return word != "" && word[0] >= 'a' && word[0] <= 'z' && !strings.ContainsAny(word[len(word)-1:], ":.") &&
		!hasEnding(word) &&
		strings.Trim(strings.ToLower(word), allowed) == ""
}

// cutOption removes an option that takes a value from the arguments before "--".
func cutOption(args []string, names ...string) (rest []string, value string, found bool) {
	for i, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return args, "", false
		case !slices.Contains(names, name):
		case joined || i+1 == len(args):
			return slices.Concat(args[:i], args[i+1:]), value, true
		default:
			return slices.Concat(args[:i], args[i+2:]), args[i+1], true
		}
	}
	return args, "", false
}

// commandLines returns what may be a command in the current statement: a line of a shell block, or its code spans.
func (c *checker) commandLines(spans []document.Span) (lines []string) {
	if c.block.Kind == document.Code && shell.IsLanguage(c.block.Language) {
		return []string{c.sentence()}
	}
	for _, span := range spans {
		if span.Kind == document.CodeSpan && strings.Contains(span.Text, " ") {
			lines = append(lines, span.Text)
		}
	}
	return lines
}
