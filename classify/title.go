package classify

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lore/lore/classify/internal/cue"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/term"
)

const (
	titleColumns = 72
	topicColumns = 34 // Of the headings, when more has to follow them.
)

// titles returns a different title for each part of a section.
// With needsOuter, the section's own heading is not enough: it is only a bold line, or another section has it too.
func titles(section document.Section, parts []part, needsOuter bool) []string {
	topic, subject := topicOf(section.Headings)
	if n := len(section.Headings); needsOuter && n > 1 && topic == plainTitle(section.Headings[n-1]) {
		if outer, _ := topicOf(section.Headings[:n-1]); outer != "" {
			topic, subject = nestedTitle(outer, topic), nestedTitle(outer, topic)
		}
	}
	if len(parts) == 1 && subject != "" {
		return []string{clip(subject, titleColumns)}
	}
	titles := make([]string, len(parts))
	taken := map[string]int{}
	for i, p := range parts {
		title := join(topic, label(p))
		if taken[title] > 0 {
			title = join(topic, firstWords(p, true))
		}
		for base := title; taken[title] > 0; {
			taken[base]++
			title = clip(base, titleColumns-9) + " (" + strconv.Itoa(taken[base]) + ")"
		}
		titles[i], taken[title] = title, 1
	}
	return titles
}

// topicOf returns two names for a section. The topic is its heading. The subject can serve as a whole title: it is
// the topic, or "Outer > Notes" if the heading is vague, or empty if every heading is. Under a heading that negates,
// both are as in "Never > Git".
func topicOf(headings []string) (topic, subject string) {
	for _, heading := range slices.Backward(headings[max(0, len(headings)-1-maxOuterHeadings):]) {
		heading = plainTitle(heading)
		switch traits := cue.TraitsOf(heading); {
		case heading == "" || traits.NamesFile:
		case topic == "":
			topic = heading
			if !traits.Vague {
				subject = heading
			}
		case traits.Negates:
			return nestedTitle(heading, topic), nestedTitle(heading, topic)
		case subject == "" && !traits.Vague:
			subject = nestedTitle(heading, topic)
		}
	}
	return topic, subject
}

func nestedTitle(outer, inner string) string {
	return clip(outer, max(topicColumns, titleColumns-term.Width(inner)-3)) + " > " + inner
}

func join(topic, detail string) string {
	switch {
	case topic == "" && detail == "":
		return "Untitled"
	case topic == "":
		return clip(opening(detail, titleColumns), titleColumns)
	case detail == "" || strings.EqualFold(topic, detail):
		return clip(topic, titleColumns)
	}
	detail = opening(detail, titleColumns-min(term.Width(topic), topicColumns)-len(": "))
	return clip(clip(topic, max(topicColumns, titleColumns-term.Width(detail)-2))+": "+detail, titleColumns)
}

// opening returns a text that is too wide up to its last pause that fits, so that a title ends where a thought does.
func opening(text string, columns int) string {
	const minBytes = 10
	if term.Width(text) <= columns {
		return text
	}
	for _, pauses := range [][]string{
		{": ", " — ", " - ", "; ", " (", ", ", "，", "："},
		{" and ", " or ", " that ", " when ", " if ", " before ", " after ", " for ", " with ", " to ", " in ",
			" from ", " by "},
	} {
		end := 0
		for _, pause := range pauses {
			end = max(end, strings.LastIndex(text[:min(len(text), columns+len(pause))], pause))
		}
		if end >= minBytes {
			return text[:end]
		}
	}
	return text
}

// label says what a part starts with: its bold label or first words, after a lead-in that negates them.
func label(p part) string {
	first := p.blocks[0]
	words := firstWords(p, false)
	isLeadIn := len(p.blocks) > 1 && p.blocks[1].Lead == first
	if isLeadIn && first.Kind != document.Header && first.Start >= p.start {
		if cue.TraitsOf(words).Vague || term.Width(words) < topicColumns/3 {
			words = strings.TrimSuffix(words+": "+firstWords(p, true), ": ")
		}
	}
	for lead, depth := first.Lead, 0; lead != nil && depth < maxLeads; lead, depth = lead.Lead, depth+1 {
		if lead.Kind == document.Header {
			continue
		}
		text := plainTitle(lead.Statements[len(lead.Statements)-1].Text)
		if cue.TraitsOf(text).Negates {
			return clip(text, topicColumns) + ": " + words
		}
	}
	return words
}

// firstWords returns a part's first statement that has words, passing over its lead-ins if asked.
func firstWords(p part, pastLeads bool) string {
	for i, block := range p.blocks {
		if pastLeads && i+1 < len(p.blocks) && p.blocks[i+1].Lead == block {
			continue
		}
		from, _ := slices.BinarySearchFunc(block.Statements, p.start, func(s document.Statement, line int) int {
			return s.End - line
		})
		for _, statement := range block.Statements[from:] {
			if statement.Start > p.end {
				break
			}
			text := statement.Text
			if block.Kind == document.Row {
				text = strings.Join(block.Cells, ", ")
			}
			text = plainTitle(text)
			if strings.ContainsFunc(text, unicode.IsLetter) {
				return text
			}
		}
	}
	return ""
}

// openers are the check boxes, alerts and comment signs that a title leaves out.
var openers = []string{"[ ] ", "[x] ", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]", "// "}

// plainTitle removes what is left of Markdown, and the numbers, symbols and punctuation around the words.
func plainTitle(text string) string {
	text = strings.ToValidUTF8(text[:min(len(text), 5*titleColumns)], "")
	text = strings.ReplaceAll(text, "`", "")
	for _, opener := range openers {
		text = strings.TrimPrefix(text, opener)
	}
	text = strings.TrimLeftFunc(text, isDecoration)
	number, rest, _ := strings.Cut(text, ". ")
	if rest != "" && strings.Trim(number, "0123456789.") == "" {
		text = rest
	}
	if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		text = strings.Join(strings.Fields(text), " ")
	}
	if strings.HasSuffix(text, "..") { // As in "go test ./...".
		return text
	}
	return strings.TrimRight(text, " .:;,。：；")
}

// isDecoration reports whether r is a bullet, emoji or blank. The signs that mean "never" are not decoration.
func isDecoration(r rune) bool {
	if strings.ContainsRune("❌🚫⛔✗", r) {
		return false
	}
	return r == '#' || r == '•' || unicode.In(r, unicode.So, unicode.Mn, unicode.Cf, unicode.Space)
}
