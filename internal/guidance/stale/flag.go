package stale

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

// checkFlags reports an option that a command gives to one of the project's scripts, whose text does not have it.
func (c *checker) checkFlags(spans []document.Span) {
	for _, line := range c.commandLines(spans) {
		if !strings.Contains(line, " --") {
			continue
		}
		for _, command := range shell.Parse(line) {
			// The script is the program, or the first argument of its interpreter.
			command = command.Unwrap()
			if len(command) > 1 && slices.Contains(cues().Interpreters, command[0]) {
				command = command[1:]
			}
			if strings.Contains(command[0], "/") {
				c.checkFlagsOf(c.onlyFile(command[0]), command[1:])
			}
		}
	}
}

func (c *checker) checkFlagsOf(script string, args []string) {
	text := c.read(script)
	// Only a script that reads all of its options itself can be said to lack one.
	parses := strings.Contains(text, `add_argument(`) && !strings.Contains(text, "parse_known") ||
		strings.Contains(text, "esac") && !strings.Contains(text, `"$@"`) && !strings.Contains(text, `[@]`)
	if !parses {
		return
	}
	for _, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		name, isLong := strings.CutPrefix(flag, "--")
		if flag == "--" {
			return
		}
		isKnown := name == "help" || strings.Contains(text, strings.TrimPrefix(name, "no-"))
		if isLong && isTaskName(name) && !isKnown && !c.doubtful(flag) {
			c.report(Reference{Name: flag, Problem: fmt.Sprintf("%s has no option %s.", script, quote(flag))})
		}
	}
}
