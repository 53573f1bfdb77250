package model

import (
	"slices"
	"strings"

	"github.com/lore/lore/document"
)

// maxShortListLines is the length of the longest list that stays one memory whatever the types of its items.
const maxShortListLines = 5

// sequels are the labels of a block that completes the one before it, as a fix does its symptom.
var sequels = []string{
	"cause", "root cause", "fix", "solution", "workaround", "resolution", "why", "reason", "how to apply",
}

// joinedToPrevious says for each block whether a change of type may not part it from the one before.
func joinedToPrevious(blocks []*document.Block) []bool {
	joined := make([]bool, len(blocks))
	for start := 0; start < len(blocks); {
		end := start + 1
		for blocks[start].Kind == document.Item && end < len(blocks) && blocks[end].Kind == document.Item {
			end++
		}
		isShort := blocks[end-1].End-blocks[start].Start < maxShortListLines
		for i := start; i < end; i++ {
			joined[i] = isShort && i > start || isSequel(blocks[i])
		}
		start = end
	}
	return joined
}

func isSequel(block *document.Block) bool {
	if len(block.Statements) == 0 {
		return false
	}
	label, _, found := strings.Cut(block.Statements[0].Text, ":")
	return found && slices.ContainsFunc(sequels, func(sequel string) bool { return strings.EqualFold(label, sequel) })
}
