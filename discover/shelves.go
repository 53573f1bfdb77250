package discover

import (
	"path/filepath"
	"slices"
)

// This file says where each agent finds its skills, subagents and commands. Only those in Markdown are listed.

const (
	flatMarkdown   = "*.md"
	nestedMarkdown = "**/*.md"
)

func openCodeShelves(project reach) func(*walk) []shelf {
	return func(w *walk) []shelf {
		own := []string{openCodeConfigDir(w)}
		if project == upToRoot { // OpenCode 1.
			own = append(own, w.home(".opencode"))
		}
		in := func(folders []string, like shelf, name string) (list []shelf) {
			for _, folder := range folders {
				list = append(list, shelves(like, filepath.Join(folder, name), filepath.Join(folder, name+"s"))...)
			}
			return list
		}
		all := func(reach reach, folders ...string) []shelf {
			return slices.Concat(in(folders, shelf{kind: Skill, reach: reach}, "skill"),
				in(folders, shelf{kind: Subagent, reach: reach, pattern: nestedMarkdown}, "agent"),
				in(folders, shelf{kind: Command, reach: reach, pattern: nestedMarkdown}, "command"))
		}
		return slices.Concat(all(project, ".opencode"), all(inHome, own...),
			shelves(shelf{kind: Skill, reach: project}, ".claude/skills", ".agents/skills"),
			usersSkills(w.home(".claude/skills"), w.home(".agents/skills")))
	}
}

func usersSkills(paths ...string) []shelf {
	return shelves(shelf{kind: Skill, reach: inHome}, paths...)
}

func claudeShelves(w *walk) []shelf {
	in := func(reach reach, folder string) []shelf {
		return []shelf{
			{kind: Skill, reach: reach, path: filepath.Join(folder, "skills")},
			{kind: Subagent, reach: reach, path: filepath.Join(folder, "agents"), pattern: nestedMarkdown},
			{
				kind: Command, reach: reach, path: filepath.Join(folder, "commands"), pattern: nestedMarkdown,
				listed: true,
			},
		}
	}
	return append(in(upToRoot, ".claude"), in(inHome, claudeHome(w))...)
}

func codexShelves(w *walk) []shelf {
	return slices.Concat(shelves(shelf{kind: Skill}, ".agents/skills", ".codex/skills"),
		usersSkills(w.home(".agents/skills"), filepath.Join(codexHome(w.survey), "skills")))
}

func geminiShelves(w *walk) []shelf {
	home := geminiHome(w.survey)
	return slices.Concat(shelves(shelf{kind: Skill, reach: startOnly}, ".agents/skills", ".gemini/skills"),
		usersSkills(w.home(".agents/skills"), filepath.Join(home, "skills")), []shelf{
			{kind: Subagent, reach: startOnly, path: ".gemini/agents", pattern: flatMarkdown},
			{kind: Subagent, reach: inHome, path: filepath.Join(home, "agents"), pattern: flatMarkdown},
		})
}

func copilotShelves(w *walk) []shelf {
	home := w.folder("COPILOT_HOME", ".copilot")
	return slices.Concat(shelves(shelf{kind: Skill}, ".github/skills", ".agents/skills", ".claude/skills"),
		usersSkills(filepath.Join(home, "skills"), w.home(".agents/skills")), []shelf{
			{kind: Subagent, path: ".github/agents", pattern: "*.agent.md"},
			{kind: Subagent, path: ".claude/agents", pattern: flatMarkdown},
			{kind: Subagent, reach: inHome, path: filepath.Join(home, "agents"), pattern: flatMarkdown},
			{kind: Command, path: ".claude/commands", pattern: flatMarkdown, listed: true},
		})
}

func piShelves(w *walk) []shelf {
	home := w.folder("PI_CODING_AGENT_DIR", ".pi/agent")
	return append(usersSkills(filepath.Join(home, "skills"), w.home(".agents/skills")),
		shelf{kind: Skill, reach: startOnly, path: ".pi/skills"},
		shelf{kind: Skill, path: ".agents/skills"},
		shelf{kind: Command, reach: startOnly, path: ".pi/prompts", pattern: flatMarkdown},
		shelf{kind: Command, reach: inHome, path: filepath.Join(home, "prompts"), pattern: flatMarkdown})
}

func cursorShelves(w *walk) (list []shelf) {
	for _, folder := range []string{".cursor", ".agents", ".claude", ".codex"} {
		list = append(list, shelf{kind: Skill, path: folder + "/skills"}, usersSkills(w.home(folder + "/skills"))[0])
		if folder != ".agents" {
			list = append(list, shelf{kind: Subagent, path: folder + "/agents", pattern: flatMarkdown},
				shelf{kind: Subagent, reach: inHome, path: w.home(folder + "/agents"), pattern: flatMarkdown})
		}
	}
	return list
}

func windsurfShelves(w *walk) []shelf {
	return slices.Concat(shelves(shelf{kind: Skill}, ".devin/skills", ".windsurf/skills", ".agents/skills"),
		usersSkills(w.home(".codeium/windsurf/skills"), w.home(".config/devin/skills"), w.home(".agents/skills")),
		shelves(shelf{kind: Command, pattern: flatMarkdown}, ".devin/workflows", ".windsurf/workflows"))
}
