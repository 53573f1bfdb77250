package review

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/guidance/review/reader"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/testkit/livetest"
)

type project struct {
	t    *testing.T
	root string
	size int // Of its guidance, in bytes.
}

func (p *project) write(name string, sections int) {
	var text strings.Builder
	for i := range sections {
		fmt.Fprintf(&text,
			"## Topic%d\n\nThe topic%d of %s has a rule that takes some words to state in full, as rules do.\n\n", i, i,
			name)
	}
	p.size += text.Len()
	livetest.WriteFile(p.t, filepath.Join(p.root, name), text.String())
}

func (p *project) plan(opts Options) *Plan {
	env := livetest.Home(p.t)
	ws, err := workspace.Open(env, p.root, workspace.Options{})
	if err != nil {
		p.t.Fatal(err)
	}
	plan, err := NewPlan(p.t.Context(), ws, opts)
	if err != nil {
		p.t.Fatal(err)
	}
	return plan
}

type answerer func(ctx context.Context) (string, error)

func (answerer) Name() string                                                 { return "test" }
func (answerer) Destination() string                                          { return "test" }
func (a answerer) Ask(ctx context.Context, _ reader.Question) (string, error) { return a(ctx) }

func findsNothing(context.Context) (string, error) { return `{"findings": []}`, nil }

func TestCostOfTwentyFiveGuides(t *testing.T) {
	for _, sections := range []struct{ root, leaf int }{{40, 40}, {200, 20}, {10, 80}} {
		p := &project{t: t, root: t.TempDir()}
		p.write("AGENTS.md", sections.root)
		for i := range 24 {
			p.write(fmt.Sprintf("part%d/AGENTS.md", i), sections.leaf)
		}
		if _, sent := p.plan(Options{Only: Pairs}).Due(); sent > maxRepeats*tokens(p.size) {
			t.Errorf("%v: pairs sends %d tokens for %d", sections, sent, tokens(p.size))
		}
		plan := p.plan(Options{})
		_, all := plan.Due()
		if err := plan.Run(t.Context(),
			RunOptions{Reader: answerer(findsNothing), Save: true, OnDone: func(*Task) {}}); err != nil {
			t.Fatal(err)
		}
		p.write("part7/AGENTS.md", sections.leaf+1)
		if _, again := p.plan(Options{}).Due(); again == 0 || 5*again > all {
			t.Errorf("%v: an edit resends %d of %d tokens", sections, again, all)
		}
	}
}

func TestALargeChainIsSplitByTopic(t *testing.T) {
	p := &project{t: t, root: t.TempDir()}
	p.write("AGENTS.md", 200)
	p.write("web/AGENTS.md", 200)
	plan, together := p.plan(Options{Only: Pairs, TaskTokens: 2000}), 0
	for _, task := range plan.Tasks {
		if task.Tokens > 2000+tokens(len(pairsPrompt))+100 {
			t.Errorf("%s has %d tokens", task, task.Tokens)
		}
		for i := range 200 {
			together += strings.Count(task.text, fmt.Sprintf("topic%d of", i)) / 2
		}
	}
	if together < 190 {
		t.Errorf("only %d of 200 topics meet in one of the %d tasks", together, len(plan.Tasks))
	}
}

func TestAnInterruptedRunKeepsWhatWasAnswered(t *testing.T) {
	p := &project{t: t, root: t.TempDir()}
	p.write("AGENTS.md", 1)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	once := func(ctx context.Context) (string, error) {
		defer interrupt()
		return `{"findings": []}`, ctx.Err()
	}
	err := p.plan(Options{}).Run(ctx, RunOptions{Reader: answerer(once), Save: true, OnDone: func(*Task) {}})
	if due, _ := p.plan(Options{}).Due(); !errors.Is(err, context.Canceled) || len(due) != 1 {
		t.Errorf("%v, and %d of 2 tasks are due", err, len(due))
	}
}
