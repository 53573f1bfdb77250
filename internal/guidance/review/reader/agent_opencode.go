package reader

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// openCodeConfig defines an agent that is denied everything. The same rule at the top covers
// the default agent, should OpenCode fall back on it.
const openCodeConfig = `{"permission": {"*": "deny"}, "agent": {"lore-reader": {
	"mode": "primary", "prompt": "You review text, and answer with JSON.", "permission": {"*": "deny"}}}}`

// askOpenCode runs OpenCode 2.2 or 1.19.
func (a agent) askOpenCode(ctx context.Context, text string) (string, error) {
	if err := os.WriteFile(filepath.Join(a.env.Dir, "opencode.json"), []byte(openCodeConfig), 0o600); err != nil {
		return "", err
	}
	// These would hide that file.
	a.env = a.env.Without("OPENCODE_DISABLE_PROJECT_CONFIG", "OPENCODE_CONFIG_PROJECT_DISABLE")
	args := []string{"run", "--agent=lore-reader", "--format=json", "--title=lore review"}
	if version, _, _ := execute(ctx, a.env, "", a.program, "--version"); !strings.HasPrefix(version, "1.") {
		args = append(args, "--standalone")
	}

	stdout, stderr, err := execute(ctx, a.env, text, a.program, a.withModel(args...)...)
	type event struct {
		Type  string
		Part  struct{ Text, Reason string }
		Error json.RawMessage
	}
	var answer strings.Builder
	for e := range events[event](stdout) {
		switch {
		case e.Type == "error":
			return "", explain(string(e.Error))
		case e.Part.Reason == "length":
			return "", errCutOff
		case e.Type == "text":
			answer.WriteString(e.Part.Text)
		}
	}
	if err != nil {
		return "", explain(stderr + " " + err.Error())
	}
	return answer.String(), nil
}
