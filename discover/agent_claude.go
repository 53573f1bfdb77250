package discover

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

const claudeMaxBytes = 4 << 20

// claude describes Claude Code 2.1.
func claude() *agent {
	return &agent{
		name: "claude", title: "Claude Code",
		reads: []string{
			"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", agentsMD, ".claude/AGENTS.md", ".claude/rules/**/*.md",
		},
		start: startClaude, touch: touchClaude, refuses: claudeRefuses,
		shelves: claudeShelves, skills: skillRules{usesBody: true, hidesManual: true, flatOnly: true, cut: 1536},
		includes: &includeSyntax{
			hops:      4,
			trims:     true,
			skipsHTML: true,
			resolve: func(w *walk, from Entry, mention string) string {
				if slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"}, filepath.Ext(mention)) {
					return ""
				}
				return beside(from.File.Path, w.expandHome(mention))
			},
		},
	}
}

func claudeRules() ruleFormat {
	read := func(f frontMatter) rule {
		if globs := anyDepth(f.globs("paths")); len(globs) > 1 {
			return rule{ByGlob, globs} // Even if one of them is "**".
		}
		return onMatch(anyDepth(f.globs("paths")))
	}
	return ruleFormat{suffix: ".md", read: read}
}

func claudeHome(w *walk) string { return w.folder("CLAUDE_CONFIG_DIR", ".claude") }

func claudeManaged() string {
	return systemFolder("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

func startClaude(w *walk) {
	managed := filepath.Join(claudeManaged(), "CLAUDE.md")
	w.add(candidate{path: managed, reason: "managed for this machine", origin: byUser})
	if claudeMode(w) == "managed-only" {
		w.warn("Claude Code's instructionFiles setting is managed-only, so it loads no other file")
		return
	}
	w.add(userFile(filepath.Join(claudeHome(w), "CLAUDE.md")))
	w.addRules(userFile(filepath.Join(claudeHome(w), "rules")), claudeRules())
	checkout := w.checkout(w.dir)
	for _, dir := range downward("", w.dir) {
		// A worktree inside its main checkout has its own copy of the files that are checked in.
		if host.Within(checkout.Main(), dir) && !host.Within(checkout.Top, dir) {
			w.add(claudeLocal(w, dir))
			continue
		}
		addClaudeFiles(w, dir)
		addAgentsForClaude(w, dir)
	}
	addAutoMemory(w, cmp.Or(checkout.Main(), w.Root))
}

func touchClaude(w *walk, t target) {
	if claudeMode(w) == "managed-only" {
		return
	}
	for _, add := range []func(*walk, string){addAgentsForClaude, addClaudeFiles} {
		for _, dir := range below(w.dir, t.dir) {
			add(w, dir)
		}
	}
}

func claudeLocal(w *walk, dir string) candidate {
	c := w.fileIn(dir, "CLAUDE.local.md")
	c.personal = true
	return c
}

func addClaudeFiles(w *walk, dir string) {
	w.add(w.fileIn(dir, "CLAUDE.md"))
	if filepath.Join(dir, ".claude") != claudeHome(w) {
		w.add(w.fileIn(dir, ".claude/CLAUDE.md"))
		w.addRules(w.fileIn(dir, ".claude/rules"), claudeRules())
	}
	w.add(claudeLocal(w, dir))
}

// addAgentsForClaude loads AGENTS.md, which by default is only a fallback for a project with no file of Claude's own.
func addAgentsForClaude(w *walk, dir string) {
	candidates := []candidate{w.fileIn(dir, agentsMD), w.fileIn(dir, ".claude/AGENTS.md")}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !w.usable(c.path) })
	for _, c := range candidates {
		own := claudeOwnFile(w, append(host.Upward(w.dir, ""), dir))
		switch mode := claudeMode(w); {
		case mode == "claude-md":
			w.miss(c.path, "turned off by the instructionFiles setting")
		case mode != "claude-md-and-agents-md" && own != "":
			w.hide(own, []candidate{c})
		default:
			w.add(c)
		}
	}
}

// claudeOwnFile returns the first CLAUDE.md of any kind in the folders, but for the user's global one, or "".
func claudeOwnFile(w *walk, dirs []string) string {
	for _, dir := range dirs {
		for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
			path := filepath.Join(dir, name)
			if w.look(path).isFile() && w.look(filepath.Dir(path)).path != w.look(claudeHome(w)).path {
				return path
			}
		}
	}
	return ""
}

// addAutoMemory adds the notes that Claude Code keeps for a repository and all its worktrees.
func addAutoMemory(w *walk, repository string) {
	enabled := true
	for _, settings := range claudeSettings(w) {
		if value := settings.Get("autoMemoryEnabled"); value != nil {
			enabled = !value.False()
		}
	}
	if !enabled {
		return
	}
	dir := filepath.Join(claudeHome(w), "projects",
		cmp.Or(w.env.Get("CLAUDE_CODE_PROJECT_DIR_NAME"), claudeSlug(repository)), "memory")
	if chosen := claudeUserSettings(w).Get("autoMemoryDirectory").Str(); chosen != "" {
		dir = filepath.Clean(w.expandHome(chosen))
	}
	w.addNotes(dir, &limit{
		name: "Claude Code's cap of 200 lines or 25,000 characters for MEMORY.md", bytes: math.MaxInt64,
		characters: 25_000, lines: 200,
	})
}

// claudeSettings returns the settings files, the weakest first.
func claudeSettings(w *walk) []*jsonc.Node {
	own := filepath.Join(w.Root, ".claude")
	return []*jsonc.Node{
		claudeUserSettings(w),
		w.json(filepath.Join(own, "settings.json")),
		w.json(filepath.Join(own, "settings.local.json")),
	}
}

func claudeUserSettings(w *walk) *jsonc.Node {
	return w.json(filepath.Join(claudeHome(w), "settings.json"))
}

func claudeMode(w *walk) string {
	return claudeUserSettings(w).Get("pluginConfigs", "agents-md@builtin", "options", "instructionFiles").Str()
}

func claudeRefuses(w *walk, e Entry) string {
	if e.Bytes > claudeMaxBytes {
		return "larger than Claude Code's cap of 4 MiB"
	}
	excludes := once(w.survey, "claudeMdExcludes", "", func() (globs []string) {
		for _, settings := range claudeSettings(w) {
			globs = append(globs, texts(settings.Get("claudeMdExcludes"))...)
		}
		globs = globs[:min(len(globs), maxRuleGlobs)]
		return slices.DeleteFunc(globs, func(pattern string) bool { return !glob.Valid(pattern) })
	})
	excluded := slices.ContainsFunc(excludes, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(e.Path))
	})
	if excluded && !host.Within(claudeManaged(), e.Path) {
		return "matched by the claudeMdExcludes setting"
	}
	return refuseEmpty(w, e)
}
