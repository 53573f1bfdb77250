package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// narrowestWrap is a width that nobody wraps below. A line that ends before it was ended on purpose.
	narrowestWrap = 60
	// longParagraph is the number of lines after which a paragraph is divided at the next sentence that ends a line.
	longParagraph = 12
)

// addText adds what Markdown takes for one paragraph. It may hold a title, a table, or several rules that each have
// a line but no bullet.
func (b *builder) addText(lines []line, f *flow) {
	var opener *Block // A lead-in that the rest of this paragraph belongs to.
	for len(lines) > 0 {
		if startsTable(lines) {
			b.addTable(lines, f)
			return
		}
		n := 1
		for n < len(lines) && !startsTable(lines[n:]) && !breaksAfter(lines[:n], lines[n].text) {
			n++
		}
		part := lines[:n]
		lines = lines[n:]

		if n == 1 && f.top && isBoldHeading(part[0].text) && f.leadOfText() == nil {
			b.openSection(heading{title: b.title(part[0]), level: boldLevel}, part[0], f)
			opener = nil
			continue
		}
		block := b.addParagraph(part, opener, f)
		if block != nil && endsInColon(block) {
			opener = block
		}
	}
}

func (b *builder) addParagraph(lines []line, opener *Block, f *flow) *Block {
	block := &Block{Start: lines[0].number, End: lines[len(lines)-1].number}
	reason := notGuidance(lines)
	if reason == "" {
		block.Statements, block.traces = sentences(lines)
	}
	if len(block.Statements) == 0 || len(lines) == 1 && lines[0].text == redacted {
		if reason != "" {
			b.skip(block.Start, block.End, reason)
		}
		return nil
	}
	label := len(lines) == 1 && isBold(lines[0].text)
	switch {
	case f.wantsItem:
		block.Kind, block.Lead = Item, f.outer
	case label:
		block.Lead = f.leadOfLabel()
	case endsInColon(block) && f.text != nil && f.text.Lead != f.outer:
		block.Lead = f.outer // A new lead-in does not belong to the one before it.
	case opener != nil:
		block.Lead = opener
	default:
		block.Lead = f.leadOfText()
	}
	b.add(block, lines)
	f.afterText(block, label)
	return block
}

// notGuidance returns the reason to skip a paragraph that is only navigation, or "".
func notGuidance(lines []line) string {
	text := lines[0].text
	switch {
	case len(lines) > 1:
	case isLinkToHeading(text):
		return "table of contents"
	case isLinkDefinition(text):
		return "link definition"
	}
	return ""
}

func isLinkToHeading(text string) bool {
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, ")") &&
		strings.Count(text, "](") == 1 && strings.Contains(text, "](#")
}

func isLinkDefinition(text string) bool {
	label, target, found := strings.Cut(text, "]: ")
	return found && strings.HasPrefix(label, "[") && !strings.HasPrefix(label, "[^") && !strings.Contains(target, " ")
}

// breaksAfter reports whether the line break between a paragraph so far and its next line was meant as one.
func breaksAfter(before []line, next string) bool {
	last := before[len(before)-1].text
	first, _ := utf8.DecodeRuneInString(next)
	end, _ := utf8.DecodeLastRuneInString(strings.TrimRight(last, "*_"))
	word, _, _ := strings.Cut(next, " ")
	short := utf8.RuneCountInString(last)+len(word) < narrowestWrap
	switch {
	case strings.Count(last, "`")%2 == 1 || strings.Count(last, "<!--") > strings.Count(last, "-->"):
		return false
	case startsWithSymbol(next), isLinkDefinition(next), isLinkDefinition(last), startsWithLabel(next):
		return true
	case end == ':' || end == '：':
		return short && len(before) == 1
	case strings.ContainsRune(".!?。！？", end):
		return len(before) >= longParagraph || short && len(before) == 1 && unicode.IsUpper(first)
	case isBold(last):
		return len(before) == 1 && !unicode.IsLower(first)
	}
	return short && unicode.IsUpper(first) && !endsMidPhrase(last)
}

// startsWithSymbol reports whether a line starts with a bullet that Markdown does not know, such as "•" or "❌".
func startsWithSymbol(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.Is(unicode.So, first) && first != utf8.RuneError || strings.ContainsRune("•・‣▪", first)
}

// startsWithLabel reports whether a line starts like "**Build:** make".
func startsWithLabel(text string) bool {
	rest, opened := strings.CutPrefix(text, "**")
	label, rest, closed := strings.Cut(rest, "**")
	return opened && closed && (strings.HasSuffix(label, ":") || strings.HasPrefix(rest, ":"))
}

func endsMidPhrase(text string) bool {
	switch word := text[strings.LastIndexByte(text, ' ')+1:]; strings.ToLower(word) {
	case "a", "an", "the", "and", "or", "of", "in", "on", "to", "for", "with", "from", "by",
		"is", "are", "not", "never", "use", "than":
		return true
	default:
		return strings.HasSuffix(word, ",")
	}
}
