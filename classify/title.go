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
	titleColumns = 64
	topicColumns = 34 // Of the headings, when more has to follow them.
)

// titles returns a different title for each part of a section.
func titles(section document.Section, parts []part) []string {
	topic, subject := topicOf(section.Headings)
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

// topicOf names a section by its heading, after an outer one that negates it. The subject is the topic if that tells
// a reader what the section is about, or else the topic after an outer heading that does, or else empty.
func topicOf(headings []string) (topic, subject string) {
	for _, heading := range slices.Backward(headings[max(0, len(headings)-1-maxOuterHeadings):]) {
		heading = tidy(heading)
		switch traits := cue.TraitsOf(heading); {
		case heading == "" || traits.NamesFile:
		case topic == "":
			if topic = heading; !traits.Vague {
				subject = heading
			}
		case traits.Negates:
			return under(heading, topic), under(heading, topic)
		case subject == "" && !traits.Vague:
			subject = under(heading, topic)
		}
	}
	return topic, subject
}

func under(outer, inner string) string {
	return clip(outer, max(topicColumns, titleColumns-term.Width(inner)-3)) + " > " + inner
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
	return clip(clip(topic, max(topicColumns, titleColumns-term.Width(detail)-2))+": "+detail, titleColumns)
}

// label says what a part starts with: its bold label or first words, after a lead-in that negates them.
func label(p part) string {
	first := p.blocks[0]
	words := firstWords(p, false)
	if first.Kind != document.Header && first.Start >= p.start && len(p.blocks) > 1 && p.blocks[1].Lead == first {
		if cue.TraitsOf(words).Vague || term.Width(words) < topicColumns/3 {
			words = strings.TrimSuffix(words+": "+firstWords(p, true), ": ")
		}
	}
	for lead, depth := first.Lead, 0; lead != nil && depth < maxLeads; lead, depth = lead.Lead, depth+1 {
		if lead.Kind == document.Header {
			continue
		}
		if text := tidy(lead.Statements[len(lead.Statements)-1].Text); cue.TraitsOf(text).Negates {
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
	for _, opener := range []string{"[ ] ", "[x] ", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]", "// "} {
		text = strings.TrimPrefix(text, opener)
	}
	text = strings.TrimLeftFunc(text, isOrnament)
	if number, rest, _ := strings.Cut(text, ". "); rest != "" && strings.Trim(number, "0123456789.") == "" {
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

// isOrnament does not hold for the signs that say "never".
func isOrnament(r rune) bool {
	return r == '#' || r == '•' || unicode.In(r, unicode.So, unicode.Mn, unicode.Cf, unicode.Space) && !strings.ContainsRune("❌🚫⛔✗", r)
}
