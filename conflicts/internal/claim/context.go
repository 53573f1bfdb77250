package claim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/document"
)

const (
	maxLeads      = 4   // How many levels of lead-in are read.
	maxTitleBytes = 200 // How much of a heading or lead-in is read.
	maxBanWords   = 1   // How many words a title such as "Forbidden commands" may have besides its ban.
)

// A Context is what a statement's headings and lead-ins say about it, and what it says of its own circumstances.
type Context struct {
	Bans        bool   // They say "never", so the statement is a thing not to do.
	NoOrders    string // The title that makes it an example, a mistake or history, in quotes.
	Excuse      string // The text which says that a disagreement is meant.
	NamesParent bool   // It, or text before it in its section, speaks of the guide above.
	// Subject is the keys of the titles' words, but for general ones such as "rules". TitleKeys has those too.
	Subject, TitleKeys []string
	Circumstances      words.Circumstances
	Languages          words.Circumstances // Those that the opening of its guide names.
}

// headingContext reads a section's headings. A guide's title counts only if it is a ban or an excuse.
func (r *Reader) headingContext(headings []string, guideTitle string) (c Context) {
	for _, heading := range headings {
		title := r.title(heading)
		if heading == guideTitle {
			title.Subject, title.NoOrders, title.Circumstances = nil, "", 0
		}
		c = c.and(title)
	}
	return c
}

func (r *Reader) blockContext(c Context, block *document.Block) Context {
	lead := block.Lead
	for range maxLeads {
		if lead == nil {
			break
		}
		if n := len(lead.Statements); n > 0 {
			text := lead.Statements[n-1].Text
			title := r.title(text)
			if title.Bans && strings.HasSuffix(text, ".") { // "No mocking." is a rule of its own.
				title.Bans = false
			}
			c = c.and(title)
		}
		lead = lead.Lead
	}
	return c
}

func (c Context) and(other Context) Context {
	c.Bans, c.NamesParent = c.Bans || other.Bans, c.NamesParent || other.NamesParent
	c.NoOrders, c.Excuse = cmp.Or(c.NoOrders, other.NoOrders), cmp.Or(c.Excuse, other.Excuse)
	c.Subject, c.TitleKeys = slices.Concat(c.Subject, other.Subject), slices.Concat(c.TitleKeys, other.TitleKeys)
	c.Circumstances |= other.Circumstances
	return c
}

// title reads a heading, a lead-in or a column's title.
func (r *Reader) title(text string) Context {
	text = text[max(0, len(text)-maxTitleBytes):]
	if c, known := r.titles[text]; known {
		return c
	}
	var c Context
	tokens := r.scanner.Append(nil, text)
	c.take(tokens, text)
	for _, t := range tokens {
		if t.Kind == words.Mark || t.Kind == words.Number || !isContent(t) {
			continue
		}
		if c.TitleKeys = append(c.TitleKeys, t.Key); !t.Is(words.GeneralHeading) {
			c.Subject = append(c.Subject, t.Key)
		}
	}
	// A title that holds a ban among other words, or beside a "do", does not say which of its statements it is for.
	negative := has(tokens, words.Forbids|words.Forbidden|words.Negates)
	switch {
	case negative && len(c.TitleKeys) <= maxBanWords &&
		!has(tokens, words.Conjunction|words.Condition|words.BadHeading):
		c.Bans, c.Subject = true, nil
	case negative || has(tokens, words.BadHeading|words.Example) || len(c.TitleKeys) == 1 &&
		has(tokens, words.BadLabel):
		c.NoOrders = strconv.Quote(text)
	}
	r.titles[text] = c
	return c
}

// take notes the circumstances and the excuse in a text.
func (c *Context) take(tokens []words.Token, text string) {
	for _, t := range tokens {
		c.Circumstances |= t.Circumstances
	}
	if has(tokens, words.Blanket) {
		return
	}
	if has(tokens, words.Excuse) {
		c.Excuse = text
	}
	c.NamesParent = c.NamesParent || has(tokens, words.Parent)
}

// languagesOf returns the programming languages that a guide's title and first paragraph name.
func (r *Reader) languagesOf(opening *document.Section) words.Circumstances {
	var c Context
	for _, heading := range opening.Headings {
		c = c.and(r.title(heading))
	}
	if first := opening.Blocks[0]; first.Kind == document.Paragraph {
		c = c.and(r.title(first.Statements[0].Text))
	}
	return r.scanner.Languages(c.Circumstances)
}
