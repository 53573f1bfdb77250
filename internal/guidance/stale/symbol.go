package stale

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/document"
)

// maxCommits is how many commits' code is searched for the names that are gone.
const maxCommits = 12

var (
	// codeName matches a span that is one name, perhaps with what it belongs to and with arguments.
	codeName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[$@]?(?:\w+(?:\.|::|#))*([A-Za-z_]\w+)(?:\(.*\))?$`)
	})
	// liesIn matches the words between a name and the file that it is said to be in.
	liesIn = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^ ?(?:\w+ )?\(?(?:(?:is )?(?:defined |declared |lives )?(?:in|from) )$|^ \($`)
	})
)

// A symbol is a name in guidance that looks as if it were of the project's code.
type symbol struct {
	guide      int
	line       int
	name, text string // text is its line, trimmed.
	file       string // Where the guide says that it is, or "".
	list       list   // The list or column of which it is an entry, if any.
}

// A list is the items under one lead-in, or one column of a table.
type list struct {
	section *document.Section
	lead    *document.Block
	column  int
}

// Symbols returns, for each guide, the names of functions, types and variables that no file of the project holds. Most
// such names are a library's or an example, so one is reported only if the code declared it when the line was last
// changed, or the guide names the file that should have it, or it is an entry of a list whose others the code declares.
func (t *Tree) Symbols(guides []Guide) map[Guide][]Reference {
	var symbols []symbol
	names, found := map[string]presence{}, map[Guide][]Reference{}
	for i, g := range guides {
		c := t.checker(g)
		found[g] = c.eachStatement(func(spans []document.Span) {
			c.checkModules(spans)
			c.checkFlags(spans)
			for _, s := range c.symbols(spans) {
				s.guide, names[s.name] = i, absent
				symbols = append(symbols, s)
			}
		})
	}
	t.lookUp(names)
	present, entries := map[list]int{}, map[list]int{}
	for _, s := range symbols {
		if entries[s.list]++; names[s.name] == declared {
			present[s.list]++
		}
	}
	symbols = slices.DeleteFunc(symbols, func(s symbol) bool { return names[s.name] != absent })
	held, seen := t.heldWhenWritten(guides, symbols), map[symbol]bool{}
	for _, s := range symbols {
		r := Reference{Line: s.line, Name: s.name}
		name, line := symbol{guide: s.guide, name: s.name}, symbol{guide: s.guide, line: s.line}
		switch {
		case seen[name] || seen[line]:
			continue
		case held[s]:
			r.Problem = fmt.Sprintf("The code had %s when this line was last changed, and has it no longer.",
				quote(s.name))
		case s.file != "":
			r.Problem = fmt.Sprintf("%s has no %s, nor has any other file.", s.file, quote(s.name))
		case s.list != (list{}) && present[s.list] >= minPeers && present[s.list]*3 >= entries[s.list]*2:
			r.Problem = fmt.Sprintf("The code has no %s, though it declares the names that are listed with it.",
				quote(s.name))
		default:
			continue
		}
		seen[name], seen[line], found[guides[s.guide]] = true, true, append(found[guides[s.guide]], r)
	}
	return found
}

func (c *checker) symbols(spans []document.Span) (found []symbol) {
	for i, span := range spans {
		m := codeName().FindStringSubmatch(span.Text)
		if span.Kind != document.CodeSpan || m == nil || !isCompound([]byte(m[1])) || c.hasEnding(span.Text) ||
			len(c.byName[m[1]]) > 0 ||
			c.saysAbsent(span.Text) ||
			says(c.wordsBefore(span.Text), cues().Before) ||
			says(c.sentence()[:span.From], []string{"never", "not", "don't", "avoid"}) {
			continue
		}
		line := span.Range.Start.Line
		s := symbol{line: line, name: m[1], text: strings.TrimSpace(c.Doc.Lines[line-1])}
		if !c.doubtful(s.name) {
			s.file, s.list = c.fileAfter(spans, i), c.listOf(spans, i)
		}
		found = append(found, s)
	}
	return found
}

// between returns the text between a span and the next, or "?" if there is none.
func (c *checker) between(spans []document.Span, i int) string {
	if i < 0 || i+1 >= len(spans) || spans[i].To > spans[i+1].From {
		return "?"
	}
	return c.sentence()[spans[i].To:spans[i+1].From]
}

// fileAfter returns the source file that a span is said to be in, or "".
func (c *checker) fileAfter(spans []document.Span, i int) string {
	if liesIn().MatchString(c.between(spans, i)) {
		if file := c.onlyFile(spans[i+1].Text); slices.Contains(cues().SourceEndings, ending(file)) {
			return file
		}
	}
	return ""
}

// listOf returns the list that a span is an entry of: it opens an item or a row, or stands in a run with commas.
func (c *checker) listOf(spans []document.Span, i int) list {
	switch {
	case c.between(spans, i) == ", " || c.between(spans, i-1) == ", ":
		return list{c.section, c.block, -1}
	case spans[i].From == 0 && c.block.Kind != document.Paragraph && c.text == c.block.Statements[0]:
		return list{c.section, c.block.Lead, 0}
	}
	return list{}
}

// checkModules reports a dotted name, such as that of a Java package or a Python module, whose folder has gone.
func (c *checker) checkModules(spans []document.Span) {
	const minParts = 3
	for _, span := range spans {
		parts := strings.Split(strings.TrimSuffix(span.Text, "()"), ".")
		if len(parts) < minParts || !codeName().MatchString(span.Text) || c.hasEnding(span.Text) {
			continue
		}
		for n := len(parts); n >= minParts; n-- {
			name := path.Join(parts[:n]...)
			if c.endingIn(".", name) != "" || c.endingIn(".", name+".py") != "" {
				break
			}
			if former := cmp.Or(c.past().endingIn(".", name), c.past().endingIn(".", name+".py")); former != "" &&
				c.leftBehind(span.Text, former) {
				c.report(Reference{
					Name: span.Text,
					Problem: fmt.Sprintf("%s stood for %s, which is gone.", quote(strings.Join(parts[:n], ".")),
						former),
				})
				break
			}
		}
	}
}

// heldWhenWritten returns those symbols that the code had at the commit that last changed their line.
func (t *Tree) heldWhenWritten(guides []Guide, symbols []symbol) map[symbol]bool {
	lines := map[int][]string{}
	for _, s := range symbols {
		lines[s.guide] = append(lines[s.guide], s.text)
	}
	written := map[int]map[string]string{}
	for i, texts := range lines {
		written[i] = t.history.Written(guides[i].Name, texts)
	}
	asked, commits := map[string][]symbol{}, map[string]int{} // By name; and how many each commit wrote.
	for _, s := range symbols {
		if commit := written[s.guide][s.text]; commit != "" {
			asked[s.name] = append(asked[s.name], s)
			commits[commit]++
		}
	}
	chosen := slices.Sorted(maps.Keys(commits))
	slices.SortStableFunc(chosen, func(a, b string) int { return commits[b] - commits[a] })
	held := map[symbol]bool{}
	isSource := func(file string) bool { return slices.Contains(cues().SourceEndings, ending(file)) }
	t.history.EachChanged(chosen[:min(len(chosen), maxCommits)], isSource, func(commits []string, text []byte) {
		for word, before := range compounds(text) {
			for _, s := range asked[string(word)] {
				held[s] = held[s] || slices.Contains(commits, written[s.guide][s.text]) && declares(word, before)
			}
		}
	})
	return held
}
