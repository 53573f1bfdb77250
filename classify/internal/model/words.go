package model

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/lore/lore/classify/internal/cue"
)

//go:embed words.txt
var wordsFile string

const wordsHeader = `# Written by classify/internal/train; do not edit. Weights are in hundredths.
# A row is the hash of a word, then its weights for pattern, config, discovery and manual.
`

func (w *Weights) parseWords(file string) {
	for line := range strings.Lines(file) {
		name, group, _ := strings.Cut(line, "|")
		if word, err := strconv.Atoi(strings.TrimSpace(name)); err == nil {
			w.Features[word] = parseScores(group)
		}
	}
}

// WordsFile returns the weights of the words, in the format of words.txt.
func (w *Weights) WordsFile() string {
	var out strings.Builder
	out.WriteString(wordsHeader)
	for word, scores := range w.Features[:cue.Words] {
		if hundredths(scores) != [Types]int{} {
			writeRow(&out, 5, strconv.Itoa(word), scores)
		}
	}
	return out.String()
}
