package upgrade

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// startFolder tries each path rule from inside the folder that it names. For the folder that the check starts in,
// permission-change has the answer.
func startFolder(a *audit) error {
	if a.v1.Root() == "" {
		return nil
	}
	seen := map[[2]string]bool{}
	for _, rule := range userRules(a.v1) {
		folder, rest, ok := strings.Cut(rule.Resource, "/")
		key := [2]string{rule.Path, folder}
		if !ok || !takesPath(rule.Action) || rule.Hidden ||
			!filepath.IsLocal(folder) || strings.ContainsAny(folder, "*?") ||
			seen[key] || a.changed[spotOf(rule)] {
			continue
		}
		start := filepath.Join(a.v1.Root(), folder)
		c, ok := a.compare(a.v1.StartedIn(start), a.v2.StartedIn(start),
			cmp.Or(rule.Agent, a.v1.Default), example{rule.Action, fill(rest, "example")})
		if !ok || spotOf(c.before.Rule) != spotOf(rule) || a.today(rule) == nil {
			continue
		}
		seen[key] = true
		a.warn(a.placeOf(a.today(rule)),
			fmt.Sprintf("With OpenCode started in %s/, %s v2 matches paths from the start folder, "+
				"and v1 from the top of the repository, so %s no longer matches.",
				folder, c.summary(a.v1.Default), code(rule)),
			"Start OpenCode at the top of the repository, or give that folder a config with rules of its own.")
	}
	return nil
}
