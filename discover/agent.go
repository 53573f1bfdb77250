package discover

import (
	"fmt"
	"strings"
	"sync"
)

// All is the [Options.Agent] that chooses every agent.
const All = "all"

// An agent describes how one coding agent finds its guidance. Each has a file of its own, named agent_*.go.
type agent struct {
	name  string // As --agent spells it.
	title string
	// reads lists, as globs, what it loads from a folder. A scan looks for their first components.
	reads []string
	// start adds what loads when a session begins in the walk's directory.
	start func(w *walk)

	// shelves lists where it looks for skills, subagents and commands.
	shelves func(w *walk) []shelf
	skills  skillRules

	// The rest is optional.

	// touch adds what loads when the agent, once started, reads a target.
	touch func(w *walk, t target)
	// alsoReads returns the file names that its settings add to reads.
	alsoReads func(s *survey) []string
	// refuses says why it passes over a file that it found, or returns "".
	refuses       func(w *walk, e Entry) string
	includes      *includeSyntax
	repeatsLinks  bool // It loads a file once for each of its names.
	resolvesLinks bool // It names a file by its real path.
}

var agents = sync.OnceValue(func() []*agent {
	return []*agent{openCode(), openCodeV1(), claude(), codex(), cursor(), windsurf(), gemini(), copilot(), pi()}
})

// Agents returns the names of the agents that lore knows, the default first.
func Agents() (names []string) {
	for _, a := range agents() {
		names = append(names, a.name)
	}
	return names
}

// Title returns an agent's name as its makers write it.
func Title(name string) string {
	if chosen, _ := selectAgents(name); len(chosen) == 1 {
		return chosen[0].title
	}
	return name
}

func selectAgents(name string) ([]*agent, error) {
	for _, a := range agents() {
		if name == a.name || name == "" {
			return []*agent{a}, nil
		}
	}
	if name != All {
		return nil, fmt.Errorf("unknown agent %q; choose one of %s, or %s", name, strings.Join(Agents(), ", "), All)
	}
	return agents(), nil
}

func refuseEmpty(_ *walk, e Entry) string {
	if e.Bytes == 0 {
		return "empty"
	}
	return ""
}
