// Package document turns a Markdown guidance file into sections, blocks and statements.
//
// [Parse] is the entry point. Bytes go in, as people save them; out comes a [Document] in which every line that is not
// blank is a section's heading, part of exactly one [Block], or a [Skip] with its reason. Secrets and <private>
// blocks are redacted first, so no field of a Document holds one.
//
// Lines count from 1, and a pair of line numbers includes both ends. [Block.Spans] gives a statement's code spans,
// links and mentions, and [Block.Range] its exact place in the file.
package document

// A Document is one parsed file.
type Document struct {
	// Lines is the decoded and redacted text without line endings. Line n of the file is Lines[n-1].
	// A block that mnemo manages is blank.
	Lines []string
	// Front is the front matter's top-level keys. A scalar is a list of one. Front matter that is not YAML, as is
	// usual in Cursor and Windsurf rules, is read line by line.
	Front    map[string][]string
	Sections []Section
	Skipped  []Skip
	Warnings []Warning
}

// A Section is the blocks between one heading and the next. A bold line or an XML-like tag can be a heading too.
// A heading that states a rule and has nothing under it is also its section's only block.
type Section struct {
	Headings []string // Outermost first. Empty above the first heading.
	Line     int      // Of the innermost heading. It is 0 with none, and where a section resumes after a closing tag.
	Start    int      // The section's first line: that of its heading, or of outer headings directly above it.
	Blocks   []*Block // Never empty.
	// Heading is the heading on Line as a block of one statement, for its spans and range. It is nil if Line is 0.
	Heading *Block
}

// Kind says what a [Block] is.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Item           // A list item's own text, without the items and code nested in it.
	Header         // A table's column titles. It has no statements.
	Row            // A table row.
	Code           // A fenced or indented block.
)

// A Block is the smallest unit that owns whole lines. Blocks never share a line.
type Block struct {
	Kind       Kind
	Start, End int
	// Lead is the earlier block of the section that introduces this one, or nil: the "Never:" above a list, the item
	// that an item is nested in, the sentence before a command, a row's Header. A lead may have a lead of its own.
	Lead *Block
	// Statements are the sentences of a Paragraph or Item, the single statement of a Row (its cells joined by " | "),
	// or each line of Code that is not blank, with lines continued by a backslash joined.
	Statements []Statement
	Cells      []string // Of a Header or Row.
	Language   string   // Of Code, in lower case; may be empty.
	// Marks are the instructions to lore that cover this block, its lead or its section: "ignore" for
	// <!-- lore-ignore -->, and "discovery" for <!-- lore: discovery -->.
	Marks []string

	source *sourceMap
	traces []trace // One for each statement.
}

// A Statement is one rule or fact.
type Statement struct {
	// Text is on one line. Outside Code it has no list marker, emphasis or comment, a link is reduced to its label,
	// and code spans keep their backticks.
	Text       string
	Start, End int
}

// A Skip is a run of lines that is not guidance, such as front matter or a comment.
type Skip struct {
	Start, End int
	Reason     string
}

// A Warning tells of something that [Parse] had to change.
type Warning struct {
	Kind    WarningKind
	Line    int
	Message string
	What    string // For a Secret, its kind, such as "GitHub token".
	Range   Range  // Of the secret or the <private> block.
	// Unclosed is set for a <private> block that has no closing tag, so that the rest of the file was redacted.
	Unclosed bool
	// Sure is set for a Secret that surely works, unlike a password that may be one for development.
	Sure bool
}

// WarningKind says what a [Warning] is about.
type WarningKind int

// The kinds of warning.
const (
	Secret  WarningKind = iota // A secret was redacted. It may lie in a comment or a <private> block.
	Private                    // A <private> block was redacted.
	BadText                    // Bytes that are not valid text were replaced.
)
