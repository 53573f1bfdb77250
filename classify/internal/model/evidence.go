package model

import (
	"math"
	"sort"

	"github.com/lore/lore/classify/internal/cue"
	"github.com/lore/lore/document"
)

// A Place is where a cue was found, seen from the block that is judged.
type Place int

// The places.
const (
	InText Place = iota
	InLead
	InHeading
	InOuterHeading
	InNeighbour
	Places = 5
)

const (
	outerHeadings = 2
	leads         = 3
	neighbours    = 1 // Blocks on each side whose cues count.
	usualHits     = 8
	usualWords    = 10
	contextWords  = 0.3 // The strength of a word in the heading or the nearest lead-in, beside one in the text.
)

// A Feature is a word, or a cue in a place, and its index in [Weights.Features]. The words come first.
type Feature int

// FeatureOf returns the feature for a cue in a place.
func FeatureOf(id cue.ID, place Place) Feature {
	return Feature(cue.Words + int(id)*Places + int(place))
}

// IsWord reports whether the feature is a word, which has neither a cue nor a place.
func (f Feature) IsWord() bool { return f < cue.Words }

// ID identifies the feature's cue.
func (f Feature) ID() cue.ID { return cue.ID((f - cue.Words) / Places) }

// Cue returns the feature's cue.
func (f Feature) Cue() *cue.Cue { return &cue.Types().Cues[f.ID()] }

// Place returns the feature's place.
func (f Feature) Place() Place { return Place((f - cue.Words) % Places) }

// A Signal is a feature that is present, and how strongly.
type Signal struct {
	Feature  Feature
	Strength float32
}

// Evidence holds the cues and words of one section at a time.
type Evidence struct {
	finder         *cue.Finder
	blocks         []*document.Block
	heading, outer []cue.Hit
	hits           []cue.Hit // Those of block i are hits[offsets[i]:offsets[i+1]].
	offsets        []int
	words          []cue.Word // The heading's, then those of block i at words[wordOffsets[i]:wordOffsets[i+1]].
	wordOffsets    []int
	signals        []Signal
}

// NewEvidence returns Evidence that has read nothing yet.
func NewEvidence() *Evidence { return &Evidence{finder: cue.NewFinder()} }

// Read finds the cues of a section, in one pass over its text.
func (e *Evidence) Read(section document.Section) {
	e.blocks, e.heading, e.outer, e.words = section.Blocks, e.heading[:0], e.outer[:0], e.words[:0]
	if last := len(section.Headings) - 1; last >= 0 {
		e.heading = e.finder.AppendHeading(e.heading, section.Headings[last])
		e.words = e.finder.AppendWords(e.words)
		for _, text := range section.Headings[max(0, last-outerHeadings):last] {
			e.outer = e.finder.AppendHeading(e.outer, text)
		}
	}
	e.hits, e.offsets = e.hits[:0], append(e.offsets[:0], 0)
	e.wordOffsets = append(e.wordOffsets[:0], len(e.words))
	for _, block := range section.Blocks {
		e.hits = e.finder.AppendBlock(e.hits, block)
		e.offsets = append(e.offsets, len(e.hits))
		e.words = e.finder.AppendWords(e.words)
		e.wordOffsets = append(e.wordOffsets, len(e.words))
	}
}

// Signals returns all that bears on a block of the section: its cues, then its words. The result is valid until the
// next call.
func (e *Evidence) Signals(i int) []Signal {
	e.cues(i)
	e.addWords(e.wordsOf(i), 1)
	e.addWords(e.words[:e.wordOffsets[0]], contextWords)
	if lead := e.blocks[i].Lead; lead != nil {
		e.addWords(e.wordsOf(BlockAt(e.blocks, lead.Start)), contextWords)
	}
	return e.signals
}

// cues is Signals without the words.
func (e *Evidence) cues(i int) []Signal {
	e.signals = e.signals[:0]
	e.add(e.of(i), InText, 1)
	e.add(e.heading, InHeading, 1)
	e.add(e.outer, InOuterHeading, 1)
	for lead, n := e.blocks[i].Lead, 1; lead != nil && n <= leads; lead, n = lead.Lead, n+1 {
		e.add(e.of(BlockAt(e.blocks, lead.Start)), InLead, 1/float32(n))
	}
	from, to := max(0, i-neighbours), min(len(e.blocks), i+neighbours+1)
	for k := from; k < to; k++ {
		e.add(e.of(k), InNeighbour, 1/float32(to-from))
	}
	return e.signals
}

func (e *Evidence) of(i int) []cue.Hit { return e.hits[e.offsets[i]:e.offsets[i+1]] }

func (e *Evidence) wordsOf(i int) []cue.Word { return e.words[e.wordOffsets[i]:e.wordOffsets[i+1]] }

// repeatBoost is the strength of a cue that is found once, twice, or more often.
var repeatBoost = [...]float32{1, 1.35, 1.6}

// add counts a repeated cue for a little more than a single one, and each cue for less in a text that is full of them.
func (e *Evidence) add(hits []cue.Hit, place Place, strength float32) {
	strength *= lengthDiscount(len(hits), usualHits)
	for _, hit := range hits {
		boost := repeatBoost[min(hit.Count, len(repeatBoost))-1]
		e.signals = append(e.signals, Signal{FeatureOf(hit.ID, place), strength * boost})
	}
}

func (e *Evidence) addWords(words []cue.Word, strength float32) {
	strength *= lengthDiscount(len(words), usualWords)
	for _, word := range words {
		e.signals = append(e.signals, Signal{Feature(word), strength})
	}
}

func lengthDiscount(n, usual int) float32 {
	if n <= usual {
		return 1
	}
	return float32(math.Sqrt(float64(usual) / float64(n)))
}

// BlockAt returns the index of the first block that ends at or after a line.
func BlockAt(blocks []*document.Block, line int) int {
	return sort.Search(len(blocks), func(i int) bool { return blocks[i].End >= line })
}
