package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/review"
	"github.com/lore/lore/internal/guidance/review/reader"
)

// reviewProgress says where the text goes, and returns the function that tells of each finished task.
func reviewProgress(a *app, plan *review.Plan, to reader.Reader) func(*review.Task) {
	due, tokens := plan.Due()
	if len(due) > 0 {
		a.stderr.Wrap("",
			fmt.Sprintf("Sending %s, about %d tokens, to %s.", term.Count(len(due), "task"), tokens, to.Destination()))
	}
	ended := 0
	return func(task *review.Task) {
		ended++
		outcome := "read"
		if task.Due {
			outcome = "failed"
		}
		a.stderr.Wrap(fmt.Sprintf("[%d/%d] ", ended, len(due)), outcome+": "+task.String())
	}
}

func (o *reviewOptions) report(a *app, plan *review.Plan) error {
	findings := plan.Findings(o.unsure)
	if a.json {
		err := a.stdout.JSON(
			map[string]any{"applied": o.apply, "tasks": plan.Tasks, "findings": findings, "dropped": plan.Dropped})
		if err != nil {
			return err
		}
	} else {
		for _, f := range findings {
			printReviewFinding(a.stdout, f)
		}
		printDueTasks(a.stdout, plan)
		a.stdout.Wrap("", reviewSummary(plan, len(findings))+" "+o.nextStep(a, plan))
	}
	due, _ := plan.Due()
	if o.check && len(due) > 0 || slices.ContainsFunc(due, func(task *review.Task) bool { return task.Error != "" }) {
		return errFindings
	}
	return nil
}

func printReviewFinding(w *term.Writer, f record.Finding) {
	label := term.Yellow(f.Kind)
	if !f.Sure {
		label = term.Dim(f.Kind + ", unsure")
	}
	w.Printf("%s\n", label)
	report.Paragraph(w, "  ", f.Why)
	for _, quote := range []*record.Quote{&f.A, f.B} {
		if quote == nil {
			report.Paragraph(w, "  ", "`"+f.Absent+"` exists nowhere.")
			continue
		}
		w.Printf("  %s\n", term.Cyan(report.Inert(report.Place{Path: quote.Path, Line: quote.Line}.String())))
		report.Quote(w, quote.Quote)
	}
	w.Printf("\n")
}

func printDueTasks(w *term.Writer, plan *review.Plan) {
	due, _ := plan.Due()
	for _, task := range due {
		report.Paragraph(w, "", fmt.Sprintf("due: %s, %d tokens", task, task.Tokens))
		report.Paragraph(w, "  ", task.Error)
	}
	if len(due) > 0 {
		w.Printf("\n")
	}
}

func reviewSummary(plan *review.Plan, findings int) string {
	due, tokens := plan.Due()
	summary := term.Count(findings, "finding") + "."
	if plan.Dropped > 0 {
		summary += fmt.Sprintf(" Dropped %d whose quotes did not hold.", plan.Dropped)
	}
	if len(due) == 0 {
		return summary + " Nothing is due."
	}
	return fmt.Sprintf("%s Due: %d of %s, about %d tokens before any look at the code.", summary, len(due),
		term.Count(len(plan.Tasks), "task"), tokens)
}

func (o *reviewOptions) nextStep(a *app, plan *review.Plan) string {
	switch due, _ := plan.Due(); {
	case o.answers != "" && !o.apply:
		return "Add --apply to record the answers."
	case len(due) == 0:
		return ""
	case o.tasks != "" || o.answers != "":
		dir := o.tasks + o.answers
		return fmt.Sprintf(
			"Have each .md file in %s answered that has no .json yet, then run: lore review --answers %s --apply", dir,
			dir)
	case o.run.Reader == nil:
		return readerAdvice(a)
	case !o.apply:
		return "Add --apply to send them to " + o.run.Reader.Destination() + "."
	}
	return "Run it again for the rest."
}

func readerAdvice(a *app) string {
	const others = "--with openai, --with-command or --tasks."
	if installed := reader.Installed(a.env); len(installed) > 0 {
		return "Choose one that is installed, --with " + strings.Join(installed, " or --with ") + "; or " + others
	}
	return "None of " + strings.Join(reader.Agents, ", ") + " is installed; use " + others
}
