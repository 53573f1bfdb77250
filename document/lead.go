package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A flow tracks, among the blocks of one section, list item or quote, which introduces the next.
type flow struct {
	top       bool   // Not inside a list or quote, so a bold line may be a heading.
	wantsItem bool   // The next text is a list item's own.
	outer     *Block // Introduces everything here: the list's lead, and then the item itself.
	text      *Block // The text just passed.
	listed    bool   // That text is the last item of a list.
	carried   *Block // The lead of the list, table or code just passed, which may cover more of them.
	numbered  *Block // The lead of the last list, which a numbered list takes up again after a break.
	group     *Block // A lead-in above a series of labels, as in "Never:", "**Git:**", list, "**CI:**", list.
}

func (f *flow) interrupt() {
	*f = flow{top: f.top, wantsItem: f.wantsItem, outer: f.outer}
}

func (f *flow) leadOfText() *Block {
	if f.text != nil && !f.listed && endsInColon(f.text) {
		return f.text
	}
	return f.outer
}

// leadOfLabel returns the lead of a bold label such as "**Git:**". Labels in a row share one lead.
func (f *flow) leadOfLabel() *Block {
	if f.group == nil && f.text != nil && !f.listed && endsInColon(f.text) {
		f.group = f.text
	}
	return f.orOuter(f.group)
}

func (f *flow) leadOfList(resumes bool) *Block {
	switch {
	case resumes && f.numbered != nil:
		return f.numbered
	case f.text == nil || f.listed:
		return f.orOuter(f.carried)
	case introduces(f.text):
		return f.text
	}
	return f.outer
}

func (f *flow) leadOfCode() *Block {
	if f.text != nil && (!f.listed || endsInColon(f.text)) {
		return f.text
	}
	return f.orOuter(f.carried)
}

func (f *flow) orOuter(lead *Block) *Block {
	if lead == nil {
		return f.outer
	}
	return lead
}

func (f *flow) afterText(block *Block, label bool) {
	if f.wantsItem {
		f.wantsItem, f.outer = false, block
	}
	if !label {
		f.group = nil
	}
	f.text, f.listed, f.carried = block, false, nil
}

func (f *flow) afterList(lead, lastItem *Block) {
	f.text, f.listed, f.carried, f.numbered = lastItem, true, lead, lead
}

func (f *flow) afterCode(lead *Block) {
	f.text, f.carried = nil, lead
}

func endsInColon(block *Block) bool {
	text := lastSentence(block)
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// introduces reports whether text that stands before a list or table speaks of it.
func introduces(block *Block) bool {
	text := strings.ToLower(lastSentence(block))
	last, _ := utf8.DecodeLastRuneInString(text)
	forward := []string{"following", "as follows", "below", "these", "以下", "下列", "如下", "次の", "siguiente"}
	return !strings.ContainsRune(".!?。！？", last) || strings.HasSuffix(text, "...") ||
		slices.ContainsFunc(forward, func(word string) bool { return strings.Contains(text, word) })
}

func lastSentence(block *Block) string {
	return block.Statements[len(block.Statements)-1].Text
}
