package stale

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

// Tools returns the commands of a guide whose program the project does not use, while it does use a rival.
func (t *Tree) Tools(g Guide) []Reference {
	c := t.checker(g)
	return c.eachStatement(func(spans []document.Span) {
		for _, line := range c.commandLines(spans) {
			for _, rivals := range cues().Rivals {
				c.checkRivals(line, rivals)
			}
		}
	})
}

func (c *checker) checkRivals(line string, rivals []string) {
	if !slices.ContainsFunc(rivals, func(tool string) bool { return strings.Contains(line, tool) }) {
		return
	}
	for _, command := range shell.Parse(line) {
		program := command.Unwrap()[0]
		if !slices.Contains(rivals, program) || c.doubtful(program) || c.leadSays(cues().Before) ||
			c.userOf(program) != "" {
			continue
		}
		for _, rival := range rivals {
			if file := c.userOf(rival); file != "" && !strings.Contains(strings.ToLower(c.sentence()), rival) {
				c.report(Reference{
					Name:    program,
					Problem: fmt.Sprintf("The project does not use %s, and %s has %s.", program, file, rival),
				})
			}
		}
	}
}

// userOf returns a file that shows that the project uses a tool: its config, or a manifest that names it.
func (t *Tree) userOf(tool string) string {
	if file, known := t.users[tool]; known {
		return file
	}
	t.users[tool] = ""
	manifests := []string{
		"package.json", "pyproject.toml", "setup.cfg", "tox.ini", "Makefile", ".pre-commit-config.yaml",
	}
	for _, file := range slices.Sorted(t.FilesBelow(".")) {
		name := path.Base(file)
		isManifest := strings.HasPrefix(name, "requirements") || slices.Contains(manifests, name)
		if strings.HasPrefix(strings.TrimPrefix(name, "."), tool) ||
			isManifest && strings.Contains(t.read(file), tool) {
			t.users[tool] = file
			break
		}
	}
	return t.users[tool]
}
