package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// claude describes Claude Code 2.1.
func claude() *agent {
	return &agent{
		name: "claude", title: "Claude Code",
		reads: []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", agentsMD, ".claude/AGENTS.md", ".claude/rules/**/*.md"},
		start: startClaude, touch: touchClaude, refuses: claudeRefuses,
		includes: &includeSyntax{hops: 4, trims: true, resolve: func(w *walk, from Entry, mention string) string {
			return beside(from.File.Path, w.untilde(mention))
		}},
	}
}

func claudeRules() ruleFormat {
	return ruleFormat{suffix: ".md", read: func(f front) rule { return onMatch(anyDepth(f.globs("paths"))) }}
}

func claudeHome(w *walk) string { return w.folder("CLAUDE_CONFIG_DIR", ".claude") }

func claudeManaged() string {
	return systemFolder("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

func startClaude(w *walk) {
	w.add(lead{path: filepath.Join(claudeManaged(), "CLAUDE.md"), reason: "managed for this machine", origin: byUser})
	if claudeMode(w) == "managed-only" {
		w.warn("Claude Code's instructionFiles setting is managed-only, so it loads no other file")
		return
	}
	w.add(user(filepath.Join(claudeHome(w), "CLAUDE.md")))
	w.addRules(user(filepath.Join(claudeHome(w), "rules")), claudeRules())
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

func claudeLocal(w *walk, dir string) lead {
	l := w.in(dir, "CLAUDE.local.md")
	l.personal = true
	return l
}

func addClaudeFiles(w *walk, dir string) {
	w.add(w.in(dir, "CLAUDE.md"))
	if filepath.Join(dir, ".claude") != claudeHome(w) {
		w.add(w.in(dir, ".claude/CLAUDE.md"))
		w.addRules(w.in(dir, ".claude/rules"), claudeRules())
	}
	w.add(claudeLocal(w, dir))
}

// addAgentsForClaude loads AGENTS.md, which by default is only a fallback for a project with no file of Claude's own.
func addAgentsForClaude(w *walk, dir string) {
	leads := []lead{w.in(dir, agentsMD), w.in(dir, ".claude/AGENTS.md")}
	leads = slices.DeleteFunc(leads, func(l lead) bool { return !w.usable(l.path) })
	for _, l := range leads {
		switch mode, own := claudeMode(w), claudeOwnFile(w, append(host.Upward(w.dir, ""), dir)); {
		case mode == "claude-md":
			w.miss(l.path, "turned off by the instructionFiles setting")
		case mode != "claude-md-and-agents-md" && own != "":
			w.hide(own, []lead{l})
		default:
			w.add(l)
		}
	}
}

func claudeOwnFile(w *walk, dirs []string) string {
	for _, dir := range dirs {
		for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
			if path := filepath.Join(dir, name); w.look(path).isFile() && w.look(filepath.Dir(path)).path != w.look(claudeHome(w)).path {
				return path
			}
		}
	}
	return ""
}

// addAutoMemory adds the notes that Claude Code keeps for a repository and all its worktrees.
func addAutoMemory(w *walk, repository string) {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, repository)
	dir := filepath.Join(claudeHome(w), "projects", cmp.Or(w.env.Get("CLAUDE_CODE_PROJECT_DIR_NAME"), name), "memory")
	if chosen := claudeUserSettings(w).Get("autoMemoryDirectory").Str(); chosen != "" {
		dir = filepath.Clean(w.untilde(chosen))
	}
	index := filepath.Join(dir, "MEMORY.md")
	w.add(lead{
		path: index, reason: "the index of its auto-memory", origin: byUser, personal: true,
		limit: &limit{name: "Claude Code's cap of 200 lines or 25 KB for MEMORY.md", bytes: 25_000, lines: 200},
	})
	for _, topic := range w.filesIn(dir, ruleFormat{suffix: ".md", flat: true}) {
		if topic != index {
			w.add(lead{path: topic, origin: byUser, personal: true, rule: rule{activation: ByModel}})
		}
	}
}

func claudeUserSettings(w *walk) *jsonc.Node {
	return w.json(filepath.Join(claudeHome(w), "settings.json"))
}

func claudeMode(w *walk) string {
	return claudeUserSettings(w).Get("pluginConfigs", "agents-md@builtin", "options", "instructionFiles").Str()
}

func claudeRefuses(w *walk, e Entry) string {
	if e.Bytes > 4<<20 {
		return "larger than Claude Code's cap of 4 MiB"
	}
	excludes := once(w.survey, "claudeMdExcludes", "", func() (globs []string) {
		for _, settings := range []*jsonc.Node{
			claudeUserSettings(w),
			w.json(filepath.Join(w.Root, ".claude", "settings.json")), w.json(filepath.Join(w.Root, ".claude", "settings.local.json")),
		} {
			globs = append(globs, texts(settings.Get("claudeMdExcludes"))...)
		}
		return slices.DeleteFunc(globs[:min(len(globs), maxRuleGlobs)], func(pattern string) bool { return !glob.Valid(pattern) })
	})
	excluded := slices.ContainsFunc(excludes, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(e.Path))
	})
	if excluded && !host.Within(claudeManaged(), e.Path) {
		return "matched by the claudeMdExcludes setting"
	}
	return refuseEmpty(w, e)
}
