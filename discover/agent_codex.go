package discover

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/lore/lore/internal/base/host"
)

// codex describes the Codex CLI, 0.177.
func codex() *agent {
	return &agent{
		name: "codex", title: "Codex", reads: []string{"AGENTS.override.md", agentsMD},
		start: startCodex, refuses: refuseBlank,
		alsoReads: func(s *survey) []string { return codexSettings(s).Fallbacks },
	}
}

const maxCodexConfigBytes = 1 << 20

type codexConfig struct {
	MaxBytes  int64    `toml:"project_doc_max_bytes"`
	Fallbacks []string `toml:"project_doc_fallback_filenames"`
	Markers   []string `toml:"project_root_markers"`
	Projects  map[string]struct {
		Trust string `toml:"trust_level"`
	} `toml:"projects"`
}

func startCodex(w *walk) {
	home := w.folder("CODEX_HOME", ".codex")
	for _, name := range w.agent.reads {
		w.add(userFile(filepath.Join(home, name)))
		if len(w.chain.Files) > 0 {
			w.hide(w.chain.Files[0].Path, []candidate{userFile(filepath.Join(home, agentsMD))})
			break
		}
	}
	settings := codexSettings(w.survey)
	left := &limit{ // What the files so far have left of the cap.
		name:  fmt.Sprintf("Codex's cap of %s for a chain", host.Size(settings.MaxBytes)),
		bytes: max(settings.MaxBytes, 0),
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

// codexSettings reads the user's config, and over it the project's if the user trusts that project.
func codexSettings(s *survey) codexConfig {
	return once(s, "codex", "", func() codexConfig {
		settings := codexConfig{MaxBytes: 32 << 10, Markers: []string{".git"}}
		read := func(path string) {
			if !s.look(path).exists() {
				return
			}
			text, err := s.env.Files.ReadFile(path, maxCodexConfigBytes)
			if err != nil || toml.Unmarshal(host.Decode(text), &settings) != nil {
				s.warn(s.show(path) + " cannot be read as Codex's config, so its settings are left out")
			}
		}
		read(filepath.Join(s.folder("CODEX_HOME", ".codex"), "config.toml"))
		if settings.Projects[s.Root].Trust == "trusted" {
			markers := slices.Clone(settings.Markers)
			read(filepath.Join(s.Root, ".codex", "config.toml"))
			settings.Markers = markers // The markers find the project, so the project's own config cannot change them.
		}
		return settings
	})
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
