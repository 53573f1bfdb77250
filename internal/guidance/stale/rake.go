package stale

import (
	"path"
	"slices"
	"strings"
)

// maxRakeFiles bounds how many files' histories are read.
const maxRakeFiles = 30

// checkRake reports a task whose name the Rake files held, and hold no longer. Gems define tasks too, so a name that is
// merely absent proves nothing.
func (c *checker) checkRake(args []string) {
	if len(args) == 0 || !isTaskName(args[0]) {
		return
	}
	for part := range strings.SplitSeq(args[0], ":") {
		if !hasWords(c.rakeNow(), part) {
			if slices.ContainsFunc([]string{" :", "(:", " '", ` "`, "('"}, func(mark string) bool {
				return strings.Contains(c.rakeBefore(), mark+part)
			}) {
				c.report(Reference{Name: args[0], Problem: "The Rake files no longer define " + quote(args[0]) + "."})
			}
			return
		}
	}
}

func (t *Tree) rakeFiles() []string {
	return slices.DeleteFunc(slices.Sorted(t.FilesBelow(".")), func(file string) bool {
		return path.Base(file) != "Rakefile" && ending(file) != "rake"
	})
}

func (t *Tree) readRake() string {
	var text strings.Builder
	for _, file := range t.rakeFiles() {
		text.WriteString(t.read(file) + "\n")
	}
	return text.String()
}

// readFormerRake returns the lines that once declared a task or a namespace.
func (t *Tree) readFormerRake() string {
	var text strings.Builder
	files := t.past().rakeFiles()
	for _, file := range files[:min(len(files), maxRakeFiles)] {
		for _, line := range t.history.Lines(file) {
			if strings.Contains(line, "task") || strings.Contains(line, "Task") || strings.Contains(line, "namespace") {
				text.WriteString(line + "\n")
			}
		}
	}
	return text.String()
}
