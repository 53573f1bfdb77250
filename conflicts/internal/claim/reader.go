package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

// maxStatementBytes is the length of the longest statement that is read.
const maxStatementBytes = 1000

// A Reader reads documents. It is not safe for concurrent use.
type Reader struct {
	// OnStatement, if it is set, is told of every statement, whether or not it yields a claim.
	OnStatement func(*Statement)

	scanner *words.Scanner
	claims  []*Claim
	current *Statement
	text    string // The part of the current statement that is being read.
	tokens  []words.Token
	titles  map[string]Context
}

// NewReader returns a reader that knows the lexicon's words.
func NewReader(lexicon *words.Lexicon) *Reader {
	return &Reader{scanner: words.NewScanner(lexicon), titles: map[string]Context{}}
}

// Read returns the claims of a document, in order. Source is copied to each statement.
func (r *Reader) Read(doc *document.Document, source int) []*Claim {
	r.claims = nil
	var title string // Of the guide: a first-level heading, which narrows nothing.
	var languages words.Circumstances
	for i := range doc.Sections {
		section := &doc.Sections[i]
		if len(section.Headings) > 0 && strings.HasPrefix(doc.Lines[section.Start-1], "# ") {
			title, languages = section.Headings[0], r.languagesOf(section)
		}
		context := r.headingContext(section.Headings, title)
		context.Languages = languages
		for _, block := range section.Blocks {
			if slices.Contains(block.Marks, "ignore") {
				continue
			}
			common := Statement{Source: source, Block: block, Section: section, Context: r.blockContext(context, block)}
			namesParent := r.readBlock(common)
			context.NamesParent = context.NamesParent || namesParent && block.Kind == document.Paragraph
		}
	}
	return r.claims
}

// readBlock reads each statement of a block. They all start as copies of one, and an excuse in any covers them all.
func (r *Reader) readBlock(common Statement) (namesParent bool) {
	block := common.Block
	statements := make([]Statement, len(block.Statements))
	excuse, badExample := "", false
	for i, statement := range block.Statements {
		statements[i], r.current = common, &statements[i]
		r.current.Statement = statement
		switch {
		case len(statement.Text) > maxStatementBytes:
			r.current.PassedOver = "it is too long to be a plain rule"
		case common.NoOrders != "":
			r.current.PassedOver = "it stands under " + common.NoOrders
		case block.Kind == document.Code:
			badExample = r.readCode(badExample)
		case block.Kind == document.Row:
			r.readRow()
		default:
			r.readProse(statement.Text, common.Bans && i == 0) // Later sentences explain the first.
		}
		if r.OnStatement != nil {
			r.OnStatement(r.current)
		}
		excuse, namesParent = cmp.Or(excuse, r.current.Excuse), namesParent || r.current.NamesParent
	}
	for i := range statements {
		statements[i].Excuse, statements[i].NamesParent = excuse, namesParent
	}
	return namesParent
}

func (r *Reader) readProse(text string, banned bool) {
	r.scan(text)
	switch {
	case has(r.tokens, words.History) || startsWithYear(r.tokens):
		r.current.PassedOver = "it tells of the past or the future"
		return
	case strings.HasSuffix(text, "?"):
		r.current.PassedOver = "it is a question"
		return
	}
	for _, c := range clauses(r.tokens, banned) {
		r.readCalls(c)
		r.readPicks(c)
		r.readVersions(c)
		r.readAmount(c)
		r.readSlot(c)
		r.readPath(c)
		r.readOrder(c)
	}
	r.readLabel(r.tokens)
	r.readCounts(r.tokens)
	r.readTwins(r.tokens)
	for _, t := range r.tokens {
		if t.Kind == words.Code && !banned {
			r.readPinned(t.Text)
		}
	}
}

// readRow reads a table of "do" and "don't" cell by cell, and another table's row as a label and its value.
func (r *Reader) readRow() {
	row, header := r.current.Block.Cells, r.current.Block.Lead.Cells
	titles := make([]Context, len(header))
	for i, title := range header {
		titles[i] = r.title(title)
	}
	switch {
	case slices.ContainsFunc(titles, func(c Context) bool { return c.NoOrders != "" }):
		r.current.PassedOver = "its table sets bad examples beside good ones"
	case slices.ContainsFunc(titles, func(c Context) bool { return c.Bans }):
		for i, cell := range row[:min(len(row), len(titles))] {
			r.readProse(cell, titles[i].Bans)
		}
	case len(row) == 2:
		r.readProse(row[0]+": "+row[1], r.current.Bans)
	default:
		r.scan(r.current.Text)
		r.readTwins(r.tokens)
	}
}

// readCode reads a line of a code block. It is told, and returns, whether the comment above marks a bad example.
func (r *Reader) readCode(badExample bool) bool {
	code, comment, _ := strings.Cut(" "+r.current.Text, " #")
	r.scan(comment)
	marked := has(r.tokens, words.BadExample)
	switch language := r.current.Block.Language; {
	case !shell.IsLanguage(language) && language != "env" && language != "dotenv":
		r.current.PassedOver = "its code block holds no commands"
	case marked || badExample && code != "":
		r.current.PassedOver = "a comment marks it as a bad example"
	default:
		r.readCounts(r.tokens)
		r.readAssignment(code)
		r.addCalls(code, Claim{Denies: r.current.Bans, Firm: r.current.Bans})
	}
	if code == "" {
		return marked
	}
	return badExample
}

func (r *Reader) scan(text string) {
	r.text, r.tokens = text, r.scanner.Append(r.tokens[:0], text)
	r.current.take(r.tokens, text)
}

func (r *Reader) add(c Claim) {
	c.Statement = r.current
	r.claims = append(r.claims, &c)
}

// last returns the latest claim of the current statement that matches, or nil.
func (r *Reader) last(matches func(*Claim) bool) *Claim {
	for _, c := range slices.Backward(r.claims) {
		if c.Statement != r.current {
			break
		}
		if matches(c) {
			return c
		}
	}
	return nil
}

// startsWithYear reports whether a statement is a dated entry, such as "2021: first release".
func startsWithYear(tokens []words.Token) bool {
	return len(tokens) > 0 && tokens[0].Kind == words.Number && len(tokens[0].Text) == 4 &&
		strings.HasPrefix(tokens[0].Text, "20")
}

func has(tokens []words.Token, roles words.Role) bool {
	for _, t := range tokens {
		if t.Is(roles) {
			return true
		}
	}
	return false
}
