// Package shell reads the command lines that guidance gives, and knows the package managers that they call. It runs
// nothing.
package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// maxLineBytes is the length of the longest line that is read as a command.
const maxLineBytes = 1000

// A Command is a program and its arguments, without their quotes. A placeholder, such as <file name>, is one word.
type Command []string

// IsLanguage reports whether a code block with this language holds commands. One with no language may.
func IsLanguage(language string) bool {
	return language == "" || slices.Contains(knowledge().Languages, language)
}

// Parse returns the simple commands of a line, in order. It leaves out the prompt, comments, redirections and the
// variables that are set before a program. A line that is not valid shell is split at its blanks.
func Parse(line string) (commands []Command) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "$ ")
	if len(line) > maxLineBytes {
		return nil
	}
	if strings.ContainsAny(line, `&|;"'$=(<>#`) {
		if file, err := syntax.NewParser().Parse(strings.NewReader(maskPlaceholders(line)), ""); err == nil {
			return callsOf(file, line)
		}
		line, _, _ = strings.Cut(" "+line, " #")
	}
	if words := strings.Fields(line); len(words) > 0 {
		commands = append(commands, words)
	}
	return commands
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<\pL([^<>]*[^<>\s])?>`) })

// maskPlaceholders keeps a shell from taking <name> for two redirections. Every offset stays as it was.
func maskPlaceholders(line string) string {
	return placeholder().ReplaceAllStringFunc(line,
		func(match string) string { return strings.Repeat("_", len(match)) })
}

func callsOf(file *syntax.File, line string) (commands []Command) {
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			command := make(Command, len(call.Args))
			for i, word := range call.Args {
				end := min(int(word.End().Offset()), len(line))
				command[i] = strings.Trim(line[min(int(word.Pos().Offset()), end):end], `"'`)
			}
			commands = append(commands, command)
		}
		return true
	})
	return commands
}

// Unwrap returns the command that a wrapper, such as sudo or npx, runs. Any other command is returned as it is.
func (c Command) Unwrap() Command {
	for _, wrapper := range knowledge().Wrappers {
		if len(c) > len(wrapper) && slices.Equal(c[:len(wrapper)], wrapper) {
			return c[len(wrapper):].Unwrap()
		}
	}
	return c
}

// IsFlag reports whether a word of a command is an option.
func IsFlag(word string) bool { return len(word) > 1 && word[0] == '-' }
