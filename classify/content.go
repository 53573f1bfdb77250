package classify

import (
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/cue"
	"github.com/lore/lore/document"
)

const (
	maxOuterHeadings = 3
	maxOuterColumns  = 120
	maxLeads         = 8
	maxLeadLines     = usualLines / 3 // A longer lead-in is not repeated whole.

	sectionContextBytes = 200_000 // For the repeated lead-ins of all parts of a section.
	minContextBytes     = 160     // For those of one part.
	maxContextBytes     = 2000
)

// contextBudget returns the bytes of lead-ins that each part of a section may repeat. It shrinks when there are a
// great many parts, so that the output stays in proportion to the input.
func contextBudget(parts int) int {
	return min(max(sectionContextBytes/parts, minContextBytes), maxContextBytes)
}

// heading returns the Markdown that opens each memory of a section: its heading, below those outer ones that negate
// or limit it.
func (s source) heading(section document.Section) string {
	if len(section.Headings) == 0 {
		return ""
	}
	outer, own := section.Headings[:len(section.Headings)-1], section.Headings[len(section.Headings)-1]
	heading := strings.Repeat("#", min(len(outer)+1, 6)) + " " + own
	if section.Line > 0 {
		// Keep the heading as it was written, unless it is a tag, is underlined, or has a long link in it.
		line := strings.TrimSpace(withoutMarks(s.line(section.Line)))
		standsAlone := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "**")
		if standsAlone && len(line) <= len(own)+maxOuterColumns {
			heading = line
		}
	}
	level := len(heading) - len(strings.TrimLeft(heading, "#"))
	if level == 0 {
		level = min(len(outer)+1, 6)
	}
	for _, text := range slices.Backward(outer[max(0, len(outer)-maxOuterHeadings):]) {
		level = max(level-1, 1)
		if traits := cue.TraitsOf(text); traits.Negates || traits.Limits {
			heading = strings.Repeat("#", level) + " " + clip(text, maxOuterColumns) + "\n\n" + heading
		}
	}
	return heading
}

// content returns the heading, the lead-ins that lie before the part, and the part's own lines.
func (s source) content(heading string, section document.Section, p part, budget int) string {
	if p.blocks[0].Start == section.Line {
		return heading // The heading is itself the rule.
	}
	var out strings.Builder
	out.Grow(len(heading) + s.size(p.start, p.end) + p.end - p.start + 4)
	if heading != "" {
		out.WriteString(heading + "\n\n")
	}
	leads := leadsBefore(p)
	for _, lead := range leads {
		s.writeLead(&out, lead, budget/len(leads))
		if lead.Kind == document.Paragraph || lead.Kind == document.Item && s.blank(lead.End+1) {
			out.WriteByte('\n')
		}
	}
	for i, block := range p.blocks {
		if i > 0 {
			s.writeGap(&out, p.blocks[i-1].End+1, block.Start-1)
		}
		s.writeBlock(&out, block, max(block.Start, p.start), min(block.End, p.end))
	}
	return strings.TrimRight(out.String(), "\n")
}

// leadsBefore returns, in order, the blocks before a part that introduce something in it. Of too many it keeps the
// outermost, which hold the "Never:", and the nearest.
func leadsBefore(p part) (leads []*document.Block) {
	for _, block := range p.blocks {
		for lead := block.Lead; lead != nil && lead.Start < p.start && !slices.Contains(leads, lead); lead = lead.Lead {
			if lead != p.blocks[0] {
				leads = append(leads, lead)
			}
		}
	}
	slices.SortFunc(leads, func(x, y *document.Block) int { return x.Start - y.Start })
	if len(leads) > maxLeads {
		leads = slices.Delete(leads, maxLeads/2, len(leads)-maxLeads/2)
	}
	return leads
}

// writeLead repeats a lead as it was written or, past the budget, its last sentence: the one that introduces.
func (s source) writeLead(out *strings.Builder, lead *document.Block, budget int) {
	switch {
	case lead.End-lead.Start < maxLeadLines && s.size(lead.Start, lead.End) <= budget:
		s.writeBlock(out, lead, lead.Start, lead.End)
	case lead.Kind == document.Header:
		cells := lead.Cells[:min(len(lead.Cells), budget/12+1)]
		for _, cell := range cells {
			out.WriteString("| " + clip(cell, max(8, budget/len(cells)/2)) + " ")
		}
		out.WriteString("|\n" + strings.Repeat("|-", len(cells)) + "|\n")
	default:
		if lead.Kind == document.Item {
			out.WriteString("- ")
		}
		out.WriteString(clipMiddle(lead.Statements[len(lead.Statements)-1].Text, budget) + "\n")
	}
}

// writeBlock writes some lines of a block. A piece of fenced code gets the fences that it lacks.
func (s source) writeBlock(out *strings.Builder, block *document.Block, start, end int) {
	opening, closing := s.fences(block)
	if start > block.Start && opening != "" {
		out.WriteString(opening + "\n")
	}
	for n := start; n <= end; n++ {
		line := s.line(n)
		if block.Kind != document.Code {
			line = withoutMarks(line)
		}
		out.WriteString(line)
		out.WriteByte('\n')
	}
	if end < block.End && closing != "" {
		out.WriteString(closing + "\n")
	}
}

// writeGap writes what lies between two blocks, without comments or repeated blank lines.
func (s source) writeGap(out *strings.Builder, start, end int) {
	for n := start; n <= end; n++ {
		if !s.skipped[n] && (s.line(n) != "" || !strings.HasSuffix(out.String(), "\n\n")) {
			out.WriteString(s.line(n))
			out.WriteByte('\n')
		}
	}
}
