package claim

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// maxCommand is the length of the longest line that is read as a command.
const maxCommand = 400

// A Command is a program with its arguments, in one standard spelling.
type Command []string

// Covers reports whether running other is a case of running c: it has the same program, c's words in their order,
// and c's flags. A command that is only a flag covers whatever has that flag.
func (c Command) Covers(other Command) bool {
	if !isFlag(c[0]) && c[0] != other[0] {
		return false
	}
	at := 0
	for i, word := range c {
		if isFlag(word) {
			if !slices.ContainsFunc(other, func(o string) bool { return o == word || strings.HasPrefix(o, word+"=") }) {
				return false
			}
			continue
		}
		n := slices.Index(other[at:], word)
		// A subcommand comes first, or after flags: "bun test" is not "bun run test".
		if n < 0 || i == 1 && n > 0 && !isFlag(other[1]) {
			return false
		}
		at += n + 1
	}
	return true
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

type rewrite struct {
	from Command
	to   string
}

// A shell reads command lines.
type shell struct {
	lex.Commands
	parser            *syntax.Parser
	aliases, meanings []rewrite
}

func newShell(known lex.Commands) *shell {
	rewrites := func(table map[string]string) (list []rewrite) {
		for _, from := range slices.Sorted(maps.Keys(table)) {
			list = append(list, rewrite{strings.Fields(from), table[from]})
		}
		return list
	}
	return &shell{Commands: known, parser: syntax.NewParser(), aliases: rewrites(known.Aliases), meanings: rewrites(known.Meanings)}
}

// commands returns the simple commands of a line. A line that is not valid shell, such as "go test <pkg>", is split
// at its spaces.
func (s *shell) commands(line string) (commands []Command) {
	if line = strings.TrimPrefix(strings.TrimSpace(line), "$ "); len(line) > maxCommand {
		return nil
	}
	add := func(fields []string) {
		if command := s.standard(fields); len(command) > 0 {
			commands = append(commands, command)
		}
	}
	if strings.ContainsAny(line, `&|;"'$=(`) {
		if file, err := s.parser.Parse(strings.NewReader(line), ""); err == nil {
			syntax.Walk(file, func(node syntax.Node) bool {
				if call, ok := node.(*syntax.CallExpr); ok {
					add(fieldsOf(call, line))
				}
				return true
			})
			return commands
		}
	}
	add(strings.Fields(line))
	return commands
}

func fieldsOf(call *syntax.CallExpr, line string) []string {
	fields := make([]string, len(call.Args))
	for i, arg := range call.Args {
		end := min(int(arg.End().Offset()), len(line))
		fields[i] = strings.Trim(line[min(int(arg.Pos().Offset()), end):end], `"'`)
	}
	return fields
}

// standard drops placeholders, splits -rf into -r -f, and applies the aliases.
func (s *shell) standard(fields []string) (command Command) {
	for _, field := range fields {
		switch {
		case field == "" || field[0] == '<' || field[0] == '[' || field == "..." || field == "…":
		case len(field) > 2 && len(field) < 5 && field[0] == '-' && field[1] != '-' && strings.Trim(field[1:], "adfilmnprtuvx") == "" && field != "-run":
			for _, letter := range field[1:] {
				command = append(command, "-"+string(letter))
			}
		default:
			command = append(command, field)
		}
	}
	for _, alias := range s.aliases {
		if len(command) > 0 && alias.from.Covers(command) {
			rest := slices.DeleteFunc(command, func(word string) bool { return slices.Contains(alias.from, word) })
			command = append(strings.Fields(alias.to), rest...)
		}
	}
	return command
}

// unwrap returns the command that a wrapper such as npx runs, or nil.
func (s *shell) unwrap(command Command) Command {
	for _, wrapper := range s.Wrappers {
		program, sub, _ := strings.Cut(wrapper, " ")
		n := 1
		if sub != "" {
			n = 2
		}
		if len(command) > n && command[0] == program && (sub == "" || command[1] == sub) {
			return command[n:]
		}
	}
	return nil
}

// script returns the name of the project's script that a command runs, or "".
func (s *shell) script(command Command) string {
	switch {
	case len(command) < 2 || !slices.Contains(s.Runners, command[0]):
		return ""
	case command[1] == "run" && len(command) > 2:
		return command[2]
	}
	return command[1]
}
