package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/stale"
)

// maxStubBytes is the size of the largest file that is taken to do nothing but point to another.
const maxStubBytes = 400

// checkUnreached reports guidance that some agents load, and that another one, for which the project has files, misses.
func checkUnreached(p *pass) {
	byName := map[string]*discover.File{}
	for _, file := range slices.Concat(p.guidance.Unseen, p.guidance.Files) {
		byName[file.Name] = file
	}
	stubs := map[string]bool{} // By folder.
	for file, doc := range p.prose() {
		if file.Kind == discover.Guide && file.Scope == discover.InProject && file.Bytes <= maxStubBytes &&
			checkStub(p, file, doc, byName) {
			stubs[path.Dir(file.Name)] = true
		}
	}
	if !p.uses("claude") {
		return
	}
	var missed []*discover.File
	for _, file := range p.guidance.Files {
		dir := path.Dir(file.Name)
		if !p.lacksBridge(file) || stubs[dir] {
			continue
		}
		if !stale.IsSample(file.Name) && !recordName().MatchString(dir) && !p.silenced(file, 1) {
			missed = append(missed, file)
		}
	}
	if len(missed) == 0 {
		return
	}
	f := report.Finding{
		Severity: report.Warning, Remedy: "Put a CLAUDE.md that says @AGENTS.md beside each.", Fix: bridge(missed...),
		Message: "Claude Code never loads this file: where a project has a CLAUDE.md, it reads no AGENTS.md.",
	}
	for _, file := range missed[1:] {
		f.Also = append(f.Also, report.Place{Path: file.Name, Line: 1})
	}
	if len(f.Also) > 0 {
		f.Message += " It also misses " + term.Count(len(f.Also), "other guide") + "."
	}
	p.add(missed[0], "claude", f)
}

// checkStub reports a short file that points to a guide in a way that its agent does not follow.
func checkStub(p *pass, file *discover.File, doc *document.Document, byName map[string]*discover.File) bool {
	dir, text := path.Dir(file.Name), strings.TrimSpace(strings.Join(doc.Lines, "\n"))
	misses := func(agent, name string) bool {
		target := byName[path.Join(dir, name)]
		return slices.Contains(file.Agents, agent) && p.has(dir, name) && target != file &&
			(target == nil || target.Kind != discover.Guide || !slices.Contains(target.Agents, agent))
	}
	owner := map[string]string{"CLAUDE.md": "claude", "GEMINI.md": "gemini"}[path.Base(file.Name)]
	f := report.Finding{Severity: report.Warning}
	switch included, isInclude := strings.CutPrefix(text, "@"); {
	case strings.HasSuffix(text, ".md") && !strings.ContainsAny(text, " \n@") &&
		slices.ContainsFunc(file.Agents, func(agent string) bool { return misses(agent, text) }):
		f.Severity, f.Remedy = report.Error, "Restore the link, or make the line an include by putting @ before it."
		f.Message = "The file holds only the name `" + text + "`, as a symbolic link does that was saved as text. " +
			"Agents read the name, and not that file."
	case isInclude && owner == "":
		var titles []string
		for _, agent := range []string{"opencode", "codex", "pi", "windsurf"} {
			if misses(agent, included) {
				titles = append(titles, discover.Title(agent))
			}
		}
		if len(titles) > 0 {
			f.Message = fmt.Sprintf("`%s` is plain text to %s, so no guidance arrives there.", text,
				strings.Join(titles, ", "))
			f.Remedy = "Move the guidance into this file, and include it from the other."
		}
	case strings.Contains(text, "AGENTS.md") && !strings.Contains(text, "@") && misses(owner, "AGENTS.md"):
		f.Message = discover.Title(owner) + " does not load AGENTS.md, since a link or a mention is no include."
		f.Line = 1 + slices.IndexFunc(doc.Lines, func(line string) bool { return strings.Contains(line, "AGENTS.md") })
		f.Remedy = "Add the line @AGENTS.md."
		if len(doc.Front) == 0 && !p.isLink(path.Join(dir, "AGENTS.md")) {
			f.Fix = &report.Fix{
				Title: "Include AGENTS.md",
				Edits: []report.Edit{
					{Path: file.Name, Line: 1, Column: 1, EndLine: 1, EndColumn: 1, New: "@AGENTS.md\n\n"},
				},
			}
		}
	}
	if f.Message != "" {
		p.add(file, "stub", f)
	}
	return f.Message != ""
}
