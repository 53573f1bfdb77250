package check

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

// The limits of the Agent Skills format: https://agentskills.io/specification
const maxSkillName, maxSkillDescription = 64, 1024

func checkSkills(p *pass) {
	dropped := map[*discover.File][]string{}
	for _, d := range p.guidance.Dropped {
		dropped[d.File] = append(dropped[d.File], d.Reason)
	}
	var skills []*discover.File
	for file, doc := range p.prose() {
		if file.Kind != discover.Skill || file.Scope != discover.InProject || path.Base(file.Name) != "SKILL.md" {
			continue
		}
		skills = append(skills, file)
		if reasons := dropped[file]; len(reasons) > 0 {
			f := report.Finding{
				Severity: report.Warning, Message: strings.Join(reasons[:min(len(reasons), 2)], ", and ") + ".",
				Remedy: "Correct its front matter, or its folder.",
			}
			if len(file.Agents) == 0 { // No agent is left that takes it.
				f.Severity = report.Error
			}
			p.add(file, "dropped", f)
		} else if problem := formatProblem(doc, path.Base(path.Dir(file.Name))); problem != "" {
			p.add(file, "format", report.Finding{
				Severity: report.Warning, Message: "The Agent Skills format wants " + problem + ".",
				Remedy: "Correct its front matter, so that every agent takes it.",
			})
		}
	}
	checkHiddenSkills(p, slices.DeleteFunc(skills, func(file *discover.File) bool { return dropped[file] != nil }))
}

func formatProblem(doc *document.Document, folder string) string {
	name, description := strings.Join(doc.Front["name"], " "), strings.Join(doc.Front["description"], " ")
	wellFormed := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" &&
		!strings.Contains("-"+name+"-", "--")
	switch {
	case name == "":
		return "a name"
	case description == "":
		return "a description"
	case !wellFormed || len(name) > maxSkillName:
		return fmt.Sprintf("a name of at most %d lower-case letters, digits and hyphens", maxSkillName)
	case name != folder:
		return fmt.Sprintf("the name to be that of the folder, `%s`", folder)
	case utf8.RuneCountInString(description) > maxSkillDescription:
		return fmt.Sprintf("a description of at most %d characters", maxSkillDescription)
	}
	return ""
}

// checkHiddenSkills reports, once for an agent that the project has files for, the skills that lie where it does not
// look, and of which it has no copy.
func checkHiddenSkills(p *pass, skills []*discover.File) {
	for _, agent := range []struct{ name, folder string }{{"claude", ".claude/skills"}, {"codex", ".agents/skills"},
		{"gemini", ".agents/skills"}} {
		if !p.uses(agent.name) || p.projectTree().Ignores(agent.folder) { // Then something makes that folder.
			continue
		}
		seen := map[string]bool{}
		for _, file := range p.guidance.Files {
			if slices.Contains(file.Agents, agent.name) {
				seen[path.Base(path.Dir(file.Name))], seen[strings.TrimSuffix(path.Base(file.Name), ".md")] = true, true
			}
		}
		hidden := slices.DeleteFunc(slices.Clone(skills), func(file *discover.File) bool {
			// One in another agent's own folder may well be meant for that agent alone.
			return seen[path.Base(path.Dir(file.Name))] ||
				!strings.HasPrefix(file.Name, ".agents/") && !strings.HasPrefix(file.Name, ".claude/")
		})
		if len(hidden) > 0 {
			p.add(hidden[0], agent.name, report.Finding{
				Severity: report.Warning, Remedy: "Link or copy them into " + agent.folder + ".",
				Message: fmt.Sprintf("The project has files for %s, which does not see %s in %s.",
					discover.Title(agent.name), term.Count(len(hidden), "skill"), path.Dir(path.Dir(hidden[0].Name))),
			})
		}
	}
}
