package document

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"github.com/lore/lore/internal/guidance/codespan"
)

var privateTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<(?i:/?private)(?:[ \t][^<>\n]*)?>`)
})

// findPrivate returns the outermost <private> blocks. One that is never closed runs to the end of the file, since
// showing private text is worse than losing guidance.
func findPrivate(text string) (cuts []cut, err error) {
	tags := privateTag().FindAllStringIndex(text, -1)
	if len(tags) == 0 {
		return nil, nil
	}
	code, err := findCode(text)
	if err != nil {
		return nil, err
	}
	depth, start := 0, 0
	for _, tag := range tags {
		switch closes := text[tag[0]+1] == '/'; {
		case code.holds(tag[0]):
		case !closes:
			if depth == 0 {
				start = tag[0]
			}
			depth++
		case depth > 0:
			depth--
			if depth == 0 {
				cuts = append(cuts, cut{start, tag[1], Warning{Kind: Private, Message: "redacted a <private> block"}})
			}
		}
	}
	if depth > 0 {
		cuts = append(cuts, cut{start, len(strings.TrimRight(text, "\n")), Warning{
			Kind: Private, Unclosed: true,
			Message: "redacted the rest of the file, since <private> is never closed; add </private>",
		}})
	}
	return cuts, nil
}

// An extent is text[start:end].
type extent struct{ start, end int }

// extents are in order, and do not overlap.
type extents []extent

func (e extents) holds(offset int) bool {
	i := sort.Search(len(e), func(i int) bool { return e[i].end > offset })
	return i < len(e) && e[i].start <= offset
}

// findCode returns the code blocks and code spans of a file that has not been redacted yet.
func findCode(text string) (code extents, err error) {
	addSpans := func(start, end int) {
		for span := range codespan.All(text[start:end]) {
			code = append(code, extent{start + span.From, start + span.To})
		}
	}
	body := 0 // Where the front matter ends.
	for _, l := range slices.Collect(strings.Lines(text))[:frontMatterLength(splitLines(text))] {
		addSpans(body, body+len(l))
		body += len(l)
	}
	root, err := parseBlocks([]byte(text[body:]))
	if err != nil {
		return nil, err
	}
	err = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		lines := make([]line, node.Lines().Len())
		for i := range lines {
			segment := node.Lines().At(i)
			start, end := body+segment.Start, body+segment.Stop
			lines[i] = line{text: strings.TrimSuffix(text[start:end], "\n"), offset: start}
		}
		if node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock {
			code = append(code, extent{lines[0].offset, lines[len(lines)-1].end()})
			return ast.WalkSkipChildren, nil
		}
		// A span may wrap in a paragraph, but stays in its row of a table.
		prose := 0
		for prose < len(lines) && !startsTable(lines[prose:]) {
			prose++
		}
		if prose > 0 {
			addSpans(lines[0].offset, lines[prose-1].end())
		}
		for _, row := range lines[prose:] {
			addSpans(row.offset, row.end())
		}
		return ast.WalkSkipChildren, nil
	})
	return code, err
}
