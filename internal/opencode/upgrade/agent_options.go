package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config/native"
)

func agentOptions(a *audit) error {
	for _, f := range a.files {
		if f.kind == agentFile {
			a.reportOptions(f, f.id, f.reading)
		}
		for _, agent := range f.reading.Get("agents").Members() {
			a.reportOptions(f, agent.WrittenKey(), agent)
		}
	}
	return nil
}

func (a *audit) reportOptions(f *file, name string, agent *jsonc.Node) {
	var keys []string
	line := 0
	for _, option := range agent.Get("request", "body").Members() {
		// A key of v2's in a v1 entry lands here too, and is for mixed-entry to report.
		if !slices.ContainsFunc(f.losses, func(l native.Loss) bool {
			return l.Reason == native.Mixed && l.Line == option.Line && l.Key == option.Key
		}) {
			if keys = append(keys, option.WrittenKey()); line == 0 {
				line = option.Line
			}
		}
	}
	if keys != nil && f.inV2 && !agent.Get("disabled").True() {
		found := finding{
			severity: report.Warning, at: a.place(f.path, line), cause: "options",
			message: fmt.Sprintf("v1 sends the %s of the agent %s to the model. "+
				"v2 keeps the setting, and does not send it.", strings.Join(keys, ", "), name),
			remedy: `Set it in the "body" of the model, or of a variant that the agent selects, under "providers".`,
		}
		if f.kind == configFile {
			found.subject = "(" + name + ")"
		}
		a.add(found)
	}
}
