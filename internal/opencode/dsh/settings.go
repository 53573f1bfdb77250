package dsh

import (
	"errors"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/convert"
)

// Settings configure a sync. Their keys, in the plugin's config, are those of dsh-opencode-session-sync.
type Settings struct {
	Database         string `json:"dbPath" yaml:"dbPath"`           // If empty, OpenCode's own.
	Limit            int    `json:"importLimit" yaml:"importLimit"` // 0 is none.
	Children         bool   `json:"includeChildren" yaml:"includeChildren"`
	ExistingOnly     bool   `json:"onlyExistingDirectories" yaml:"onlyExistingDirectories"`
	TitlePrefix      string `json:"titlePrefix" yaml:"titlePrefix"`
	AgentPreset      string `json:"agentPreset" yaml:"agentPreset"`
	Reasoning        bool   `json:"includeReasoning" yaml:"includeReasoning"`
	ToolCalls        bool   `json:"includeToolCalls" yaml:"includeToolCalls"`
	MaxChars         int    `json:"maxToolResultChars" yaml:"maxToolResultChars"` // In any block; 0 is no cap.
	CreateWorkspaces bool   `json:"createMissingWorkspaces" yaml:"createMissingWorkspaces"`
}

// Defaults returns the default settings.
func Defaults() Settings {
	return Settings{
		Limit: 200, TitlePrefix: "[OC] ", AgentPreset: "standard",
		Reasoning: true, ToolCalls: true, MaxChars: 200_000, CreateWorkspaces: true,
	}
}

// Validate refuses values that are out of range.
func (s Settings) Validate() error {
	switch {
	case s.Limit < 0:
		return errors.New("--limit takes a number of sessions, or 0 for all")
	case s.MaxChars < 0:
		return errors.New("--max-chars takes a number of characters, or 0 for no cap")
	}
	return nil
}

func (s Settings) database(env host.Env) (string, error) {
	if s.Database == "" {
		return db.Locate(env, "")
	}
	return db.Locate(env, env.Expand(s.Database))
}

func (s Settings) options() convert.Options {
	return convert.Options{
		TitlePrefix: s.TitlePrefix, AgentPreset: s.AgentPreset,
		Reasoning: s.Reasoning, ToolCalls: s.ToolCalls, MaxChars: s.MaxChars,
	}
}
