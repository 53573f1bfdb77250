package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A tag is a line that is one XML-like tag, or one HTML heading or summary with its text.
type tag struct {
	name    string // In lower case.
	title   string
	inner   extent // Where the title is written between two tags, if it is.
	closing bool
}

var tagLine = sync.OnceValue(func() *regexp.Regexp {
	const (
		lone   = `<(/?)([\pL][\pL\d_-]*)((?:\s[^<>]*)?/?)>`
		titled = `(?:<details[^<>]*>\s*)?<(summary|h[1-6])(?:\s[^<>]*)?>(.+)</(?:summary|h[1-6])>`
	)
	return regexp.MustCompile(`^(?:` + lone + `|` + titled + `)$`)
})

func parseTag(text string) (tag, bool) {
	if len(text) > maxHeadingBytes {
		return tag{}, false
	}
	switch m := tagLine().FindStringSubmatch(text); {
	case m == nil:
		return tag{}, false
	case m[4] != "":
		end := strings.LastIndex(text, "</")
		return tag{name: m[4], title: plainLine(m[5]), inner: extent{end - len(m[5]), end}}, true
	case isLayout(strings.ToLower(m[2])):
		return tag{name: strings.ToLower(m[2]), closing: m[1] != ""}, true
	default:
		// Attributes stay, since they can hold a condition: <important if="you change the schema">.
		words := strings.FieldsFunc(m[2]+m[3], func(r rune) bool { return strings.ContainsRune(`_=" `, r) })
		t := tag{name: strings.ToLower(m[2]), title: strings.Join(words, " "), closing: m[1] != ""}
		return t, !strings.HasSuffix(m[3], "/")
	}
}

// isLayout reports whether an element only arranges the page, and names no topic.
func isLayout(name string) bool {
	switch name {
	case "a", "b", "blockquote", "br", "center", "details", "div", "em", "hr", "i", "img", "kbd", "li", "ol", "p",
		"picture", "pre", "source", "span", "strong", "sub", "summary", "sup", "table", "tbody", "td", "th",
		"thead", "tr", "u", "ul":
		return true
	}
	return false
}

func (b *builder) addMarkup(lines []line, f *flow) {
	at := lines[0]
	t, isTag := parseTag(at.text)
	switch {
	case !isTag:
		b.addComment(lines, f)
	case t.closing:
		b.closeTag(t.name, f)
	case t.title == "":
	case !f.top && b.lastClosing(t.name) < at.number:
		b.addText(lines, f) // A placeholder in a list.
	case t.name == "summary":
		b.openTag("details", b.tagTitle(t, at), at, f)
	case len(t.name) == 2 && t.name[0] == 'h' && t.name[1] >= '1' && t.name[1] <= '6':
		b.openSection(heading{title: b.tagTitle(t, at), level: int(t.name[1] - '0')}, at, f)
	default:
		b.openTag(t.name, b.tagTitle(t, at), at, f)
	}
}

func (b *builder) tagTitle(t tag, at line) *Block {
	if t.inner != (extent{}) {
		return b.title(at.part(t.inner.start, t.inner.end))
	}
	return b.titleBlock(t.title, at.number, trace{start: place{at.number, at.offset}, end: place{at.number, at.end()}})
}

func (b *builder) openTag(name string, title *Block, at line, f *flow) {
	if !f.top {
		return // A tag inside a list or quote opens no section.
	}
	h := heading{title: title, level: tagLevel}
	if b.lastClosing(name) > at.number {
		h.tag = name
	}
	b.openSection(h, at, f)
}

func (b *builder) closeTag(name string, f *flow) {
	for i, h := range slices.Backward(b.headings) {
		if h.tag == name && f.top {
			b.endSection(i)
			f.interrupt()
			return
		}
	}
}

// lastClosing returns the last line that ends with a closing tag of that name, or 0.
func (b *builder) lastClosing(name string) int {
	if b.closeTags == nil {
		b.closeTags = map[string]int{}
		for i, text := range b.doc.Lines {
			text = strings.TrimSpace(text)
			if strings.HasPrefix(text, "</") && strings.HasSuffix(text, ">") {
				b.closeTags[strings.ToLower(text[2:len(text)-1])] = i + 1
			}
		}
	}
	return b.closeTags[name]
}

func (b *builder) addComment(lines []line, f *flow) {
	first, last := lines[0].number, lines[len(lines)-1].number
	b.skip(first, last, "comment")
	b.placeMarks(findMarks(lines), first, last)

	// mnemo keeps its own operating instructions in the file, and they are not the project's.
	text := lines[0].text
	if text == "<!-- mnemo:start -->" || text == "<!-- mnemo:claude-start -->" {
		closer := strings.Replace(text, "start", "end", 1)
		length := slices.IndexFunc(b.doc.Lines[first:], func(next string) bool {
			next = strings.TrimSpace(next)
			return next == closer || next == text
		})
		end := first + length + 1
		if length >= 0 && strings.TrimSpace(b.doc.Lines[end-1]) == closer {
			b.managedEnd = end
			b.skip(first, end, "mnemo's managed block")
			clear(b.doc.Lines[first-1 : end])
			if f.top {
				b.endSection(len(b.headings))
				f.interrupt()
			}
		}
	}
}
