package main

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive"
)

// quietBelow is the size under which a phase is over before anyone could read about it.
const quietBelow = 16 << 20

// archiveProgress draws a bar on a terminal. Elsewhere it prints a line every few seconds, and one at a phase's end.
func archiveProgress(a *app) func(archive.Step) {
	var (
		phase string
		bar   *progressbar.ProgressBar
		shown time.Time
		over  bool
	)
	return func(step archive.Step) {
		if step.Phase != phase {
			phase, bar, shown, over = step.Phase, nil, a.now(), false
		}
		if over || step.Bytes && step.Total < quietBelow {
			return
		}
		over = step.Done >= step.Total
		switch {
		case a.stderr.Terminal:
			if bar == nil {
				bar = progressbar.NewOptions64(step.Total, progressbar.OptionSetWriter(a.stderr),
					progressbar.OptionSetDescription(phase), progressbar.OptionShowBytes(step.Bytes),
					progressbar.OptionShowCount(), progressbar.OptionSetWidth(12),
					progressbar.OptionSetPredictTime(false), progressbar.OptionThrottle(100*time.Millisecond),
					progressbar.OptionClearOnFinish())
			}
			_ = bar.Set64(step.Done) // A bar that cannot be drawn is no reason to stop.
			return
		case !over && a.now().Sub(shown) < 5*time.Second:
			return
		case step.Bytes:
			a.stderr.Printf("%s: %s of %s\n", phase, host.Size(step.Done), host.Size(step.Total))
		default:
			a.stderr.Printf("%s: %d/%d\n", phase, step.Done, step.Total)
		}
		shown = a.now()
	}
}
