package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/evidence"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/workspace"
)

// DefaultTaskTokens is the usual size of the largest task.
const DefaultTaskTokens = 48_000

// Options choose the tasks. The zero value is all of the project's.
type Options struct {
	Only       string // [Pairs] or [Facts].
	Within     string // Keeps the tasks with a file that applies in this folder.
	Since      string // Keeps the tasks with a file that has changed since the branch left this ref.
	Global     bool   // Adds a task with the user's own files.
	TaskTokens int
}

// A Plan is the tasks of a project, and what is known of them. Making one sends and writes nothing.
type Plan struct {
	Tasks   []*Task
	Notices []workspace.Notice
	Dropped int // How many findings of this run the project did not bear out.

	root    string
	project record.Project
	keys    map[string]bool // Of all the project's tasks, however the run is narrowed.

	mutex   sync.Mutex // Guards what follows, and Dropped.
	record  record.Record
	private []record.Finding // Those that involve the user's files.
}

// NewPlan plans the review of a workspace.
func NewPlan(ctx context.Context, ws *workspace.Workspace, opts Options) (p *Plan, err error) {
	p = &Plan{root: ws.Root, Tasks: []*Task{}, keys: map[string]bool{}}
	if p.record, err = record.Read(ws); err != nil {
		return nil, err
	}
	if p.Notices, err = ws.Read(ctx); err != nil {
		return nil, err
	}
	guidance, err := ws.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(slices.Clone(guidance.Files), func(file *discover.File) bool {
		if file.IsUsers() {
			return !opts.Global || file.Kind != discover.Guide
		}
		return file.Scope != discover.InProject || file.Kind != discover.Guide && file.Kind != discover.Skill
	})
	p.project = record.NewProject(files, evidence.Open(ctx, ws))
	p.record.Findings = p.standing(ctx, p.record.Findings)

	isWanted, err := opts.filter(ctx, ws)
	if err != nil {
		return nil, err
	}
	done := map[string]record.Task{}
	for _, task := range p.record.Tasks {
		done[task.Key] = task
	}
	for _, task := range p.allTasks(files, cmp.Or(opts.TaskTokens, DefaultTaskTokens)) {
		p.keys[task.key] = true
		if (opts.Only == "" || opts.Only == task.Kind) && slices.ContainsFunc(task.passages, isWanted) {
			entry, recorded := done[task.key]
			task.Due = !recorded || p.hasChanged(entry.Looked)
			p.Tasks = append(p.Tasks, task)
		}
	}
	return p, ctx.Err()
}

func (p *Plan) allTasks(files []*discover.File, taskTokens int) []*Task {
	var own, users []*guide
	for _, file := range files {
		switch doc, err := file.Document(); {
		case err != nil || len(doc.Sections) == 0:
		case file.IsUsers():
			users = append(users, &guide{File: file, lines: doc.Lines})
		default:
			own = append(own, &guide{File: file, lines: doc.Lines})
		}
	}
	slices.SortStableFunc(own, func(a, b *guide) int { return strings.Compare(a.Name, b.Name) })
	own = withoutCopies(own)
	tasks := pairTasks(own, taskTokens)
	if len(users) > 0 { // They meet the root's files in a task of their own, so that the others can be recorded.
		atRoot := slices.DeleteFunc(slices.Clone(own),
			func(g *guide) bool { return g.Kind != discover.Guide || g.folder() != "." })
		for _, part := range splitByTopic(passagesOf([][]*guide{users, atRoot}), taskTokens) {
			if task := newTask(Pairs, part, ""); task.isPrivate() {
				tasks = append(tasks, task)
			}
		}
	}
	return append(tasks, factTasks(own, p.project.Tree, taskTokens)...)
}

// filter returns the test for a passage that makes its task wanted.
func (o Options) filter(ctx context.Context, ws *workspace.Workspace) (func(passage) bool, error) {
	unchanged, err := unchangedSince(ctx, ws, o.Since)
	return func(p passage) bool {
		inside := o.Within == "" || o.Within == "." || applies.To([]string{o.Within}, p.folder()) ||
			applies.To([]string{o.Within}, p.Name)
		return inside && unchanged[p.Name] != hashLines(p.lines)
	}, err
}

// unchangedSince returns a hash of each guidance file as it was where the branch left a ref.
func unchangedSince(ctx context.Context, ws *workspace.Workspace, ref string) (hashes map[string]string, err error) {
	if ref == "" {
		return nil, nil
	}
	base, err := ws.AtBase(ctx, ref)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	guidance, err := base.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	hashes = map[string]string{}
	for _, file := range guidance.Files {
		if doc, err := file.Document(); err == nil {
			hashes[file.Name] = hashLines(doc.Lines)
		}
	}
	return hashes, nil
}

func (p *Plan) hasChanged(looked map[string]string) bool {
	for name, before := range looked {
		if lines, _ := p.project.Tree.Lines(name); hashLines(lines) != before {
			return true
		}
	}
	return false
}

func (p *Plan) standing(ctx context.Context, findings []record.Finding) (kept []record.Finding) {
	for _, f := range findings {
		if moved, stands := p.project.Stands(ctx, f); stands {
			kept = append(kept, moved)
		}
	}
	return kept
}

// Due returns the tasks that have to be done, and their size.
func (p *Plan) Due() (tasks []*Task, tokens int) {
	for _, task := range p.Tasks {
		if task.Due {
			tasks, tokens = append(tasks, task), tokens+task.Tokens
		}
	}
	return tasks, tokens
}

// Findings returns the findings that stand in the files of the plan's tasks, and never nil.
func (p *Plan) Findings(unsure bool) []record.Finding {
	wanted := map[string]bool{}
	for _, task := range p.Tasks {
		for _, passage := range task.passages {
			wanted[passage.Name] = true
			for _, other := range passage.copies {
				wanted[other.Name] = true
			}
		}
	}
	findings := append(append([]record.Finding{}, p.record.Findings...), p.private...)
	slices.SortStableFunc(findings, record.Compare)
	return slices.DeleteFunc(findings, func(f record.Finding) bool { return !wanted[f.A.Path] || !f.Sure && !unsure })
}
