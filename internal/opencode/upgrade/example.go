package upgrade

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/opencode/permission"
)

// An example is a request that a rule was plainly written for. Its action has v2's name.
type example struct{ action, resource string }

func (e example) String() string {
	switch {
	case e.action == "shell":
		return code(e.resource)
	case e.resource == "*":
		return code(e.action)
	}
	return code(e.action + " " + e.resource)
}

func takesPath(action string) bool { return action == "read" || action == "edit" }

// examples derives requests from rules, in their order. A rule with a placeholder gives none, since an example
// would show the value behind it.
func (a *audit) examples(rules []*permission.Rule) (all []example) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *permission.Rule) bool { return rule.Hidden })
	endings := endingsOf(rules)
	seen := map[example]bool{}
	for _, rule := range rules {
		for _, action := range actionsOf(rule) {
			for _, e := range a.examplesOf(action, rule, endings) {
				if !seen[e] {
					seen[e], all = true, append(all, e)
				}
			}
		}
	}
	return all
}

// endingsOf returns the ends of the first patterns such as "* --force". These overlap with others in ways that
// neither shows alone, which matters when merging several files has changed their order.
func endingsOf(rules []*permission.Rule) (endings []string) {
	const most = 8
	if !slices.ContainsFunc(rules, func(rule *permission.Rule) bool { return rule.Path != rules[0].Path }) {
		return nil
	}
	for _, rule := range rules {
		ending, ok := strings.CutPrefix(rule.Resource, "*")
		if ok && ending != "" && len(endings) < most && !slices.Contains(endings, ending) {
			endings = append(endings, ending)
		}
	}
	return endings
}

// actionsOf returns the actions that a rule is about under either version.
func actionsOf(rule *permission.Rule) (actions []string) {
	if !strings.ContainsAny(rule.Action, "*?") {
		return []string{native.Action(rule.Action)}
	}
	for _, action := range append(permission.Actions(), "bash", "task") {
		if permission.Match(rule.Action, action) {
			actions = append(actions, native.Action(action))
		}
	}
	if actions == nil {
		actions = []string{fill(rule.Action, "tool")}
	}
	return actions
}

func (a *audit) examplesOf(action string, rule *permission.Rule, endings []string) (found []example) {
	resources := samples(action)
	if rule.Resource != "*" {
		resources = instances(action, rule.Resource)
		for _, ending := range endings {
			if stem, ok := strings.CutSuffix(rule.Resource, "*"); ok && stem[0] != '*' {
				resources = append(resources, fill(strings.TrimRight(stem, "*")+"example"+ending, "example"))
			}
		}
	}
	for _, resource := range resources {
		// A relative pattern was written from the top of the repository, and a request starts at the start folder.
		if takesPath(action) && !filepath.IsAbs(resource) {
			resource, _ = filepath.Rel(a.env.Dir, filepath.Join(cmp.Or(a.v1.Root(), a.env.Dir), resource))
		}
		found = append(found, example{action, filepath.ToSlash(resource)})
	}
	// Only v1 looks at the paths that a command names.
	if action == "external_directory" && rule.Action == action && rule.Effect == permission.Deny {
		folder := strings.TrimRight(fill(strings.TrimRight(resources[0], "*"), "example"), "/")
		found = append(found, example{"shell", "cat " + quoted(folder+"/notes.txt")})
	}
	return found
}

func quoted(path string) string {
	if strings.ContainsAny(path, " ()&;") {
		return "'" + path + "'"
	}
	return path
}

// samples returns requests for the pattern "*". There are several, in case another rule takes one of them.
func samples(action string) []string {
	switch action {
	case "shell":
		return []string{"make build", "./run.sh"}
	case "read":
		return []string{"src/main.go", "notes.txt", ".env"}
	case "edit":
		return []string{"src/main.go", "notes.txt"}
	case "webfetch":
		return []string{"https://example.com/"}
	case "subagent":
		return []string{"explore", "general"}
	case "external_directory":
		return []string{"/srv/data/*"}
	}
	return []string{"*"}
}

func instances(action, pattern string) []string {
	switch {
	case action == "external_directory":
		stem, open := strings.CutSuffix(strings.TrimRight(pattern, "*"), "/")
		if open || strings.HasSuffix(pattern, "*") {
			return []string{fill(stem, "example") + "/*"}
		}
	case takesPath(action):
		return []string{fill(strings.TrimPrefix(pattern, "./"), "example")}
	case action == "shell" && strings.HasSuffix(pattern, "*"):
		command := fill(strings.TrimSpace(strings.TrimRight(pattern, "*")), "example")
		arguments := map[string]string{
			"git push": "origin main", "git": "status", "rm": "-rf build", "rm -rf": "build", "npm": "install",
		}
		return []string{command + " " + cmp.Or(arguments[command], "example"), command}
	}
	return []string{fill(pattern, "example")}
}

// fill puts a word in the place of each run of stars.
func fill(pattern, word string) string {
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	return strings.NewReplacer("*", word, "?", "x").Replace(pattern)
}
