package upgrade

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/opencode/permission"
)

func dotenvPrompt(a *audit) error {
	seen := map[spot]bool{}
	for _, agent := range a.v2.Agents {
		if len(ownRules(agent)) == 0 && agent.Name != a.v2.Default {
			continue
		}
		decision, _ := a.v2.Decide(agent.Name, "read", ".env")
		rule := decision.Deciding().Rule
		if rule.Effect == permission.Allow && !strings.Contains(rule.Resource, "env") && !seen[spotOf(rule)] {
			seen[spotOf(rule)] = true
			a.warn(a.placeOf(rule),
				fmt.Sprintf("%s comes after OpenCode's own rules on .env files, so they are read without a question.",
					code(rule)),
				`After it, add read rules that ask for "*.env" and "*.env.*".`)
		}
	}
	return nil
}
