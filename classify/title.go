package classify

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lore/lore/classify/internal/cue"
	"github.com/lore/lore/document"
)

const (
	titleColumns = 64
	topicColumns = 34 // Of the headings, when more has to follow them.
)

// titles returns a different title for each part of a section.
func (s source) titles(section document.Section, parts []part) []string {
	topic, telling := topicOf(section.Headings)
	titles := make([]string, len(parts))
	if telling && len(parts) == 1 {
		titles[0] = clip(topic, titleColumns)
		return titles
	}
	taken := map[string]int{}
	for i, p := range parts {
		title := join(topic, s.label(p))
		if taken[title] > 0 {
			title = join(topic, firstWords(p, true))
		}
		if taken[title]++; taken[title] > 1 {
			title = clip(title, titleColumns-8) + " (" + strconv.Itoa(taken[title]) + ")"
			taken[title]++
		}
		titles[i] = title
	}
	return titles
}

// topicOf names a section by its heading, after the outer one if that negates it or if it says little alone.
// It also reports whether the result tells a reader what the section is about.
func topicOf(headings []string) (topic string, telling bool) {
	for _, heading := range slices.Backward(headings[max(0, len(headings)-1-maxOuterHeadings):]) {
		heading = tidy(heading)
		vague := cue.Vague(heading)
		switch {
		case heading == "" || cue.NamesFile(heading):
		case topic == "":
			topic, telling = heading, !vague
		case cue.Negates(heading) || !telling && !vague:
			return clip(heading, max(topicColumns, titleColumns-columns(topic)-3)) + " > " + topic, true
		}
	}
	return topic, telling
}

func join(topic, detail string) string {
	switch {
	case topic == "" && detail == "":
		return "Untitled"
	case topic == "":
		return clip(detail, titleColumns)
	case detail == "" || strings.EqualFold(topic, detail):
		return clip(topic, titleColumns)
	}
	return clip(clip(topic, max(topicColumns, titleColumns-columns(detail)-2))+": "+detail, titleColumns)
}

// label says what a part starts with: its bold label or first words, after a lead-in that negates them.
func (s source) label(p part) string {
	first := p.blocks[0]
	words := firstWords(p, false)
	if first.Kind != document.Code && first.Start >= p.start && len(p.blocks) > 1 && p.blocks[1].Lead == first {
		if cue.Vague(words) || columns(words) < topicColumns/2 {
			words = strings.TrimSuffix(words+": "+firstWords(p, true), ": ")
		}
	}
	for lead, depth := first.Lead, 0; lead != nil && depth < maxLeads; lead, depth = lead.Lead, depth+1 {
		if lead.Kind == document.Header {
			continue
		}
		if text := tidy(lead.Statements[len(lead.Statements)-1].Text); cue.Negates(text) {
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
		from, _ := slices.BinarySearchFunc(block.Statements, p.start, func(s document.Statement, line int) int { return s.End - line })
		for _, statement := range block.Statements[from:] {
			if statement.Start > p.end {
				break
			}
			text := statement.Text
			if block.Kind == document.Row {
				text = strings.Join(block.Cells, ", ")
			}
			if text = tidy(text); strings.ContainsFunc(text, unicode.IsLetter) {
				return text
			}
		}
	}
	return ""
}

// tidy removes what is left of Markdown, and the numbers, symbols and punctuation around the words.
func tidy(text string) string {
	text = strings.ToValidUTF8(text[:min(len(text), 5*titleColumns)], "")
	text = strings.ReplaceAll(text, "`", "")
	for _, box := range []string{"[ ] ", "[x] ", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]", "// "} {
		text = strings.TrimPrefix(text, box)
	}
	text = strings.TrimLeftFunc(text, func(r rune) bool {
		return !strings.ContainsRune("❌🚫⛔✗", r) && (unicode.In(r, unicode.So, unicode.Mn, unicode.Cf, unicode.Space) || r == '#' || r == '•')
	})
	if number, rest, found := strings.Cut(text, " "); found && strings.ContainsAny(number, ".)") &&
		strings.Trim(number, "0123456789.)") == "" && strings.ToLower(rest[:min(len(rest), 1)]) != rest[:min(len(rest), 1)] {
		text = rest
	}
	if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		text = strings.Join(strings.Fields(text), " ")
	}
	if strings.HasSuffix(text, "..") {
		return text
	}
	return strings.TrimRight(text, " .:;,。：；")
}
