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

// checkProse checks the code spans, links and bare paths of the current block.
func (c *checker) checkProse() {
	for i := range c.block.Statements {
		c.text = c.block.Statements[i]
		done := 0
		for _, span := range c.block.Spans(i) {
			if span.To > maxSentence {
				break
			}
			c.checkWords(c.sentence()[min(done, span.From):span.From])
			c.checkSpan(span)
			done = max(done, span.To)
		}
		c.checkWords(c.sentence()[done:])
		c.checkChosenManager()
	}
}

// checkWords checks the paths in text that has no code span or link.
func (c *checker) checkWords(text string) {
	for word := range strings.FieldsSeq(text) {
		if word = strings.TrimSuffix(strings.Trim(word, `"'()[],;:!?`), "."); hasEnding(word) {
			c.checkPath(word, inProse)
		}
	}
}

func (c *checker) checkSpan(span document.Span) {
	switch {
	case span.Kind == document.Link:
		if link, err := url.Parse(span.Text); err == nil && link.Scheme == "" && link.Host == "" {
			c.checkPath(link.Path, asLink)
		}
	case span.Kind == document.Mention: // Discovery checks includes.
	case strings.Contains(span.Text, " ") && c.isUnmade(span.Text):
	case strings.Contains(span.Text, " "):
		dir := ""
		if says(c.sentence(), cues().Root) {
			dir = "."
		}
		c.checkCommandLine(span.Text, dir)
	default:
		c.checkPath(span.Text, inCode)
		c.noteFolder(span.Text)
	}
}
