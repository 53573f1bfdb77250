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

type codexConfig struct {
	MaxBytes  int64    `toml:"project_doc_max_bytes"`
	Fallbacks []string `toml:"project_doc_fallback_filenames"`
	Markers   []string `toml:"project_root_markers"`
	Projects  map[string]struct {
		Trust string `toml:"trust_level"`
	} `toml:"projects"`
}

func startCodex(w *walk) {
	for _, name := range w.agent.reads {
		if w.add(user(filepath.Join(w.folder("CODEX_HOME", ".codex"), name))); len(w.chain.Files) > 0 {
			w.hide(w.chain.Files[0].Path, []lead{user(filepath.Join(filepath.Dir(w.chain.Files[0].Path), agentsMD))})
			break
		}
	}
	settings := codexSettings(w.survey)
	left := &limit{name: fmt.Sprintf("Codex's cap of %s for a chain", host.Size(settings.MaxBytes)), bytes: max(settings.MaxBytes, 0)}
	for _, dir := range downward(cmp.Or(w.nearest(w.dir, settings.Markers...), w.dir), w.dir) {
		var leads []lead
		for _, name := range slices.Concat(w.agent.reads, settings.Fallbacks) {
			l := w.in(dir, name)
			l.limit, l.repeat = left, true
			leads = append(leads, l)
		}
		before := len(w.chain.Files)
		if w.addFirst(leads...); len(w.chain.Files) > before {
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
			text, err := s.env.Files.ReadFile(path, 1<<20)
			if err != nil || toml.Unmarshal(host.Decode(text), &settings) != nil {
				s.warn(s.show(path) + " cannot be read as Codex's config, so its settings are left out")
			}
		}
		read(filepath.Join(s.folder("CODEX_HOME", ".codex"), "config.toml"))
		if markers := slices.Clone(settings.Markers); settings.Projects[s.Root].Trust == "trusted" {
			read(filepath.Join(s.Root, ".codex", "config.toml"))
			settings.Markers = markers // They say where the project is, so it has no say in them.
		}
		return settings
	})
}

// refuseBlank reads only a file so short that it may well hold nothing but white space.
func refuseBlank(w *walk, e Entry) string {
	if e.Bytes < 256 {
		if text, err := e.Text(); err == nil && len(bytes.TrimSpace(text)) == 0 {
			return "empty"
		}
	}
	return refuseEmpty(w, e)
}
