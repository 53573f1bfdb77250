package classify

import (
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/document"
)

// The size of a memory. One may pass the usual size, up to maxLines, when that saves a bad cut. Outer headings
// directly above a section are not counted, since whether they are there depends on the section before.
const (
	usualLines = 30
	usualBytes = 4000
	maxLines   = 33
)

// What it costs to start a memory at each kind of place. Filling one memory of the usual size costs 1.
const (
	costNewTopic    = 0.3  // Before a paragraph that nothing introduces.
	costNextBlock   = 0.6  // Between items or rows.
	costNested      = 0.5  // More, for each lead that would have to be repeated.
	costCodeGap     = 3.0  // At a blank line in code.
	costStatement   = 5.0  // Between two commands, or two sentences of a paragraph.
	costMidSentence = 12.0 // Anywhere else in a block.
	costAfterLead   = 50.0 // Between a lead-in and the first thing that it introduces.
	costOversize    = 12.0 // For each further usual size.
)

// A part is the lines of one memory.
type part struct {
	run        model.Run
	blocks     []*document.Block // The first and last may reach beyond the part.
	start, end int
}

// A unit is lines that no cut divides.
type unit struct {
	block      int // Its index in the section.
	start, end int
	bytes      int
	cost       float64 // Of a cut before it.
}

// cut divides a run of one type into parts of about equal size, at the most natural places.
func (s source) cut(section document.Section, run model.Run) []part {
	whole := part{run, section.Blocks[run.From:run.To], section.Blocks[run.From].Start, s.lastLine(section, run.To-1)}
	if run.From == 0 && section.Line > 0 {
		whole.start = section.Line
	}
	parts := []part{whole}
	if whole.end-whole.start >= usualLines || s.size(whole.start, whole.end) > usualBytes {
		parts = s.divide(section, whole)
	}
	if run.From == 0 {
		parts[0].start = section.Start
	}
	return parts
}

func (s source) divide(section document.Section, whole part) (parts []part) {
	run, units := whole.run, make([]unit, 0, whole.end-whole.start+1)
	for i := run.From; i < run.To; i++ {
		units = s.appendUnits(units, section, i)
	}
	units[0].start = whole.start

	starts := cheapestStarts(units)
	for end := len(units); end > 0; end = starts[end] {
		first, last := units[starts[end]], units[end-1]
		run.From, run.To = first.block, last.block+1
		parts = append(parts, part{run, section.Blocks[run.From:run.To], first.start, last.end})
	}
	slices.Reverse(parts)
	return parts
}

// lastLine returns the last line of a block, or of the dividers and tags after it, which would otherwise belong
// nowhere.
func (s source) lastLine(section document.Section, i int) int {
	end := section.Blocks[i].End
	if i+1 < len(section.Blocks) {
		for n := section.Blocks[i+1].Start - 1; n > end; n-- {
			if s.line(n) != "" && !s.skipped[n] {
				return n
			}
		}
	}
	return end
}

// appendUnits adds a unit for each line of a block. Fences and a table's dashes stay with the line beside them.
func (s source) appendUnits(units []unit, section document.Section, i int) []unit {
	block := section.Blocks[i]
	units = append(units, unit{i, block.Start, block.Start, len(s.line(block.Start)), costBefore(section.Blocks, i)})
	for k, statement := range block.Statements {
		for n := max(statement.Start, units[len(units)-1].end+1); n <= statement.End; n++ {
			cost := costMidSentence
			switch {
			case s.blank(n):
				continue
			case n == statement.Start && k == 0:
				units[len(units)-1].end = n
				continue
			case n == statement.Start:
				cost = s.costInside(block, n)
			}
			units = append(units, unit{i, n, n, len(s.line(n)), cost})
		}
	}
	units[len(units)-1].end = s.lastLine(section, i)
	return units
}

func costBefore(blocks []*document.Block, i int) float64 {
	block := blocks[i]
	switch {
	case i > 0 && (block.Lead == blocks[i-1] || model.OnlyIntroduces(blocks, i-1)):
		return costAfterLead
	case block.Lead == nil && block.Kind == document.Paragraph:
		return costNewTopic
	}
	cost := costNextBlock
	for lead := block.Lead; lead != nil && cost < costCodeGap; lead = lead.Lead {
		cost += costNested
	}
	return cost
}

// costInside returns the cost of a cut before a statement that starts on line n.
func (s source) costInside(block *document.Block, n int) float64 {
	if block.Kind != document.Code {
		return costStatement
	}
	// The shallower a line is, the more likely it starts a function or a folder of a tree.
	depth := len(s.line(n)) - len(strings.TrimLeft(s.line(n), " \t│|})]"))
	nesting := min(float64(depth), 1) + min(float64(depth)/8, 1)
	switch above := strings.TrimSpace(s.line(n - 1)); {
	case s.blank(n - 1):
		return costCodeGap + nesting
	case strings.HasPrefix(above, "#") || strings.HasPrefix(above, "//"):
		return costMidSentence
	}
	return costStatement + nesting
}

// cheapestStarts returns, for each n, where the last part starts in the cheapest division of units[:n].
// A part holds at most maxLines units, so the work is linear.
func cheapestStarts(units []unit) []int {
	starts, costs := make([]int, len(units)+1), make([]float64, len(units)+1)
	for end := 1; end <= len(units); end++ {
		costs[end] = math.Inf(1)
		bytes := 0
		for start := end - 1; start >= 0; start-- {
			lines := units[end-1].end - units[start].start + 1
			if lines > maxLines && start < end-1 {
				break
			}
			bytes += units[start].bytes
			size := float64(max(lines*usualBytes, bytes*usualLines)) / (usualLines * usualBytes)
			// As in model.Weights.Score, float64() makes every processor round alike.
			cost := costs[start] + units[start].cost + float64(size*size)
			if size > 1 {
				cost += float64(costOversize * (size - 1))
			}
			if cost < costs[end] {
				starts[end], costs[end] = start, cost
			}
		}
	}
	return starts
}
