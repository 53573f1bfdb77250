package cue

import (
	"strings"
	"sync"
)

// Traits say what a heading or lead-in means for the text below it.
type Traits struct {
	Negates   bool // What follows is what must not be done.
	Limits    bool // What follows holds only under a condition.
	Vague     bool // It could stand above anything, as "Notes" could.
	NamesFile bool // It only says that this is a guidance file.
}

var headings = sync.OnceValue(func() *Lexicon { return compile(load[[]Cue]("headings.yaml")) })

// TraitsOf returns the traits that headings.yaml gives a text.
func TraitsOf(text string) (t Traits) {
	l, inOrder := headings(), [...]*bool{&t.Negates, &t.Limits, &t.Vague, &t.NamesFile}
	tokens := l.appendProse(append(make([]token, 0, 32), tokenStart), strings.TrimSuffix(text, ".md"))
	l.match(append(tokens, tokenEnd), func(id ID) { *inOrder[id] = true })
	return t
}
