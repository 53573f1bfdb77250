package document

import "strings"

// cellSeparator stands between the cells in a row's statement.
const cellSeparator = " | "

// startsTable reports whether the first two lines are a table's column titles and the row of dashes below them.
func startsTable(lines []line) bool {
	if len(lines) < 2 || !strings.Contains(lines[0].text, "|") {
		return false
	}
	rule := lines[1].text
	return strings.Trim(rule, "|-: \t") == "" && strings.Contains(rule, "|") && strings.Contains(rule, "-")
}

func (b *builder) addTable(lines []line, f *flow) {
	header := &Block{Kind: Header, Start: lines[0].number, End: lines[1].number, Lead: f.leadOfList(false)}
	header.Cells, _ = readRow(lines[0])
	if len(header.Cells) > maxColumns {
		b.err = errColumns
		return
	}
	b.add(header, lines[:1])
	for i, l := range lines[2:] {
		cells, t := readRow(l)
		row := &Block{Kind: Row, Start: l.number, End: l.number, Lead: header, Cells: cells, traces: []trace{t}}
		if len(row.Cells) > maxColumns {
			b.err = errColumns
			return
		}
		row.Statements = []Statement{{Text: strings.Join(row.Cells, cellSeparator), Start: l.number, End: l.number}}
		b.add(row, lines[2+i:3+i])
	}
	f.afterCode(header.Lead)
}

// readRow returns the text of each cell, and the trace of the statement that joins them.
func readRow(row line) (cells []string, whole trace) {
	row = row.part(0, len(stripTrailingComment(row.text)))
	whole.start, whole.end = place{row.number, row.offset}, place{row.number, row.end()}
	joined := 0 // Where the cell starts in the statement.
	for _, cell := range splitRow(row) {
		p := newProse([]line{cell})
		p.kept = strings.ReplaceAll(p.kept, `\|`, string(rune(erased))+"|") // A bar is escaped even in code.
		text, t := p.whole()
		for _, piece := range t.pieces {
			piece.from, piece.to = joined+piece.from, joined+piece.to
			whole.pieces = append(whole.pieces, piece)
		}
		whole.links = append(whole.links, t.links...)
		cells = append(cells, text)
		joined += len(text) + len(cellSeparator)
	}
	return cells, whole
}

// splitRow splits a row at its bars. One in a code span is kept, as its author meant, though GitHub would split there.
func splitRow(row line) (cells []line) {
	text, start := row.text, 0
	if strings.HasPrefix(text, "|") {
		start = 1
	}
	balanced, inCode := strings.Count(text, "`")%2 == 0, false
	for i := start; i <= len(text) && len(cells) <= maxColumns; i++ {
		switch {
		case i == len(text) && start == i:
		case i == len(text) || text[i] == '|' && !inCode:
			cells = append(cells, row.part(start, i))
			start = i + 1
		case strings.HasPrefix(text[i:], `\|`):
			i++
		case text[i] == '`' && balanced:
			inCode = !inCode
		}
	}
	return cells
}
