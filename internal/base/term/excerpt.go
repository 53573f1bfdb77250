package term

import "strings"

// Excerpt prints up to maxLines wrapped lines of text, from around its first match, with the matches highlighted.
// Text has single spaces between words, and matches are byte ranges of it, in order.
func (w *Writer) Excerpt(indent, text string, matches [][2]int, maxLines int) {
	text, matches = cleanAround(text, matches)
	lines := Wrap(text, w.Width-len(indent)-2)
	starts, first := make([]int, len(lines)), 0
	for i, at := 0, 0; i < len(lines); i++ {
		starts[i] = at + strings.Index(text[at:], lines[i])
		if at = starts[i] + len(lines[i]); len(matches) > 0 && starts[i] <= matches[0][0] {
			first = i
		}
	}
	first = max(0, min(first-1, len(lines)-maxLines))
	last := min(len(lines), first+maxLines) - 1
	for i := first; i <= last; i++ {
		w.Printf("%s%s", indent, ellipsis(i == first && i > 0))
		at, end := starts[i], starts[i]+len(lines[i])
		for _, m := range matches {
			if from, to := max(m[0], at), min(m[1], end); from < to {
				w.Printf("%s%s", text[at:from], Styled{"1;33", text[from:to]})
				at = to
			}
		}
		w.Printf("%s%s\n", text[at:end], ellipsis(i == last && i < len(lines)-1))
	}
}

// cleanAround cleans text, and moves the matches with it.
func cleanAround(text string, matches [][2]int) (string, [][2]int) {
	var out strings.Builder
	moved, at := make([][2]int, len(matches)), 0
	for i, m := range matches {
		for side, end := range m {
			out.WriteString(Clean(text[at:end]))
			moved[i][side], at = out.Len(), end
		}
	}
	return out.String() + Clean(text[at:]), moved
}

func ellipsis(cut bool) string {
	if cut {
		return "…"
	}
	return ""
}
