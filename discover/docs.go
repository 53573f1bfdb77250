package discover

import (
	"bytes"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
)

const (
	// keptBytes is how much guidance stays parsed after its links were read. The rest is parsed again when it is
	// needed.
	keptBytes = 4 << 20
	// noticeBytes is how far into a page the notice that it is generated may stand.
	noticeBytes = 400
)

var (
	notGuidance = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)^(change_?log|changes|history|news|release[-_]?notes|licen[cs]e|copying|notice|third[-_]party)\b`)
	})
	generatedNotice = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)auto-?generated|do not edit|@generated|(file|page|document) (is|was) (automatically )?generated`)
	})
)

// addDocs adds the pages that .lore.yaml includes, and those one hop from the project's guides and skills.
func (c *catalog) addDocs() {
	s := c.survey
	from := slices.Clone(c.Files)
	all := &File{AppliesTo: []string{"."}}
	for _, a := range s.agents {
		all.Agents = append(all.Agents, a.name)
	}
	for _, pattern := range s.settings.Include {
		for _, path := range s.glob(s.Root, pattern, "include in .lore.yaml") {
			c.addDoc(path, all, "included by .lore.yaml")
		}
	}
	var parsed int64
	for _, file := range from {
		text, _ := file.Text()
		if file.Scope == InProject && (file.Kind == Guide || file.Kind == Skill) &&
			bytes.Contains(text, []byte(".md")) &&
			s.ctx.Err() == nil {
			c.addDocsOf(file)
		}
		if parsed += file.Bytes; parsed > keptBytes {
			file.Release()
		}
	}
}

func (c *catalog) addDocsOf(file *File) {
	doc, err := file.Document()
	if err != nil {
		return
	}
	s := c.survey
	for _, name := range pagesNamed(doc) {
		for _, dir := range host.Upward(filepath.Dir(file.Path), s.Root) {
			if path := filepath.Join(dir, name); s.look(path).isFile() {
				if !notGuidance().MatchString(filepath.Base(path)) && !c.isGenerated(path) {
					c.addDoc(path, file, "named by "+file.Name)
				}
				break
			}
		}
	}
}

func (c *catalog) isGenerated(path string) bool {
	return once(c.survey, "generated", path, func() bool {
		if !host.Within(c.survey.Root, c.survey.look(path).path) {
			return false
		}
		text, _ := c.survey.env.Files.ReadFile(path, document.MaxBytes)
		return generatedNotice().Match(text[:min(len(text), noticeBytes)])
	})
}

// addDoc adds a page that applies where another file does.
func (c *catalog) addDoc(path string, from *File, reason string) {
	s := c.survey
	n := s.look(path)
	known := c.byPath[n.path]
	if !n.isFile() || !isMarkdown(n.path) || !host.Within(s.Root, n.path) || c.isInNested(s.name(n.path)) ||
		known != nil && known.Kind != Doc {
		return
	}
	c.add(&File{
		Path: n.path, Name: s.name(n.path), Kind: Doc, Scope: InProject, Reason: reason, Activation: ByModel,
		Order: from.Order + 1, AppliesTo: slices.Clone(from.AppliesTo), Agents: slices.Clone(from.Agents),
		Bytes: n.info.Size(), project: s.Project,
	})
}

func isMarkdown(name string) bool {
	return strings.HasSuffix(name, ".md") || strings.HasSuffix(name, ".mdx")
}

// pagesNamed returns the Markdown files that a document links to, or names in its text or its commands.
func pagesNamed(doc *document.Document) (names []string) {
	add := func(name string) {
		if name, _, _ = strings.Cut(name, "#"); isMarkdown(name) && !strings.Contains(name, "://") {
			names = append(names, filepath.FromSlash(name))
		}
	}
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			for i := range block.Statements {
				eachName(block, i, add)
			}
		}
	}
	for _, skip := range doc.Skipped {
		if skip.Reason == "link definition" {
			for _, line := range doc.Lines[skip.Start-1 : skip.End] {
				add(line[strings.LastIndexByte(line, ' ')+1:])
			}
		}
	}
	return names
}

// eachName visits the targets of a statement's links, and its words.
func eachName(block *document.Block, i int, visit func(string)) {
	for _, span := range block.Spans(i) {
		if target, err := url.PathUnescape(span.Text); err == nil && span.Kind == document.Link {
			visit(target)
		}
	}
	text := block.Statements[i].Text
	if block.Kind == document.Code && strings.ContainsAny(text, "│├└") {
		return // A drawn tree lists files, and recommends none.
	}
	isBreak := func(r rune) bool { return strings.ContainsRune(" `\"'()[],;:|@*，。：（）", r) }
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		visit(strings.TrimRight(word, "."))
	}
}
