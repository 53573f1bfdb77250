package check

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/source"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/stale"
)

// This file runs the rules that set guidance against the code. Each is a file of the package stale.

// againstCode makes a rule of a check of one file.
func againstCode(check func(*stale.Tree, stale.Guide) []stale.Reference) func(*pass) {
	return func(p *pass) {
		files, guides := p.describing()
		for i, file := range files {
			if p.ctx.Err() == nil {
				p.addReferences(file, p.remembered(guides[i], check))
			}
		}
	}
}

// remembered is check, which runs only if no earlier run has left its result in the cache.
func (p *pass) remembered(guide stale.Guide, check func(*stale.Tree, stale.Guide) []stale.Reference) []stale.Reference {
	cache, key := p.options.Cache, referenceKey{p.rule.Name, guide}
	linksToHeading := func(line string) bool { return strings.Contains(line, ".md#") }
	// The page that such a link leads to may be edited too.
	if cache == nil || p.rule.Name == "anchor" && slices.ContainsFunc(guide.Doc.Lines, linksToHeading) {
		return check(p.projectTree(), guide)
	}
	references, known := cache.references.get(key)
	if !known {
		references = check(p.projectTree(), guide)
		cache.references.put(key, references)
	}
	return references
}

// checkSymbols looks up the names of all guides at once, since that reads all the code.
func checkSymbols(p *pass) {
	files, guides := p.describing()
	files = slices.DeleteFunc(files, func(file *discover.File) bool { return file.Kind != discover.Guide })
	guides = slices.DeleteFunc(guides, func(guide stale.Guide) bool { return guide.Loose })
	var found map[stale.Guide][]stale.Reference
	for i, file := range files {
		p.addReferences(file, p.remembered(guides[i], func(tree *stale.Tree, guide stale.Guide) []stale.Reference {
			if found == nil {
				source.Optional(p.FS(), func() { found = tree.Symbols(p.notRemembered(guides[i:])) })
			}
			return found[guide]
		}))
	}
}

func (p *pass) notRemembered(guides []stale.Guide) []stale.Guide {
	return slices.DeleteFunc(slices.Clone(guides), func(guide stale.Guide) (known bool) {
		if p.options.Cache != nil {
			_, known = p.options.Cache.references.get(referenceKey{p.rule.Name, guide})
		}
		return known
	})
}

func (p *pass) projectTree() *stale.Tree {
	if p.tree != nil {
		return p.tree
	}
	cache := p.options.Cache
	if cache == nil {
		p.tree = stale.Load(p.ctx, p.Env, p.Root, p.FS())
		return p.tree
	}
	if cache.tree == nil {
		cache.tree = stale.Load(cache.ctx, p.Env, p.Root, p.FS())
	}
	p.tree = cache.tree
	p.tree.ReadFrom(p.FS()) // An editor's texts may have changed.
	return p.tree
}

// recordName matches the path of a plan, a decision or a report, which tells of one moment and is not kept up to date.
var recordName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)(^|[/_-])(plans?|adrs?|rfcs?|decisions|proposals?|specs|notes|reviews|audits?|archived?|` +
			`(re)?design|research|roadmap|checklist|changelog|migration|20\d\d-?\d\d)([/_.-]|$)`,
	)
})

// describing returns the project's files that describe the project as it is now.
func (p *pass) describing() (files []*discover.File, guides []stale.Guide) {
	for _, file := range p.guidance.Files {
		doc := parsed(file)
		if doc == nil || file.Scope != discover.InProject || !isProse(file) ||
			file.Kind == discover.Doc && recordName().MatchString(file.Name) {
			continue
		}
		guide := stale.Guide{Doc: doc, Name: file.Name, Governs: ".", Loose: file.Kind != discover.Guide}
		if len(file.AppliesTo) > 0 {
			guide.Governs = applies.Base(file.AppliesTo[0])
		}
		files, guides = append(files, file), append(guides, guide)
	}
	return files, guides
}

// isProse tells guidance from a manifest or a source file that a guide includes.
func isProse(file *discover.File) bool {
	name := path.Base(file.Name)
	return slices.Contains([]string{".md", ".MD", ".mdc", ".mdx", ".txt", ".rst", "", name}, path.Ext(name))
}

func (p *pass) addReferences(file *discover.File, references []stale.Reference) {
	for _, ref := range references {
		f := report.Finding{
			Severity: report.Warning, Message: ref.Problem, Place: placeOf(file, ref.Line, ref.Name),
			Remedy: correctIt,
		}
		if ref.Certain {
			f.Severity = report.Error
		}
		if ref.Instead != "" {
			f.Message += " Did you mean `" + ref.Instead + "`?"
		}
		for _, line := range ref.Again {
			f.Also = append(f.Also, placeOf(file, line, ref.Name))
		}
		if ref.Old != "" {
			f.Fix = replacement(file, append([]int{ref.Line}, ref.Again...), ref.Old, ref.New)
		}
		p.add(file, ref.Name, f)
	}
}
