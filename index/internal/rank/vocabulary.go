package rank

import (
	_ "embed"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/index/internal/terms"
)

//go:embed vocabulary.yaml
var vocabularyFile []byte

// A vocabulary is vocabulary.yaml, keyed by stems that are joined with spaces.
type vocabulary struct {
	filler, light     map[string]bool
	synonyms, related map[string][][]string // The groups that an expression is in.
}

var loadVocabulary = sync.OnceValue(func() *vocabulary {
	var file struct {
		Filler, Light     string
		Synonyms, Related []string
	}
	if err := yaml.Unmarshal(vocabularyFile, &file); err != nil {
		panic(err) // The file is embedded, and a test loads it.
	}
	var analyzer terms.Analyzer
	words := func(list string) map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	}
	groups := func(lines []string) map[string][][]string {
		byMember := map[string][][]string{}
		for _, line := range lines {
			heads, tails, directed := strings.Cut(line, ">")
			if !directed {
				tails = heads
			}
			group := expressions(&analyzer, tails)
			for _, head := range expressions(&analyzer, heads) {
				byMember[head] = append(byMember[head], group)
			}
		}
		return byMember
	}
	return &vocabulary{words(file.Filler), words(file.Light), groups(file.Synonyms), groups(file.Related)}
})

func expressions(analyzer *terms.Analyzer, list string) (keys []string) {
	for expression := range strings.SplitSeq(list, ",") {
		keys = append(keys, strings.Join(analyzer.Stems(expression), " "))
	}
	return keys
}
