package stale

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/guidance/codespan"
)

//go:embed cues.yaml
var cuesFile []byte

type cueLists struct {
	Absent, Unmade, Doubtful, Before, Checkouts, Ours                                    []string
	Placeholders, Generated, Samples, Builtins                                           []string
	Programs, Interpreters, Runners, Root, Pointing, Guides, History, Current, Declarers []string

	Rivals [][]string

	SourceEndings []string `yaml:"source_endings"`
	OtherEndings  []string `yaml:"other_endings"`
}

var cues = sync.OnceValue(func() (lists cueLists) {
	if err := yaml.Unmarshal(cuesFile, &lists); err != nil {
		panic(err) // The file is embedded, and every test loads it.
	}
	return lists
})

// says reports whether text has one of the phrases as whole words, outside its code spans.
func says(text string, phrases []string) bool {
	prose := strings.ToLower(codespan.Prose(text))
	return slices.ContainsFunc(phrases, func(phrase string) bool { return hasWords(prose, phrase) })
}

func hasWords(text, phrase string) bool {
	joins := func(c byte) bool { return c >= 'a' && c <= 'z' || c == '/' || c == '_' || c == '-' }
	for at := 0; ; at++ {
		n := strings.Index(text[at:], phrase)
		if n < 0 {
			return false
		}
		at += n
		if end := at + len(phrase); phrase[0] > unicode.MaxASCII ||
			(at == 0 || !joins(text[at-1])) && (end == len(text) || !joins(text[end])) {
			return true
		}
	}
}

// isOfAnotherCheckout reports whether a sentence speaks of a repository that is not the project's.
func isOfAnotherCheckout(sentence string) bool {
	words := strings.FieldsFunc(strings.ToLower(sentence),
		func(r rune) bool { return strings.ContainsRune(" ,;:()", r) })
	for i := 1; i < len(words); i++ {
		beside := words[i-1 : min(i+2, len(words))]
		if slices.Contains(cues().Checkouts, strings.TrimSuffix(words[i], ".")) &&
			!slices.Contains(cues().Ours, beside[0]) &&
			beside[len(beside)-1] != "root" {
			return true
		}
	}
	return false
}

// isMadeUp reports whether a name is a placeholder, such as my-feature, YourThing.ts or path/to/file.
func isMadeUp(name string) bool {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Contains(name, "path/to") ||
		namesFolder(name) && slices.Contains([]string{"path", "file"}, stem(path.Base(name))) ||
		slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(cues().Placeholders, word) || word == "example" || word == "myapp"
		})
}
