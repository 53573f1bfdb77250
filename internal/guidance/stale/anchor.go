package stale

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/lore/lore/document"
)

var (
	// lineNumber matches "src/a.go:12", "a.go:12-30" and "a.go#L12".
	lineNumber = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`^([^\s:#]+)(?::|#L)(\d{1,6})\b(?:-L?(\d{1,6}))?`) })
	// anchorMaker matches a heading, or an id that is given by hand.
	anchorMaker = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?m)^[\s>]*#{1,6}\s+(.+)$|^(.+)\r?\n[=-]{3,}\s*$|\b(?:id|name)=["']?([\w.-]+)|\{#([\w-]+)\}|<h\d.*?>(.+?)</h`,
		)
	})
	headingMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\]\([^)]*\)|</?(?:a|img|sup|span)\b[^>]*>|\{#[\w-]+\}|&\w+;`)
	})
)

// Anchors returns the line numbers in a guide that lie past the end of their file or away from the name that they
// locate, and the links to a heading that the page does not have.
func (t *Tree) Anchors(g Guide) []Reference {
	c, anchors := t.checker(g), map[string][]string{}
	return c.eachStatement(func(spans []document.Span) {
		for _, span := range spans {
			if m := lineNumber().FindStringSubmatch(span.Text); m != nil {
				c.checkLines(m, spans)
			} else if span.Kind == document.Link && strings.Contains(span.Text, "#") {
				c.checkHeading(span.Text, anchors)
			}
		}
	})
}

// checkLines checks a match of lineNumber.
func (c *checker) checkLines(m []string, spans []document.Span) {
	word, file := m[0], c.onlyFile(m[1])
	text := c.read(file)
	if text == "" || c.doubtful(word) {
		return
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	first, _ := strconv.Atoi(m[2]) // Each is six digits at most.
	last, _ := strconv.Atoi(cmp.Or(m[3], m[2]))
	if first > len(lines) {
		c.report(Reference{
			Name: word, Certain: true,
			Problem: fmt.Sprintf("%s is past the end of %s, at line %d.", quote(word), file, len(lines)),
		})
		return
	}
	// With just one name beside it, the place is that of the name.
	name := codeName().FindStringSubmatch(spans[0].Text)
	if len(spans) != 2 || name == nil || !isCompound([]byte(name[1])) {
		return
	}
	has := func(line string) bool { return strings.Contains(line, name[1]) }
	const slack = 1
	if at := slices.IndexFunc(lines, has); at >= 0 &&
		!slices.ContainsFunc(lines[max(0, first-1-slack):min(len(lines), max(first, last)+slack)], has) {
		c.report(Reference{
			Name:    word,
			Problem: fmt.Sprintf("%s is not at %s. It first stands at line %d.", quote(name[1]), quote(word), at+1),
		})
	}
}

// onlyFile returns the file that a name stands for, or "" if there is none or it may be one of several.
func (c *checker) onlyFile(word string) string {
	name, ok := asPath(word)
	others := slices.DeleteFunc(slices.Clone(c.byName[path.Base(name)]),
		func(full string) bool { return !strings.HasSuffix("/"+full, "/"+name) })
	switch found := c.resolve(name); {
	case ok && c.files[found] && (len(others) <= 1 || found == name && namesFolder(name)):
		return found
	case ok && len(others) == 1 && c.files[others[0]]:
		return others[0]
	}
	return ""
}

// checkHeading compares letters and digits only, since every host makes anchors in its own way.
func (c *checker) checkHeading(target string, anchors map[string][]string) {
	link, err := url.Parse(target)
	if err != nil || link.Scheme != "" || link.Host != "" || link.Fragment == "top" {
		return
	}
	page := c.Name
	if link.Path != "" {
		page = path.Join(c.bases[0], link.Path)
	}
	if _, known := anchors[page]; !known && ending(page) == "md" {
		anchors[page] = anchorsOf(c.read(page))
	}
	wanted := letters(link.Fragment)
	// A heading that is repeated gets a number after it.
	if have := anchors[page]; len(have) > 0 && wanted != "" && !slices.Contains(have, wanted) &&
		!slices.Contains(have, strings.TrimRight(wanted, "0123456789")) {
		c.report(
			Reference{Name: target, Problem: fmt.Sprintf("%s has no heading for %s.", page, quote("#"+link.Fragment))})
	}
}

func anchorsOf(text string) (anchors []string) {
	for _, m := range anchorMaker().FindAllStringSubmatch(text, -1) {
		found := strings.Join(m[1:], "")
		anchors = append(anchors, letters(headingMarkup().ReplaceAllString(found, "")))
		if m[1] != "" { // A heading may hold an id too.
			anchors = append(anchors, anchorsOf(strings.TrimLeft(found, "#> \t"))...)
		}
	}
	return anchors
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
