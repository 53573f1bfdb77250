package cue

import (
	"strings"
	"sync"
)

// The cues of headings.yaml, in its order.
const (
	negation ID = iota
	condition
	vague
	fileName
)

var headings = sync.OnceValue(func() *Lexicon { return compile(load[[]Cue]("headings.yaml")) })

// Negates reports whether a heading or lead-in turns what follows into what must not be done.
func Negates(text string) bool { return has(text, negation) }

// Qualifies reports whether what stands under a heading would be misread without it.
func Qualifies(heading string) bool { return has(heading, negation) || has(heading, condition) }

// Vague reports whether a heading could stand above anything, as "Notes" could.
func Vague(heading string) bool { return has(heading, vague) }

// NamesFile reports whether a heading only says that this is a guidance file.
func NamesFile(heading string) bool {
	return has(strings.TrimSuffix(strings.TrimSuffix(heading, ".md"), ".MD"), fileName)
}

func has(text string, want ID) (found bool) {
	var buffer [32]token
	l := headings()
	l.match(append(l.appendProse(append(buffer[:0], tokenStart), text), tokenEnd), func(id ID) { found = found || id == want })
	return found
}
