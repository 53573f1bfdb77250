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
	neighbours    = 1 // On each side. Those further off count through the cost of a change.
	usualHits     = 8
)

// A Feature is a cue in a place, and its index in [Weights.Features].
type Feature int

// FeatureOf returns the feature for a cue in a place.
func FeatureOf(id cue.ID, place Place) Feature { return Feature(int(id)*Places + int(place)) }

// ID identifies the feature's cue.
func (f Feature) ID() cue.ID { return cue.ID(f / Places) }

// Cue returns the feature's cue.
func (f Feature) Cue() *cue.Cue { return &cue.Types().Cues[f.ID()] }

// Place returns the feature's place.
func (f Feature) Place() Place { return Place(f % Places) }

// A Clue is a feature that is present, and how strongly.
type Clue struct {
	Feature  Feature
	Strength float32
}

// Evidence holds the cues of one section at a time.
type Evidence struct {
	finder         *cue.Finder
	blocks         []*document.Block
	heading, outer []cue.Hit
	hits           []cue.Hit // Those of block i are hits[offsets[i]:offsets[i+1]].
	offsets        []int
	clues          []Clue
}

// NewEvidence returns Evidence that has read nothing yet.
func NewEvidence() *Evidence { return &Evidence{finder: cue.NewFinder()} }

// Read finds the cues of a section, in one pass over its text.
func (e *Evidence) Read(section document.Section) {
	e.blocks, e.heading, e.outer = section.Blocks, e.heading[:0], e.outer[:0]
	if last := len(section.Headings) - 1; last >= 0 {
		e.heading = e.finder.AppendHeading(e.heading, section.Headings[last])
		for _, text := range section.Headings[max(0, last-outerHeadings):last] {
			e.outer = e.finder.AppendHeading(e.outer, text)
		}
	}
	e.hits, e.offsets = e.hits[:0], append(e.offsets[:0], 0)
	for _, block := range section.Blocks {
		e.hits = e.finder.AppendBlock(e.hits, block)
		e.offsets = append(e.offsets, len(e.hits))
	}
}

// Clues returns all that bears on a block of the section. The result is valid until the next call.
func (e *Evidence) Clues(i int) []Clue {
	e.clues = e.clues[:0]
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
	return e.clues
}

func (e *Evidence) of(i int) []cue.Hit { return e.hits[e.offsets[i]:e.offsets[i+1]] }

// add counts a repeated cue for a little more than a single one, and each cue for less in a text that is full of them.
func (e *Evidence) add(hits []cue.Hit, place Place, strength float32) {
	if len(hits) > usualHits {
		strength *= float32(math.Sqrt(usualHits / float64(len(hits))))
	}
	for _, hit := range hits {
		e.clues = append(e.clues, Clue{FeatureOf(hit.ID, place), strength * [...]float32{1, 1.35, 1.6}[min(hit.Count, 3)-1]})
	}
}

// BlockAt returns the index of the first block that ends at or after a line.
func BlockAt(blocks []*document.Block, line int) int {
	return sort.Search(len(blocks), func(i int) bool { return blocks[i].End >= line })
}
