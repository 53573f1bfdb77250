package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/review"
	"github.com/lore/lore/internal/guidance/review/reader"
)

const firstRetryWait = 2 * time.Second

type reviewOptions struct {
	project                              projectOptions
	plan                                 review.Options
	run                                  review.RunOptions
	with, command, model, tasks, answers string
	timeout                              time.Duration
	apply, check, unsure                 bool
}

func newReviewCommand(a *app) *cobra.Command {
	var o reviewOptions
	cmd := &cobra.Command{
		Use:   "review [DIR]",
		Short: "Let your own model find contradictions and untrue statements",
		Long: `Have a model read the guidance of every agent, against itself and against the
code. This is the one command that sends text to a model, and only with --apply.
Secrets are redacted first, and the model gets no tools.

lore checks every quote in the answers, and writes the findings to
.lore-review.json. Commit that file: conflicts, lint and check then show the
findings with no model, and a later review reads only what has changed.

Exit codes:
  0  done
  1  some tasks failed, or --check found a task that is due
  2  wrong usage, or the job could not run`,
		Example: `  lore review
  lore review --with opencode --apply
  lore review --with openai --model qwen3 --task-tokens 16000 --apply
  lore review --check`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.review(cmd.Context(), a, args) },
	}
	o.project.addFlagsForAll(cmd)
	addChoiceFlag(cmd, &o.with, "with", "ask", append(slices.Clone(reader.Agents), "openai")...)
	addChoiceFlag(cmd, &o.plan.Only, "only", "do only the tasks of the kind", review.Pairs, review.Facts)
	flags := cmd.Flags()
	flags.StringVar(&o.command, "with-command", "", "ask the program `CMD`, on its standard input")
	flags.StringVar(&o.tasks, "tasks", "", "write the tasks to `DIR`, for an agent to answer")
	flags.StringVar(&o.answers, "answers", "", "take that agent's answers from `DIR`")
	flags.StringVar(&o.model, "model", "", "the `NAME` of the reader's model")
	flags.BoolVar(&o.apply, "apply", false, "send the tasks, and write the record")
	flags.BoolVar(&o.check, "check", false, "exit with 1 if a task is due")
	flags.BoolVar(&o.unsure, "unsure", false, "also show what the model was not sure of")
	flags.BoolVar(&o.plan.Global, "global", false, "also send your own files; nothing of them is recorded")
	flags.StringVar(&o.plan.Since, "since", "", "only what has changed since the branch left `REF`")
	flags.IntVar(&o.plan.TaskTokens, "task-tokens", review.DefaultTaskTokens, "split a task past `N` tokens")
	flags.IntVar(&o.run.MaxTokens, "max-tokens", 0, "send at most `N` tokens in all")
	flags.IntVar(&o.run.Jobs, "jobs", 3, "run `N` tasks at once")
	flags.DurationVar(&o.timeout, "timeout", 10*time.Minute, "wait this `TIME` for an answer")
	cmd.MarkFlagsMutuallyExclusive("with", "with-command", "tasks", "answers")
	cmd.MarkFlagsMutuallyExclusive("check", "apply")
	return cmd
}

func (o *reviewOptions) review(ctx context.Context, a *app, args []string) (err error) {
	const minTaskTokens = 1000
	if o.plan.TaskTokens < minTaskTokens || o.run.Jobs < 1 || o.run.MaxTokens < 0 || o.timeout <= 0 {
		return errors.New("--task-tokens takes 1000 or more, and --jobs, --max-tokens and --timeout a positive number")
	}
	if o.run.Reader, err = o.reader(a); err != nil {
		return err
	}
	if o.apply && o.run.Reader == nil {
		return errors.New("--apply needs a reader. " + readerAdvice(a))
	}
	ws, err := o.project.open(a, a.dirArg(args))
	if err != nil {
		return err
	}
	o.plan.Within = folderArg(ws, args)
	plan, err := review.NewPlan(ctx, ws, o.plan)
	if err != nil {
		return err
	}
	for _, notice := range plan.Notices {
		a.warnf("%s", notice)
	}
	o.run.Save, o.run.OnDone = o.apply, func(*review.Task) {}
	usesFiles := o.tasks != "" || o.answers != ""
	if o.apply && !usesFiles {
		o.run.OnDone = reviewProgress(a, plan, o.run.Reader)
	}
	if o.apply || usesFiles {
		if err := plan.Run(ctx, o.run); err != nil {
			return err
		}
	}
	return o.report(a, plan)
}

// reader returns the reader that the flags name, or nil.
func (o *reviewOptions) reader(a *app) (chosen reader.Reader, err error) {
	switch {
	case o.tasks != "" || o.answers != "":
		return reader.Files{Dir: a.env.Abs(o.tasks + o.answers), Answers: o.answers != ""}, nil
	case o.command != "":
		chosen, err = reader.Command(a.env, o.command)
	case o.with == "openai":
		chosen, err = reader.OpenAI(a.env, o.model)
	case o.with != "":
		chosen, err = reader.Agent(a.env, o.with, o.model)
	default:
		return nil, nil
	}
	return reader.Patient{Reader: chosen, Timeout: o.timeout, FirstWait: firstRetryWait}, err
}
