// Package upgrade finds what OpenCode v2 does differently, and without an error, with a setup made for v1.
//
// [Check] reads the user's and the project's setup as both versions would, and runs none of it. Each check has a
// file of its own, named after its rule. [PlanFixes] finds the repairs that are certain.
package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/config/native"
)

type check struct {
	rule, about string
	run         func(*audit) error
}

func checks() []check {
	return []check{
		{"permission-change", "A request gets another answer in v2 than in v1.", permissionChange},
		{"start-folder", "A path rule stops matching when OpenCode starts in a subfolder.", startFolder},
		{"shadowed-deny", "A deny never applies, because a broader rule or an agent defeats it.", shadowedDeny},
		{"dotenv-prompt", "A broad allow removes the question before .env is read.", dotenvPrompt},
		{"external-paths", "v2 allows paths outside the project, where v1 asks.", externalPaths},
		{"invalid-config", "v2 runs without a file, rule or entry that it cannot read.", invalidConfig},
		{"mixed-entry", "A key of one format does nothing inside an entry of the other.", mixedEntry},
		{"dropped-field", "v2 drops a v1 setting.", droppedField},
		{"ignored-source", "v2 does not read a source of config that v1 reads.", ignoredSource},
		{"config-dir", "OPENCODE_CONFIG_DIR replaces the global folder in v2.", configDir},
		{"parent-config", "v2 reads config above the repository, which v1 ignores.", parentConfig},
		{"plugin-shape", "A plugin is written for v1, and fails to load in v2.", pluginShape},
		{"plugin-path", "v2 skips a configured plugin that is not a folder with an entry point.", pluginPath},
		{"plugin-package", "A plugin package that was chosen for v1 may not load in v2.", pluginPackage},
		{"plugin-location", "A plugin takes its own location for that of an event.", pluginLocation},
		{"custom-tool", "v2 does not offer the custom tools of a tools folder.", customTool},
		{"v1-client", "Code uses v1's API client.", v1Client},
		{"v1-script", "A script calls a command or a route that only v1 has.", v1Script},
		{"lsp", "v2 starts no language server.", lsp},
		{"instruction-file", "v1 loads an instruction file that v2 does not.", instructionFile},
		{"agent-options", "v2 does not send an agent's temperature and options.", agentOptions},
		{"todowrite", "The setup counts on the todowrite tool, which v2 does not offer.", todowrite},
		{"terminal-settings", "Settings of the terminal client do not migrate.", terminalSettings},
		{"going-back", "v1 refuses a file that has been converted.", goingBack},
	}
}

// Options says what to check beyond the files.
type Options struct {
	Service bool // Ask the shared service for /api/info, without starting it.
}

// A Result is a report, with what a reader needs beside it.
type Result struct {
	report.Report
	Root    string // The folder that the paths of findings start from.
	Service string // A sentence about a service that answered, if it was asked.

	kin map[string]kinship
}

// Check reports the breaks for a session that starts in env.Dir.
func Check(ctx context.Context, env host.Env, options Options) (Result, error) {
	a, err := newAudit(ctx, env)
	if err != nil {
		return Result{}, err
	}
	all := checks()
	if options.Service {
		all = append(all, check{"service", "The shared service does not answer.", sharedService})
	}
	rules := map[string]string{}
	for _, c := range all {
		a.rule, rules[c.rule] = c.rule, c.about
		if err := cmp.Or(c.run(a), ctx.Err()); err != nil {
			return Result{}, err
		}
	}
	slices.SortStableFunc(a.findings, func(x, y report.Finding) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Line, y.Line))
	})
	found := report.Report{Check: "upgrade check", Rules: rules, Findings: a.findings}
	return Result{found, a.root, a.service, a.kin}, nil
}

// A finding is what a check has to say. Its sentences hold no line number, so that its id survives a moved line.
type finding struct {
	severity        report.Severity
	at              report.Place
	related         *report.Place
	message, remedy string

	// Findings of one rule and severity are grouped if their causes are equal, or else their messages.
	cause, subject string
}

func (a *audit) add(f finding) {
	f.message, f.remedy = secret.Hide(f.message), secret.Hide(f.remedy)
	id := a.ids.Next(a.rule, f.at.Path, f.message)
	a.kin[id] = kinship{fmt.Sprintln(a.rule, f.severity, cmp.Or(f.cause, f.message)), secret.Hide(f.subject)}
	a.findings = append(a.findings, report.Finding{
		ID: id, Rule: a.rule, Severity: f.severity,
		Message: f.message, Place: f.at, Related: f.related, Remedy: f.remedy,
	})
}

// addLoss reports a loss. Those of one key, for one reason, have one cause.
func (a *audit) addLoss(severity report.Severity, f *file, loss native.Loss, remedy string) {
	a.add(finding{
		severity: severity, at: a.place(f.path, loss.Line), message: loss.String(), remedy: remedy,
		cause: fmt.Sprintln(loss.Reason, loss.Key, loss.Detail, remedy),
	})
}

func (a *audit) warn(at report.Place, message, remedy string) {
	a.add(finding{severity: report.Warning, at: at, message: message, remedy: remedy})
}

func (a *audit) fail(at report.Place, message, remedy string) {
	a.add(finding{severity: report.Error, at: at, message: message, remedy: remedy})
}

// place takes an absolute path, or the name of a variable.
func (a *audit) place(path string, line int) report.Place {
	return report.Place{Path: host.FromFolder(a.root, path), Line: line}
}

func code(text any) string { return fmt.Sprintf("`%s`", text) }
