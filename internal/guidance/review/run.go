package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/review/reader"
)

// maxRounds is how often a reader may look before it must answer.
const maxRounds = 8

var errBudget = errors.New("it would pass --max-tokens")

// RunOptions say how the tasks are done.
type RunOptions struct {
	Reader    reader.Reader
	Jobs      int
	MaxTokens int         // Of all that is sent, looks included. 0 is no limit.
	Save      bool        // Writes the record after each task.
	OnDone    func(*Task) // Is told of each task that has ended, one at a time.
}

// Run does the tasks that are due. One that fails stays due, with its Error set. Run itself fails only if it is
// interrupted, or cannot write the record.
func (p *Plan) Run(ctx context.Context, opts RunOptions) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(max(opts.Jobs, 1))
	r := &run{Plan: p, RunOptions: opts}
	due, _ := p.Due()
	for _, task := range due {
		workers.Go(func() error { return r.do(ctx, task) })
	}
	return workers.Wait()
}

type run struct {
	*Plan
	RunOptions
	sent    atomic.Int64
	useless atomic.Pointer[error] // Why no task can succeed with this reader.
}

func (r *run) do(ctx context.Context, task *Task) error {
	l := &looker{tree: r.project.Tree, looked: map[string]string{}}
	findings, err := r.converse(ctx, task, l)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	var kept []record.Finding
	for _, f := range findings[:min(len(findings), maxFindings)] {
		// What was paid for is checked and saved, even if the user has just pressed Ctrl-C.
		if f, ok := r.verify(context.WithoutCancel(ctx), task, f); ok {
			kept = append(kept, f)
		}
	}

	r.mutex.Lock()
	defer r.mutex.Unlock()
	defer r.OnDone(task)
	if err != nil {
		if !errors.Is(err, reader.ErrWaiting) {
			task.Error = err.Error()
		}
		return nil
	}
	task.Due, r.Dropped = false, r.Dropped+len(findings)-len(kept)
	if task.isPrivate() {
		r.private = merged(r.private, slices.DeleteFunc(kept, r.isProjects))
		return nil
	}
	r.note(task, l.looked, slices.DeleteFunc(kept, func(f record.Finding) bool { return !r.isProjects(f) }))
	if !r.Save {
		return nil
	}
	return r.record.Write(r.root)
}

// converse asks the reader, and answers its looks, until it gives its findings. A reader remembers nothing, so each
// round repeats the earlier ones.
func (r *run) converse(ctx context.Context, task *Task, l *looker) ([]record.Finding, error) {
	question := reader.Question{Name: task.Kind + "-" + task.key, Text: task.text, New: task.text}
	for question.Round = 1; ; question.Round++ {
		text, err := r.ask(ctx, question)
		if err != nil {
			return nil, err
		}
		a, err := parseAnswer(text)
		switch {
		case err != nil:
			return nil, err
		case a.Findings != nil && (len(a.Look) == 0 || len(*a.Findings) > 0):
			return *a.Findings, nil
		case task.Kind != Facts || question.Round > maxRounds:
			return nil, errors.New("the reader asked to look when it had to answer")
		}
		question.New = fmt.Sprintf("\n##### What you asked to see in round %d\n%s", question.Round,
			l.answer(ctx, a.Look))
		if question.Round == maxRounds {
			question.New += "\nYou cannot look again. Answer with your findings now.\n"
		}
		question.Text += question.New
	}
}

func (r *run) ask(ctx context.Context, question reader.Question) (string, error) {
	if failure := r.useless.Load(); failure != nil {
		return "", *failure
	}
	size := int64(tokens(len(question.Text)))
	if total := r.sent.Add(size); r.MaxTokens > 0 && total > int64(r.MaxTokens) {
		r.sent.Add(-size)
		return "", errBudget
	}
	text, err := r.Reader.Ask(ctx, question)
	if errors.Is(err, reader.ErrLogin) {
		r.useless.Store(&err)
	}
	return text, err
}

// isProjects reports whether a finding quotes nothing but the project's own files.
func (p *Plan) isProjects(f record.Finding) bool {
	isUsers := func(q *record.Quote) bool {
		return q != nil && p.project.Guides[q.Path] != nil && p.project.Guides[q.Path].IsUsers()
	}
	return !isUsers(&f.A) && !isUsers(f.B)
}

// note puts a finished task in the record, in place of those that it supersedes or whose files are gone.
func (r *run) note(task *Task, looked map[string]string, findings []record.Finding) {
	r.record.Tasks = slices.DeleteFunc(r.record.Tasks, func(old record.Task) bool {
		overlaps := slices.ContainsFunc(old.Paths, func(name string) bool {
			return old.Kind == task.Kind && slices.Contains(task.Paths, name) || r.project.Guides[name] == nil
		})
		return old.Key == task.key || !r.keys[old.Key] && overlaps
	})
	entry := record.Task{Kind: task.Kind, Paths: task.Paths, Key: task.key, Reader: r.Reader.Name(), Looked: looked}
	r.record.Tasks, r.record.Findings = append(r.record.Tasks, entry), merged(r.record.Findings, findings)
}

// merged adds findings to a list. At the same places the older one stays, so that its id does, unless only the newer is
// sure.
func merged(list, findings []record.Finding) []record.Finding {
	for _, f := range findings {
		switch i := slices.IndexFunc(list, func(old record.Finding) bool { return record.Compare(old, f) == 0 }); {
		case i < 0:
			list = append(list, f)
		case f.Sure && !list[i].Sure:
			list[i] = f
		}
	}
	return list
}
