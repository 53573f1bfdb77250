package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
)

type permissionOptions struct {
	agent  string
	expect string
	v1     bool
}

func newPermissionCommand(a *app) *cobra.Command {
	var o permissionOptions
	cmd := &cobra.Command{
		Use:   "permission ACTION RESOURCE",
		Short: "Show what OpenCode would decide, and by which rule",
		Long: `Show whether OpenCode v2, started in this directory, would allow, ask about or
deny a request. The answer names the deciding rule with its file and line, and
the rules that it beat. Nothing is run.

ACTION is shell, read, edit, webfetch, subagent, skill, external_directory or
any other tool's action; v1's names, such as bash, work too. RESOURCE is a whole
line for shell, which is split as OpenCode splits it, and a path for read and
edit. Put -- before a RESOURCE that starts with a dash.

Exit codes:
  0  answered, and as --expect says
  1  the answer is not the one that --expect names
  2  wrong usage, a file past a limit, with --expect an unknown agent, or with
     --v1 a config that v1 refuses`,
		Example: `  lore permission shell "npm test && git push"
  lore permission --agent plan edit src/main.go
  lore permission --v1 read .env
  lore permission --expect deny shell "git push origin main"`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf(`permission takes an action and one resource, and got %s; `+
					`quote a shell line, as in: lore permission shell "git push"`,
					term.Count(len(args), "argument"))
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return o.run(a, args[0], args[1]) },
	}
	cmd.Flags().StringVar(&o.agent, "agent", "", "decide for the OpenCode agent `NAME`, and not the default one")
	cmd.Flags().BoolVar(&o.v1, "v1", false, "give the decision of OpenCode v1")
	addChoiceFlag(cmd, &o.expect, "expect", "exit with 1 unless the answer is", "allow", "ask", "deny")
	return cmd
}

func (o *permissionOptions) run(a *app, action, resource string) error {
	version := config.V2
	if o.v1 {
		version = config.V1
	}
	rules := permission.Load(a.env, version)
	view := decisionView{rules: rules, agent: cmp.Or(o.agent, rules.Default), env: a.env}
	for _, problem := range rules.Problems {
		if problem.Unread {
			return fmt.Errorf("%s: %s lore gives no answer without this file",
				view.place(problem.Path, problem.Line), problem.Text)
		} else if o.v1 {
			return fmt.Errorf("OpenCode v1 refuses this config, so it decides nothing.\n%s: %s",
				view.place(problem.Path, problem.Line), problem.Text)
		}
		a.warnf("%s: %s", view.place(problem.Path, problem.Line), problem.Text)
	}
	if rules.Agent(view.agent) == nil {
		unknown := fmt.Sprintf("there is no agent %q here; the agents are %s",
			view.agent, strings.Join(rules.AgentNames(), ", "))
		if o.expect != "" { // An unknown agent is denied everything, so a misspelt name would pass for a deny.
			return errors.New(unknown)
		}
		a.warnf("%s", unknown)
	}
	if !permission.Plausible(action) {
		a.warnf("%q is not one of OpenCode's own actions, which are %s",
			action, strings.Join(permission.Actions(), ", "))
	}
	var err error
	if view.Decision, err = rules.Decide(view.agent, action, resource); err != nil {
		return err
	}
	if a.json {
		err = view.printJSON(a.stdout)
	} else {
		view.printText(a.stdout)
	}
	if err == nil && o.expect != "" && o.expect != string(view.Effect) {
		a.stderr.Printf("lore: expected %s, but the answer is %s\n", o.expect, view.Effect)
		return errFindings
	}
	return err
}

type decisionView struct {
	permission.Decision
	rules *permission.Rules
	agent string
	env   host.Env
}

func (v decisionView) path(path string) string {
	return host.FromFolder(cmp.Or(v.rules.Root(), v.rules.Start()), path)
}

func (v decisionView) place(path string, line int) string {
	return report.Place{Path: v.env.Tilde(v.path(path)), Line: line}.String()
}

func (v decisionView) origin(rule *permission.Rule) string {
	origin := "built in"
	if !rule.BuiltIn() {
		origin = v.place(rule.Path, rule.Line)
	}
	if rule.Agent != "" {
		origin += ", agent " + rule.Agent
	}
	return origin
}

func styledEffect(effect permission.Effect) term.Styled {
	switch effect {
	case permission.Allow:
		return term.Green(string(effect))
	case permission.Ask:
		return term.Yellow(string(effect))
	}
	return term.Red(string(effect))
}

func (v decisionView) printText(w *term.Writer) {
	w.Printf("%s %s\n", styledEffect(v.Effect),
		term.Dim(fmt.Sprintf("(OpenCode v%d, agent %s)", v.rules.Setup.Version, v.agent)))
	if v.Reason != "" {
		w.Wrap("", v.Reason)
	}
	for _, check := range v.Checks {
		w.Printf("\n%s %s: %s\n", check.Action, term.Bold(`"`+check.Resource+`"`), styledEffect(check.Effect))
		rules := slices.Concat([]*permission.Rule{check.Rule}, check.Beaten)
		width := 0
		for _, rule := range rules {
			width = max(width, min(term.Width(rule.String()), w.Width/2))
		}
		label := "by"
		for _, rule := range rules {
			w.Printf("  %-4s  %s  %s\n", label, term.Pad(rule.String(), width), term.Cyan(v.origin(rule)))
			label = "beat"
		}
	}
}

func (v decisionView) printJSON(w *term.Writer) error {
	type rule struct {
		Action   string            `json:"action"`
		Resource string            `json:"resource"`
		Effect   permission.Effect `json:"effect"`
		Path     string            `json:"path"`
		Line     int               `json:"line"`
		Agent    string            `json:"agent"`
		BuiltIn  bool              `json:"built_in"`
	}
	type check struct {
		Action   string            `json:"action"`
		Resource string            `json:"resource"`
		Effect   permission.Effect `json:"effect"`
		Rule     rule              `json:"rule"`
		Beaten   []rule            `json:"beaten"`
	}
	show := func(r *permission.Rule) rule {
		return rule{r.WrittenAction, r.WrittenResource, r.Effect, v.path(r.Path), r.Line, r.Agent, r.BuiltIn()}
	}
	checks := []check{}
	for _, c := range v.Checks {
		beaten := []rule{}
		for _, r := range c.Beaten {
			beaten = append(beaten, show(r))
		}
		checks = append(checks, check{c.Action, c.Resource, c.Effect, show(c.Rule), beaten})
	}
	return w.JSON(struct {
		Effect  permission.Effect `json:"effect"`
		Version config.Version    `json:"version"`
		Agent   string            `json:"agent"`
		Reason  string            `json:"reason"`
		Checks  []check           `json:"checks"`
	}{v.Effect, v.rules.Setup.Version, v.agent, v.Reason, checks})
}
