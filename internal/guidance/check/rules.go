package check

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/settings"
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
		{Name: "review-conflict", Check: Conflicts, run: checkReviewedConflicts, Summary: "A model found two statements that disagree."},

		lintRule("stale", checkStale, "Guidance names a path, script or package manager that the project does not have."),
		lintRule("cut-off", checkCutOff, "Guidance lies past an agent's size cap, or past the project's token budget."),
		lintRule("unseen", checkUnseen, "Guidance never reaches the agent."),
		lintRule("repeated", checkRepeated, "An agent is told the same thing twice."),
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
