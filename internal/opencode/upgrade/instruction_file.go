package upgrade

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/opencode/config"
)

// findInstructions notes the project's root, and the instruction files that each version loads anywhere in it.
func (a *audit) findInstructions() error {
	for agent, files := range map[string]*[]*discover.File{
		"opencode-v1": &a.instructionsV1, "opencode": &a.instructionsV2,
	} {
		project, err := discover.Open(a.env.Dir, discover.Options{Agent: agent, Home: a.env.Home, Env: a.env.Vars})
		if err != nil {
			return err
		}
		guidance, err := project.Scan(a.ctx)
		if err != nil {
			return err
		}
		a.root, *files = project.Root, guidance.Files
	}
	return nil
}

func instructionFile(a *audit) error {
	for _, file := range a.instructionsV1 {
		// Someone who has moved to v2 keeps a personal CLAUDE.md for another agent.
		if file.Scope != discover.InProject && a.madeForV2() ||
			slices.ContainsFunc(a.instructionsV2, func(other *discover.File) bool { return other.Path == file.Path }) {
			continue
		}
		name, remedy := filepath.Base(file.Path), `List it under "instructions" in a config that v2 reads.`
		switch {
		case file.Scope == discover.Global && name == "CLAUDE.md":
			remedy = "Link " + a.env.Tilde(filepath.Join(config.Locate(a.env).Config, "AGENTS.md")) +
				" to it, or copy it there."
		case name == "CLAUDE.md" || name == "CONTEXT.md":
			remedy = "v2 has no fallback for AGENTS.md. Rename the file, " +
				"or add an AGENTS.md beside it that is a link to it."
		}
		a.warn(a.place(file.Path, 1), fmt.Sprintf("v1 puts this %s in the prompt, and v2 does not.", name), remedy)
	}
	return nil
}
