package upgrade

import (
	"fmt"

	"github.com/lore/lore/internal/opencode/service"
)

func sharedService(a *audit) error {
	const standalone = "pass --standalone to opencode, which then runs without the service."
	switch status := service.Probe(a.ctx, a.env); {
	case status.Running():
		a.service = fmt.Sprintf("The shared service is running at %s (version %s), and /api/info answers.",
			status.URL, status.Version)
	case status.Registered:
		a.warn(a.place(status.File, 0),
			fmt.Sprintf("The shared service is registered, but /api/info does not answer: %v.", status.Err),
			"Run opencode service restart, or "+standalone)
	default:
		a.warn(a.place(status.File, 0),
			"The shared service is not running, so /api/info does not answer. v2 starts it on first use.",
			"Where it cannot start or should not stay, as in CI, "+standalone)
	}
	return nil
}
