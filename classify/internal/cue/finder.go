package cue

import (
	"strings"

	"github.com/lore/lore/document"
)

// maxTextBytes is how much of a block or heading is read. In more text than this, every cue is found by chance.
const maxTextBytes = 2000

// A Finder finds cues. It reuses its memory, so each goroutine needs its own.
type Finder struct {
	lexicon *Lexicon
	tokens  []token
	counts  []uint8 // By cue.
	found   []ID
	words   wordSet
}

// A Hit is a cue that was found, and how often.
type Hit struct {
	ID    ID
	Count int
}

// NewFinder returns a Finder for the cues of [Types].
func NewFinder() *Finder {
	return &Finder{lexicon: Types(), counts: make([]uint8, len(Types().Cues))}
}

// AppendHeading adds the cues of a heading.
func (f *Finder) AppendHeading(hits []Hit, text string) []Hit {
	f.words.clear()
	f.read(strings.TrimLeft(text, "0123456789.) "))
	return f.flush(hits)
}

// AppendBlock adds the cues of a block's own text, and those of its kind and length.
func (f *Finder) AppendBlock(hits []Hit, block *document.Block) []Hit {
	f.words.clear()
	if block.Kind == document.Header {
		f.read(strings.Join(block.Cells, " | "))
	}
	left := maxTextBytes
	for _, statement := range block.Statements {
		text := statement.Text[:min(len(statement.Text), left)]
		if block.Kind == document.Code {
			f.readCode(text)
		} else {
			f.read(text)
		}
		if left -= len(text); left == 0 {
			break
		}
	}
	f.tokens = f.lexicon.appendProse(f.tokens[:0], kindOf(block))
	if block.Kind != document.Code {
		f.tokens = f.lexicon.appendProse(f.tokens, lengthOf(maxTextBytes-left))
	}
	f.lexicon.match(f.tokens, f.count)
	return f.flush(hits)
}

// AppendWords adds the words of the heading or block that was last read, each once. Code has none.
func (f *Finder) AppendWords(words []Word) []Word { return append(words, f.words.list...) }

// lengthOf names the length of a block, as kindOf names its kind.
func lengthOf(bytes int) string {
	switch {
	case bytes < 50:
		return "¶short"
	case bytes < 130:
		return "¶medium"
	case bytes < 350:
		return "¶long"
	}
	return "¶huge"
}

// kindOf names the kind of a block as a phrase that cues can match. The ¶ keeps real text from matching it.
func kindOf(block *document.Block) string {
	switch block.Kind {
	case document.Code:
		return "¶code " + block.Language + "¶"
	case document.Item:
		return "¶item"
	case document.Header, document.Row:
		return "¶row"
	}
	return "¶paragraph"
}

func (f *Finder) read(text string) {
	f.tokens = append(f.lexicon.appendProse(append(f.tokens[:0], tokenStart), text), tokenEnd)
	f.lexicon.match(f.tokens, f.count)
	f.words.add(f.tokens)
}

// readCode reads a command as its form alone, since its words are not prose.
func (f *Finder) readCode(line string) {
	line = strings.TrimSpace(line)
	if form := f.lexicon.commandForm(line); form != 0 {
		f.lexicon.match([]token{tokenStart, form, tokenEnd}, f.count)
		return
	}
	f.tokens = f.lexicon.appendProse(f.tokens[:0], line)
	f.lexicon.match(f.tokens, f.count)
}

func (f *Finder) count(id ID) {
	if f.counts[id] == 0 {
		f.found = append(f.found, id)
	}
	f.counts[id] = min(f.counts[id]+1, 100)
}

func (f *Finder) flush(hits []Hit) []Hit {
	for _, id := range f.found {
		hits = append(hits, Hit{id, int(f.counts[id])})
		f.counts[id] = 0
	}
	f.found = f.found[:0]
	return hits
}
