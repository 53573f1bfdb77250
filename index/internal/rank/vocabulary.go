package rank

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/index/internal/terms"
)

//go:embed vocabulary.yaml
var vocabularyFile []byte

type vocabulary struct {
	Filler, Light     words
	Synonyms, Related groups
}

var loadVocabulary = sync.OnceValue(func() (v vocabulary) {
	if err := yaml.Unmarshal(vocabularyFile, &v); err != nil {
		panic(err) // The file is embedded, and every test loads it.
	}
	return v
})

// words is a list with spaces between.
type words string

func (list words) has(word string) bool {
	for entry := range strings.FieldsSeq(string(list)) {
		if entry == word {
			return true
		}
	}
	return false
}

// groups are lines of expressions. They are stemmed as they are needed, since stemming all would double a search's
// time.
type groups []string

// of returns the stems of each expression that shares a group with the given one.
func (lines groups) of(analyzer *terms.Analyzer, stems []string) (others [][]string) {
	start := stems[0][:min(2, len(stems[0]))] // No stemming changes it.
	for _, line := range lines {
		heads, tails, directed := strings.Cut(line, ">")
		if !directed {
			tails = heads
		}
		for head := range strings.SplitSeq(heads, ", ") {
			if strings.HasPrefix(head, start) && slices.Equal(analyzer.Stems(head), stems) {
				for tail := range strings.SplitSeq(tails, ",") {
					others = append(others, analyzer.Stems(tail))
				}
			}
		}
	}
	return others
}
