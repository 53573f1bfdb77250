package discover

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/lore/lore/internal/base/host"
)

// codex describes the Codex CLI, 0.177.
func codex() *agent {
	return &agent{
		name: "codex", title: "Codex", reads: []string{"AGENTS.override.md", agentsMD},
		start: startCodex, refuses: refuseBlank,
		shelves: codexShelves, skills: skillRules{sendsPath: true},
		alsoReads: func(s *survey) []string { return codexSettings(s, s.Root).Fallbacks },
	}
}

const maxCodexConfigBytes = 1 << 20

type codexConfig struct {
	MaxBytes    int64    `toml:"project_doc_max_bytes"`
	Fallbacks   []string `toml:"project_doc_fallback_filenames"`
	Markers     []string `toml:"project_root_markers"`
	Developer   string   `toml:"developer_instructions"`
	Replacement string   `toml:"model_instructions_file"`
	Features    struct{ Memories bool }
	replacedBy  origin // Whose config names the Replacement.
	Projects    map[string]struct {
		Trust string `toml:"trust_level"`
	} `toml:"projects"`
}

func codexHome(s *survey) string { return s.folder("CODEX_HOME", ".codex") }

func startCodex(w *walk) {
	home, settings := codexHome(w.survey), codexSettings(w.survey, w.dir)
	for _, name := range w.agent.reads {
		w.add(userFile(filepath.Join(home, name)))
		if len(w.chain.Files) > 0 {
			w.hide(w.chain.Files[0].Path, []candidate{userFile(filepath.Join(home, agentsMD))})
			break
		}
	}
	addCodexExtras(w, settings)
	if settings.Projects[w.Root].Trust == "untrusted" {
		w.warn("Codex's config marks this project as untrusted, so it sends none of its files")
		return
	}
	left := &limit{ // What the files so far have left of the cap.
		name:  fmt.Sprintf("Codex's cap of %s for a chain", host.Size(settings.MaxBytes)),
		bytes: max(settings.MaxBytes, 0), whole: settings.MaxBytes,
	}
	for _, dir := range downward(cmp.Or(w.nearest(w.dir, settings.Markers...), w.dir), w.dir) {
		var candidates []candidate
		for _, name := range slices.Concat(w.agent.reads, settings.Fallbacks) {
			c := w.fileIn(dir, name)
			c.limit, c.repeat = left, true
			candidates = append(candidates, c)
		}
		before := len(w.chain.Files)
		w.addFirst(candidates...)
		if len(w.chain.Files) > before {
			left.bytes = max(left.bytes-w.chain.Files[before].Bytes, 0)
		}
	}
}

// addCodexExtras adds what Codex sends besides AGENTS.md files.
func addCodexExtras(w *walk, settings codexConfig) {
	if settings.Replacement != "" {
		w.add(candidate{path: settings.Replacement, reason: "replaces the system prompt", origin: settings.replacedBy})
	}
	if settings.Developer != "" {
		w.warn(
			fmt.Sprintf("Codex also sends the developer_instructions of its config, about %d tokens",
				Tokens(int64(len(settings.Developer)))),
		)
	}
	if settings.Features.Memories {
		note := candidate{kind: Note, origin: byUser, reason: "the summary of its memories"}
		note.path = filepath.Join(codexHome(w.survey), "memories", "memory_summary.md")
		w.add(note)
		note.path, note.rule = filepath.Join(filepath.Dir(note.path), noteIndex), rule{activation: ByModel}
		w.add(note)
	}
}

// codexSettings reads the user's config. Over it, if the user trusts the project, come those from its root down to dir.
func codexSettings(s *survey, dir string) codexConfig {
	var own []string
	for _, dir := range downward(s.Root, dir) {
		if s.names == nil || slices.Contains(s.names[dir], ".codex") { // A scan knows which folders have one.
			own = append(own, filepath.Join(dir, ".codex"))
		}
	}
	return once(s, "codex", strings.Join(own, "\x00"), func() codexConfig {
		settings := codexConfig{MaxBytes: 32 << 10, Markers: []string{".git"}}
		settings.read(s, codexHome(s), byUser)
		if settings.Projects[s.Root].Trust == "trusted" {
			markers := slices.Clone(settings.Markers)
			for _, folder := range own {
				settings.read(s, folder, byProject)
			}
			settings.Markers = markers // The markers find the project, so the project's own config cannot change them.
		}
		return settings
	})
}

func (c *codexConfig) read(s *survey, folder string, by origin) {
	path, before := filepath.Join(folder, "config.toml"), c.Replacement
	if !s.look(path).exists() {
		return
	}
	text, err := s.env.Files.ReadFile(path, maxCodexConfigBytes)
	if err != nil || toml.Unmarshal(host.Decode(text), c) != nil {
		s.warn(s.show(path) + " cannot be read as Codex's config, so its settings are left out")
	}
	if c.Replacement != before {
		c.Replacement, c.replacedBy = beside(path, s.expandHome(c.Replacement)), by
	}
}

// maxBlankBytes is the size from which a file is taken to have text, without reading it.
const maxBlankBytes = 256

// refuseBlank refuses a file that holds nothing but white space.
func refuseBlank(w *walk, e Entry) string {
	if e.Bytes < maxBlankBytes {
		if text, err := e.Text(); err == nil && len(bytes.TrimSpace(text)) == 0 {
			return "empty"
		}
	}
	return refuseEmpty(w, e)
}
