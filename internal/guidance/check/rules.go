package check

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/settings"
	"github.com/lore/lore/internal/guidance/stale"
	"github.com/lore/lore/internal/guidance/workspace"
)

// A Rule is one thing that lore looks for. Its name is a key under "severity" in .lore.yaml.
type Rule struct {
	Name    string
	Check   string // [Conflicts] or [Lint].
	Summary string

	run func(*pass)
	// eachBatch runs the rule on each batch of files, while they are in memory, and not once on the whole project.
	eachBatch bool
}

// Rules lists every rule.
func Rules() []Rule {
	return []Rule{
		conflictRule("polarity", "One statement requires what another forbids."),
		conflictRule("choice", "Two statements pick options that exclude each other."),
		conflictRule("value", "Two statements give one setting two values, or disjoint versions."),
		conflictRule("command", "A command is both forbidden and instructed."),
		{
			Name: "review-conflict", Check: Conflicts, run: checkReviewedConflicts,
			Summary: "A model found two statements that disagree.",
		},

		lintRule("stale", againstCode((*stale.Tree).Paths),
			"Guidance names a path, script or package manager that the project does not have."),
		lintRule("version", againstCode((*stale.Tree).Versions),
			"Guidance gives a version that the manifests pin otherwise."),
		lintRule("tool", againstCode((*stale.Tree).Tools), "Guidance runs a tool that the project has replaced."),
		lintRule("symbol", checkSymbols, "Guidance names a function, type or variable that the code no longer has."),
		lintRule("anchor", againstCode((*stale.Tree).Anchors),
			"Guidance points to a line or a heading that a file does not have."),
		lintRule("count", againstCode((*stale.Tree).Counts),
			"Guidance gives a count of a folder's files that was once right."),

		lintRule("cut-off", checkCutOff, "Guidance lies past an agent's size cap, or past the project's token budget."),
		lintRule("near-cap", checkNearCap, "Guidance has almost filled an agent's size cap."),
		lintRule("unseen", checkUnseen, "Guidance never reaches the agent."),
		lintRule("unreached", checkUnreached,
			"An agent that the project has files for misses guidance that others get."),
		lintRule("dead-rule", checkDeadRules, "A rule file does not apply where it was meant to."),
		lintRule("skill", checkSkills,
			"An agent drops a skill or cannot see it, or it breaks the Agent Skills format."),
		lintRule("note-index", checkNoteIndex, "An agent's index of its notes has a dead entry, or lacks one."),

		lintRule("drift", checkDrift, "Two copies of a guide, for different agents, have drifted apart."),
		lintRule("repeated", checkRepeated, "An agent is told the same thing twice."),
		lintRule("merge-marker", checkMergeMarkers, "A merge was left unresolved."),
		lintRule("invisible", checkInvisible, "Guidance holds characters that people cannot see."),
		lintRule("home-path", checkHomePaths, "Guidance names a path in one person's home folder."),
		lintRule("secret", checkSecret, "A guidance file holds a secret."),
		lintRule("review-fact", checkReviewedFacts, "A model found a statement that the code disproves."),
	}
}

func conflictRule(name, summary string) Rule {
	return Rule{Name: name, Check: Conflicts, Summary: summary, run: checkConflicts, eachBatch: true}
}

func lintRule(name string, run func(*pass), summary string) Rule {
	return Rule{Name: name, Check: Lint, Summary: summary, run: run}
}

// chooseRules returns the rules of one check, or with "" of both. It refuses settings that name an unknown rule.
func chooseRules(ws *workspace.Workspace, only string) ([]Rule, error) {
	rules := Rules()
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(ws.Settings.Severity)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s: line %d: unknown key %q; the keys are %s",
				filepath.Join(ws.Root, settings.Name), ws.Settings.SeverityLines[name], name, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(rules, func(rule Rule) bool { return only != "" && rule.Check != only }), nil
}
