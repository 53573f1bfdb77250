package stale

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

func (c *checker) checkCode() {
	switch {
	case slices.ContainsFunc(c.block.Statements, isDrawn):
		if !c.Loose { // There, it is as often of a sample or of another project.
			c.checkDrawing()
		}
	case shell.IsLanguage(c.block.Language):
		dir := ""
		for _, c.text = range c.block.Statements {
			dir = c.checkCommandLine(c.text.Text, dir)
		}
	}
}

// isDrawn reports whether a line belongs to a directory tree, with or without lines drawn.
func isDrawn(s document.Statement) bool {
	first, _, _ := strings.Cut(s.Text, " ")
	_, isPath := asPath(first)
	return strings.Contains(s.Text, "─ ") && strings.ContainsAny(first, "├└") || isPath && strings.HasSuffix(first, "/")
}

// checkDrawing checks a drawn directory tree. An entry is read with its parents, and counts only if they exist.
func (c *checker) checkDrawing() {
	type entry struct {
		column int
		found  string // Where it is in the project, or "".
	}
	type gap struct {
		text               document.Statement
		parent, name, word string
	}
	var gaps []gap
	present := map[string]int{} // How many entries exist, by their parent.
	parents := []entry{{-1, c.bases[0]}}
	for _, c.text = range c.block.Statements {
		line := c.Doc.Lines[c.text.Start-1]
		rest := undrawn(line)
		column := utf8.RuneCountInString(line[:len(line)-len(rest)])
		word, after, _ := strings.Cut(rest, " ")
		if word == "" || word[0] == '#' {
			continue
		}
		for parents[len(parents)-1].column >= column {
			parents = parents[:len(parents)-1]
		}
		parent, found := parents[len(parents)-1].found, ""
		name, isPath := asPath(word)
		if folder := c.labelledFolder(after); folder != "" && !c.exists(path.Join(parent, name)) {
			parents = append(parents, entry{column, folder})
			continue
		}
		switch top := len(parents) == 1; {
		case c.text == c.block.Statements[0] && !strings.Contains(line, "─"):
			found, isPath = c.drawingRoot(word), false
		case isPath && parent != "" && c.exists(path.Join(parent, name)):
			found = path.Join(parent, name)
			present[parent]++
		case isPath && top && strings.Contains(name, "/"): // A whole path, which may start at any base.
			c.checkPath(word, inCode)
			found, isPath = c.resolve(name), false
		case isPath && top:
			found = c.resolve(name)
		}
		if isEntry := after == "" || strings.ContainsRune(" #-(←<—/", []rune(after)[0]); found == "" && isPath &&
			isEntry &&
			parent != "" {
			gaps = append(gaps, gap{c.text, parent, name, word})
		}
		parents = append(parents, entry{column, found})
	}
	for _, g := range gaps {
		c.text = g.text
		c.checkEntry(path.Join(g.parent, g.name), g.word, present[g.parent] >= minPeers && c.resolve(g.name) == "")
	}
}

// labelledFolder returns the folder that an entry such as "Core (/src/)" stands for, or "".
func (c *checker) labelledFolder(label string) string {
	_, inside, _ := strings.Cut(label, "(")
	inside, _, closed := strings.Cut(inside, "/)")
	if name, ok := asPath(strings.TrimPrefix(inside, "/")); closed && ok && c.isDir(c.resolve(name)) {
		return c.resolve(name)
	}
	return ""
}

// undrawn returns a line of a drawing from its entry on. The + of "+-- a" is drawn, but that of "+page.ts" is not.
func undrawn(line string) string {
	rest := strings.TrimLeft(line, " \t│├└─|`+")
	if strings.HasSuffix(line[:len(line)-len(rest)], "+") && rest != "" && rest[0] != '-' {
		return "+" + rest
	}
	return rest
}

// drawingRoot finds the folder that a drawing starts from, or "" for a drawing of some other project or of any.
func (c *checker) drawingRoot(word string) string {
	name, isPath := asPath(word)
	switch here := c.bases[0]; {
	case word == "." || word == "./" || word == "/" || isPath && path.Base(here) == name:
		return here
	case !isPath:
		return ""
	case c.resolve(name) != "":
		return c.resolve(name)
	case here == "." && !strings.Contains(name, "/") && !isMadeUp(name) && name != "project":
		return here // The repository's own name, which a checkout need not have.
	}
	return ""
}

// checkEntry checks an entry that is missing. Without history, those beside it must show that the drawing is of this
// project.
func (c *checker) checkEntry(full, word string, amongPeers bool) {
	if c.excused(full) {
		return
	}
	certain := c.leftBehind(word, full)
	if certain || amongPeers && c.hasEnding(full) && !c.doubtful(word) {
		c.report(Reference{
			Name: full, Problem: quote(full) + " does not exist.", Instead: c.likelyPath(full),
			Certain: certain,
		})
	}
}
