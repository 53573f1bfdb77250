package check

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
)

// This file knows which agents a project has files for, and how Claude Code is led to an AGENTS.md.

// uses reports whether an agent is among the chosen ones, and the project has a file or folder that is for it alone.
func (p *pass) uses(agent string) bool {
	own := map[string][]string{"claude": {"CLAUDE.md", ".claude"}, "codex": {".codex"}, "gemini": {"GEMINI.md"}}[agent]
	return slices.ContainsFunc(p.guidance.Chains, func(chain *discover.Chain) bool { return chain.Agent == agent }) &&
		slices.ContainsFunc(own, func(name string) bool { return p.has(".", name) })
}

// has reports whether a folder of the project has an entry, even if that is a broken link.
func (p *pass) has(dir, name string) bool {
	_, err := fs.Lstat(p.FS(), path.Join(dir, name))
	return err == nil
}

func (p *pass) isLink(name string) bool {
	info, err := fs.Lstat(p.FS(), name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// lacksBridge reports whether a file is an AGENTS.md that Claude Code would load if a CLAUDE.md beside it included it.
func (p *pass) lacksBridge(file *discover.File) bool {
	dir := path.Dir(file.Name)
	isGuide := file.Kind == discover.Guide && file.Scope == discover.InProject && path.Base(file.Name) == "AGENTS.md"
	return isGuide && !slices.Contains(file.Agents, "claude") && !isAgentsOwn(dir) &&
		!p.has(dir, "CLAUDE.md") && !p.has(dir, ".claude/CLAUDE.md")
}

// isAgentsOwn reports whether a folder is one such as .cursor, whose AGENTS.md is for another agent.
func isAgentsOwn(dir string) bool {
	return dir != "." && dir != ".github" && strings.HasPrefix(path.Base(dir), ".")
}

// bridge returns the fix that makes Claude Code load some AGENTS.md files, none of which has a CLAUDE.md beside it.
func bridge(guides ...*discover.File) *report.Fix {
	fix := &report.Fix{Title: "Add a CLAUDE.md that includes AGENTS.md"}
	for _, guide := range guides {
		name := path.Join(path.Dir(guide.Name), "CLAUDE.md")
		fix.Edits = append(fix.Edits,
			report.Edit{Path: name, Line: 1, Column: 1, EndLine: 1, EndColumn: 1, New: "@AGENTS.md\n"})
	}
	return fix
}
