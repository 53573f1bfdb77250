package stale

import (
	"net/url"
	"path"
	"strings"

	"github.com/lore/lore/document"
)

const maxFolders = 12

func (c *checker) noteHeadingFolders() {
	for _, heading := range c.section.Headings {
		for word := range strings.FieldsSeq(heading) {
			c.noteFolder(strings.Trim(word, "`():,/"))
		}
	}
}

// noteFolder remembers a name if it is a folder, or else the folder that it lies in.
func (c *checker) noteFolder(name string) {
	if name, ok := asPath(name); ok {
		if found := c.resolve(name); found != "" {
			if !c.isDir(found) {
				found = path.Dir(found)
			}
			c.folders = append(c.folders[max(0, len(c.folders)-maxFolders):], found)
		}
	}
}

func (c *checker) checkHeading() {
	if line := c.section.Line; line > 0 {
		text := c.section.Headings[len(c.section.Headings)-1]
		c.block = &document.Block{Statements: []document.Statement{{Text: text, Start: line, End: line}}}
		c.checkProse()
	}
}

func (c *checker) checkProse() {
	for _, c.text = range c.block.Statements {
		c.checkLinks()
		for i, part := range strings.Split(c.sentence(), "`") {
			switch {
			case i%2 == 0:
				for word := range strings.FieldsSeq(part) {
					if word = strings.TrimSuffix(strings.Trim(word, `"'()[],;:!?`), "."); hasEnding(word) && !c.labels[word] {
						c.checkPath(word, inProse)
					}
				}
			case strings.Contains(part, " "):
				c.checkCommandLine(part, "")
			default:
				c.checkPath(part, inCode)
				c.noteFolder(part)
			}
		}
		c.checkChosenManager()
	}
}

// checkLinks reads the source lines, since a statement keeps only a link's label.
func (c *checker) checkLinks() {
	for line := c.text.Start; line <= c.text.End; line++ {
		if c.linksDone >= line {
			continue
		}
		c.linksDone = line
		spans, escaped := 0, false
		for i, part := range strings.Split(c.doc.Lines[line-1], "](") {
			target, _, closed := strings.Cut(part, ")")
			target, _, _ = strings.Cut(target, " ")
			if link, err := url.Parse(strings.Trim(target, "<>")); i > 0 && spans%2 == 0 && !escaped && closed && err == nil && link.Scheme == "" && link.Host == "" {
				c.checkPath(link.Path, asLink)
			}
			if open := strings.LastIndexByte(part, '['); open >= 0 {
				c.labels[part[open+1:]] = true
			}
			spans, escaped = spans+strings.Count(part, "`"), strings.HasSuffix(part, `\`)
		}
	}
}
