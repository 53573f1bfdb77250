package discover

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
)

// unboundedHops is how deep lore follows the includes of an agent that has no known limit.
const unboundedHops = 100

// An includeSyntax is how an agent expands @path.
type includeSyntax struct {
	hops      int  // How deep includes nest.
	trims     bool // It drops a #fragment, and the punctuation that ends a sentence.
	repeats   bool // It includes a file that has loaded by another way.
	skipsHTML bool // It leaves a mention inside an HTML block as text.
	confined  bool // It includes nothing from outside the repository.
	// resolve returns the path that a mention stands for, or "" if the agent leaves it as text.
	resolve func(w *walk, from Entry, mention string) string
}

// A mention is an @word outside code.
type mention struct {
	text string // Without the @.
	line int
}

// addIncludes adds what a file that has just been added includes, depth first.
func (w *walk) addIncludes(from Entry, c candidate) {
	syntax := w.agent.includes
	if syntax == nil {
		return
	}
	doc, err := from.Document()
	if err != nil {
		return
	}
	next := c
	next.hops, next.limit, next.repeat = c.hops+1, nil, syntax.repeats
	if next.included == nil {
		home := w.look(cmp.Or(c.dir, filepath.Dir(c.path))).path
		next.included = map[string]bool{from.File.Path: true}
		next.boundary = cmp.Or(w.checkout(home).Top, home)
		if host.Within(w.Root, home) && host.Within(w.Root, next.boundary) {
			next.boundary = w.Root
		}
	}
	isUsersOwn := c.hops == 0 && c.origin == byUser
	if from.Scope == InProject || from.Scope == External || host.Within(w.Root, from.File.Path) && !isUsersOwn {
		next.origin = byProject
	}
	for _, m := range once(w.survey, "mentions", from.File.Path, func() []mention { return mentions(doc) }) {
		if syntax.skipsHTML && inHTMLBlock(doc, m.line) {
			continue
		}
		if syntax.trims {
			m.text, _, _ = strings.Cut(m.text, "#")
			m.text = trimPunctuation(m.text)
		}
		if next.path = syntax.resolve(w, from, m.text); next.path != "" {
			next.reason = fmt.Sprintf("included by %s:%d", w.show(from.Path), m.line)
			w.include(from, m, next)
		}
	}
}

func (w *walk) include(from Entry, m mention, c candidate) {
	n, syntax := w.look(c.path), w.agent.includes
	var problem, target string
	switch {
	case !n.exists() && !namesFile(m.text) && w.startsName(c.path):
		problem = "ends at a space, and so names no file"
	case n.isDir() || c.included[n.path] || !n.exists() && !namesFile(m.text):
		return
	case !n.exists() && w.isNotCheckedOut(glob.Escape(w.name(c.path))):
		w.miss(c.path, "outside the sparse checkout")
		return
	case !n.exists() && w.look(trimPunctuation(c.path)).isFile():
		problem = "has punctuation after it, which " + w.agent.title + " takes for part of the name"
	case !n.exists():
		problem, target = "names no file", w.name(c.path)
	case syntax.confined && !host.Within(c.boundary, n.path):
		problem = "leads outside the repository, where " + w.agent.title + " includes nothing"
	case c.hops > syntax.hops:
		problem = fmt.Sprintf("is past %s's limit of %d nested includes", w.agent.title, syntax.hops)
	default:
		c.included[n.path] = true
		w.add(c)
		return
	}
	problem = "the include @" + m.text + " " + problem
	w.miss(c.path, fmt.Sprintf("%s:%d: %s", w.show(from.Path), m.line, problem))
	if from.Scope == InProject {
		w.broken = append(w.broken, Broken{Name: from.Name, Line: m.line, Message: problem, Target: target})
	}
}

// startsName reports whether a path is cut short at a space in the name of a file or folder that exists.
func (w *walk) startsName(path string) bool {
	dir := filepath.Dir(path)
	if !host.Within(w.Root, dir) || dir == w.Root { // In the root, it is more likely @someone.
		return false
	}
	entries, _ := w.env.Files.ReadDir(dir)
	return slices.ContainsFunc(entries,
		func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), filepath.Base(path)+" ") })
}

// inHTMLBlock reports whether a line's paragraph starts with a tag on a line of its own.
func inHTMLBlock(doc *document.Document, line int) bool {
	for line > 1 && doc.Lines[line-2] != "" {
		line--
	}
	first := doc.Lines[line-1]
	return strings.HasPrefix(first, "<") && strings.HasSuffix(first, ">") && !strings.HasPrefix(first, "<!--")
}

// beside resolves a mention from the folder of a file.
func beside(file, mention string) string {
	if filepath.IsAbs(mention) {
		return filepath.Clean(mention)
	}
	return filepath.Join(filepath.Dir(file), mention)
}

func trimPunctuation(text string) string { return strings.TrimRight(text, ".,;:!?)") }

// namesFile tells a mention that was meant as an include from @user, @scope/package and the alias in @/components.
func namesFile(text string) bool {
	text = trimPunctuation(text)
	if strings.ContainsAny(text, "*<>{}") || strings.HasSuffix(text, "/") {
		return false
	}
	return strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") ||
		slices.Contains([]string{".md", ".mdc", ".mdx", ".txt", ".rst"}, strings.ToLower(filepath.Ext(text)))
}

// mentions returns the @words of a document's headings and prose.
func mentions(doc *document.Document) (found []mention) {
	for _, section := range doc.Sections {
		blocks := section.Blocks
		if section.Heading != nil && section.Heading != blocks[0] {
			blocks = slices.Concat([]*document.Block{section.Heading}, blocks)
		}
		for _, block := range blocks {
			found = appendMentions(found, block)
		}
	}
	return found
}

func appendMentions(found []mention, block *document.Block) []mention {
	for i, statement := range block.Statements {
		if !strings.Contains(statement.Text, "@") {
			continue
		}
		for _, span := range block.Spans(i) {
			if span.Kind == document.Mention {
				found = append(found, mention{span.Text, span.Range.Start.Line})
			}
		}
	}
	return found
}
