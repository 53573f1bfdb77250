package stale

import (
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/codespan"
)

// minPeers is how many entries of a list, table or drawn folder must exist to show that it is of the project's files.
const minPeers = 2

// noteLists finds the section's lists of files. An entry is the code span that opens an item, or a cell of a column.
func (c *checker) noteLists() {
	entries, present := map[list][]string{}, map[list]int{}
	for _, block := range c.section.Blocks {
		cells := block.Cells
		if block.Kind == document.Item && len(block.Statements) > 0 {
			cells = []string{block.Statements[0].Text}
		}
		for column, cell := range cells {
			word := codespan.Leading(cell)
			if name, isPath := asPath(word); isPath {
				in := list{c.section, block.Lead, column}
				entries[in] = append(entries[in], word)
				if c.resolve(name) != "" {
					present[in]++
				}
			}
		}
	}
	c.listed = map[string]bool{}
	for in, words := range entries {
		for _, word := range words {
			c.listed[word] = c.listed[word] || present[in] >= minPeers
		}
	}
}
