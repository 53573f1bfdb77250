package upgrade

import (
	"slices"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config/native"
)

func mixedEntry(a *audit) error {
	a.eachLoss(native.Mixed, func(f *file, loss native.Loss) {
		severity := report.Warning
		if slices.Contains([]string{"permission", "permissions", "tools"}, loss.Key) {
			severity = report.Error
		}
		remedy := "Write the entry wholly in one format."
		if f.kind == agentFile {
			remedy += ` Any of "permissions", "request", "system" and "disabled" makes front matter v2's.`
		}
		a.addLoss(severity, f, loss, remedy)
	})
	a.eachLoss(native.Replaced, func(f *file, loss native.Loss) {
		a.warn(a.place(f.path, loss.Line), loss.String(),
			"Move what is still wanted into "+loss.Detail+", and remove the rest.")
	})
	return nil
}
