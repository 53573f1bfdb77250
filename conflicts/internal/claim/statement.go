package claim

import (
	"slices"

	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// A Statement is the place of some claims.
type Statement struct {
	*document.Statement
	Source int // As given to [Reader.Read].
	*Block

	Words   lex.Set // All that it mentions.
	Rejects lex.Set // What it sets against what it wants: "X, not Y".
	Negates bool    // It speaks against something.
	Long    bool    // It is prose, in which a shallow reading often goes wrong.

	unasked bool // It says that nobody need be asked.
	numbers []float64
}

// Lists reports whether n is among several numbers that the statement gives, too many to tell what each is for.
func (s *Statement) Lists(n float64) bool { return len(s.numbers) > 2 && slices.Contains(s.numbers, n) }

// A Block is what the statements of one paragraph, item or row have in common.
type Block struct {
	*Section
	Node *document.Block

	Setting    lex.Set   // The words of its headings, lead-ins and folder.
	Entry      *lex.Word // The file or package that it describes, as in "`core/`: no I/O". May be nil.
	Exceptions lex.Set   // What it says that it does not cover.
	Advised    []Command // The commands that it does not forbid.
	Awareness  Awareness
	Doubtful   bool // It may not be meant as a rule.
	Yields     bool // It holds only unless other guidance says otherwise.
}

// A Section is what the blocks under one heading have in common.
type Section struct {
	*File
	Title     lex.Set // The words of its own heading, unless that is the file's title.
	Component lex.Set // The words of its headings, if they name one part of the project.
	SetApart  []Apart
	Departs   bool // Some statement in it departs from another rule, perhaps for the whole section.
}

// A File is what the sections of one document have in common.
type File struct {
	Languages lex.Facets // The programming languages that it names.

	statements []*Statement
	mentions   map[*lex.Word]int
}

// Size returns how many statements the file has.
func (f *File) Size() int { return len(f.statements) }

// Mentions returns how many of the file's statements speak of w.
func (f *File) Mentions(w *lex.Word) int {
	if f.mentions == nil {
		f.mentions = map[*lex.Word]int{}
		for _, s := range f.statements {
			for _, w := range s.Words {
				f.mentions[w]++
			}
		}
	}
	return f.mentions[w]
}

// maxPlain is the most tokens that a plainly put rule has.
const maxPlain = 28

// begin starts a statement whose tokens are in r.tokens.
func (r *Reader) begin(node *document.Statement) {
	tokens, seen := r.tokens, lex.Survey(r.tokens)
	s := &Statement{Statement: node, Source: r.source, Block: r.block, Words: words(nil, tokens), Long: len(tokens) > maxPlain}
	s.Negates = seen.Has(lex.Never, lex.Not, lex.No, lex.Avoid, lex.Banned, lex.InsteadOf)
	s.unasked = seen.Is(lex.Consent) && (seen.Has(lex.Optional) || seen.Has(lex.No) && seen.Has(lex.Required))
	for i := 0; seen.Has(lex.Number) && i < len(tokens) && len(s.numbers) < maxWords; i++ {
		if tokens[i].Role == lex.Number {
			n, _ := numberOf(tokens[i])
			s.numbers = append(s.numbers, n)
		}
	}
	r.statement, r.file.statements = s, append(r.file.statements, s)
	r.file.Languages |= r.lex.Languages(facets(tokens))
	if s.Node.Kind == document.Code {
		return
	}
	if s.Entry == nil && len(tokens) > 2 && tokens[0].Written(lex.Code) && tokens[0].Role == lex.Content &&
		(lex.HasRole(tokens[1:2], lex.Colon, lex.Dash) || s.Node.Kind == document.Row) {
		s.Entry = tokens[0].Word
	}
	s.Doubtful = s.Doubtful || seen.Has(lex.Bygone)
	r.noteExceptions(sentence{tokens, seen})
}
