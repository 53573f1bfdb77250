package page

import (
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
)

type project struct {
	Name     string `json:"name"`
	Guides   int    `json:"guides"` // Those that some agent loads.
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`

	Agents    []agent   `json:"agents"`
	Files     []file    `json:"files"`
	Missing   []gap     `json:"missing"`
	Findings  []finding `json:"findings"`
	Overrides []finding `json:"overrides"`
	Memories  []memory  `json:"memories"`
	Notices   []string  `json:"notices"`
}

// A file is a guide or a note.
type file struct {
	Path     string    `json:"path"`
	Reason   string    `json:"reason"`
	Tokens   int       `json:"tokens"`
	Agents   []string  `json:"agents"`
	Sections []section `json:"sections"`
}

type section struct {
	Line    int    `json:"line"`
	Heading string `json:"heading"`
	Tokens  int    `json:"tokens"`
}

type memory struct {
	Kind      string `json:"kind"`
	Type      string `json:"type"`
	Title     string `json:"title"`
	Content   string `json:"content"`
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
}

func (r *reading) project(name string) *project {
	p := &project{
		Name:   safe(name),
		Agents: r.agents(), Files: r.files(), Missing: r.gaps(), Memories: r.memories(), Notices: r.notices(),
		Findings: r.findings(r.result.Findings), Overrides: r.findings(r.result.Overrides),
	}
	p.Guides = len(p.Files)
	for _, f := range p.Findings {
		if f.Severity == report.Error {
			p.Errors++
		} else {
			p.Warnings++
		}
	}
	return p
}

func (r *reading) files() []file {
	files := []file{}
	for _, f := range r.guidance.Files {
		if !r.shows(f) || !loadsUnasked(f) {
			continue
		}
		sections := []section{}
		for _, s := range r.sections[f] {
			sections = append(sections, section{s.Line, safe(s.Heading), s.Tokens})
		}
		agents := append([]string{}, f.Agents...)
		files = append(files, file{r.path(f.Name), r.phrase(f.Reason), discover.Tokens(f.Bytes), agents, sections})
	}
	return files
}

func (r *reading) memories() []memory {
	memories := []memory{}
	for _, source := range r.imported.Sources {
		path := r.path(source.Name)
		for _, m := range source.Memories {
			shown := memory{m.Kind, m.Type, safe(m.Title), safe(m.Content), path, m.StartLine, m.EndLine}
			memories = append(memories, shown)
		}
	}
	return memories
}

// notices leaves out those without a path unless the user's files are wanted, since they may be about those.
func (r *reading) notices() []string {
	notices := []string{}
	for _, notice := range r.result.Notices {
		if r.global || notice.Path != "" && r.showsName(notice.Path) {
			notices = append(notices, r.phrase(notice.String()))
		}
	}
	return notices
}
