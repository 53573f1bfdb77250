package document

import "strings"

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
	if header.Cells = cells(lines[0].text); len(header.Cells) > maxColumns {
		b.err = errColumns
		return
	}
	b.add(header, lines[:1])
	for i, l := range lines[2:] {
		row := &Block{Kind: Row, Start: l.number, End: l.number, Lead: header, Cells: cells(l.text)}
		if len(row.Cells) > maxColumns {
			b.err = errColumns
			return
		}
		row.Statements = []Statement{{Text: strings.Join(row.Cells, " | "), Start: l.number, End: l.number}}
		b.add(row, lines[2+i:3+i])
	}
	f.passCode(header.Lead)
}

// cells splits a row at its bars. One in a code span is kept, as its author meant, though GitHub would split there.
func cells(row string) (cells []string) {
	row = strings.TrimPrefix(strings.TrimSpace(stripTrailingComment(row)), "|")
	spans := strings.Count(row, "`")%2 == 0
	start, inCode := 0, false
	for i := 0; i <= len(row) && len(cells) <= maxColumns; i++ {
		switch {
		case i == len(row) && start == i:
		case i == len(row) || row[i] == '|' && !inCode:
			cells = append(cells, plainLine(strings.ReplaceAll(row[start:i], `\|`, "|")))
			start = i + 1
		case row[i] == '\\' && i+1 < len(row) && row[i+1] == '|':
			i++
		case row[i] == '`' && spans:
			inCode = !inCode
		}
	}
	return cells
}
