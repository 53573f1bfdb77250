// Package cue finds, in a piece of guidance, the words and forms that hint at its type. They are listed in the YAML
// files beside this one.
package cue

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed cues/*.yaml names.yaml headings.yaml
var files embed.FS

// An ID is a cue's index in [Lexicon.Cues].
type ID uint8

// A Cue is a group of phrases that mean much the same for a statement's type.
type Cue struct {
	Name    string // Plain words, shown in a memory's reason.
	Type    string // The type that it suggests before training, or none.
	Weight  float32
	Phrases string
}

// A Lexicon is a list of cues, ready for matching. It is never changed, so goroutines may share it.
type Lexicon struct {
	Cues    []Cue
	phrases table
	names   map[string]token // Their forms.
}

// Types returns the cues for the types of memory.
var Types = sync.OnceValue(loadTypes)

func loadTypes() *Lexicon {
	var cues []Cue
	names, _ := fs.Glob(files, "cues/*.yaml")
	for _, name := range names {
		cues = append(cues, load[[]Cue](name)...)
	}
	l := compile(cues)
	for form, names := range load[map[string]string]("names.yaml") {
		for name := range strings.FieldsSeq(names) {
			l.names[name] = formNamed(form)
		}
	}
	return l
}

// load panics on a fault in an embedded file, which any test of this package would show.
func load[T any](name string) (value T) {
	data, err := files.ReadFile(name)
	if err == nil {
		err = yaml.Unmarshal(data, &value)
	}
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return value
}

func compile(cues []Cue) *Lexicon {
	l := &Lexicon{Cues: cues, names: map[string]token{}}
	var words []string
	for id, c := range cues {
		for phrase := range strings.SplitSeq(c.Phrases, ",") {
			words = slices.AppendSeq(words[:0], strings.FieldsSeq(phrase))
			l.add(0, words, ID(id))
		}
	}
	return l
}

// add enters the rest of a phrase after the start that key stands for, once for each alternative in it.
func (l *Lexicon) add(key token, words []string, id ID) {
	if len(words) == 0 {
		if s := l.phrases.enter(key); !slices.Contains(s.cues[:s.count], id) {
			s.cues[s.count] = id
			s.count++
		}
		return
	}
	var buffer [16]token
	for word := range strings.SplitSeq(words[0], "/") {
		tokens := append(buffer[:0], formNamed(word))
		if tokens[0] == 0 {
			tokens = l.appendProse(buffer[:0], word)
		}
		next := key
		for _, t := range tokens {
			if next != 0 {
				l.phrases.enter(next).isPrefix = true
			}
			next = next.then(t)
		}
		if next != 0 || len(words) > 1 {
			l.add(next, words[1:], id)
		}
	}
}

// match calls found for each phrase among the tokens.
func (l *Lexicon) match(tokens []token, found func(id ID)) {
	for i := range tokens {
		key := token(0)
		for _, t := range tokens[i:] {
			key = key.then(t)
			s := l.phrases.find(key)
			for _, id := range s.cues[:s.count] {
				found(id)
			}
			if !s.isPrefix {
				break
			}
		}
	}
}
