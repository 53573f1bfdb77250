package index

import (
	"math"
	"strings"
)

// standing ranks a memory against one that matches a query as well. A guide is the project's own choice of what
// matters. A doc says less about daily work the deeper it lies, and a command or subagent is one task's script.
func (m *Memory) standing() float64 {
	const perFolder, deepest = 0.87, 4
	switch m.Kind {
	case "skill":
		return 0.75
	case "doc":
		return 0.72 * math.Pow(perFolder, float64(min(strings.Count(m.Path, "/"), deepest)))
	case "command", "subagent":
		return 0.5
	}
	return 1
}
