package reader

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Agents lists the coding agents that can read, by the name of their program.
var Agents = []string{"opencode", "claude", "codex"}

// An agent is a coding agent that runs headless, under the user's own login.
type agent struct {
	env                  host.Env
	name, program, model string
}

// Agent returns the reader that runs one of [Agents]. With no model, the agent uses its default.
func Agent(env host.Env, name, model string) (Reader, error) {
	program, found := env.LookPath(name)
	if !found {
		return nil, fmt.Errorf("--with %s: that program is not on the PATH; install it, or choose another reader", name)
	}
	return agent{env, name, program, model}, nil
}

// Installed returns the [Agents] that are on the PATH.
func Installed(env host.Env) []string {
	return slices.DeleteFunc(slices.Clone(Agents), func(name string) bool {
		_, found := env.LookPath(name)
		return !found
	})
}

func (a agent) Name() string { return strings.TrimSpace(a.name + " " + a.model) }

func (a agent) Destination() string {
	if a.model == "" {
		return "the default model of your " + a.name
	}
	return a.model + ", through your " + a.name
}

func (a agent) Ask(ctx context.Context, question Question) (string, error) {
	// An agent attaches the file that @path names, and the skill that $name does. Their wide forms are plain text.
	text := strings.NewReplacer("@", "＠", "$", "＄").Replace(question.Text)
	answer, err := inEmptyFolder(a.env, func(env host.Env) (string, error) {
		a.env = env
		switch a.name {
		case "claude":
			return a.askClaude(ctx, text)
		case "codex":
			return a.askCodex(ctx, text)
		}
		return a.askOpenCode(ctx, text)
	})
	return strings.NewReplacer("＠", "@", "＄", "$").Replace(answer), err
}

// withModel adds --model to some arguments, if one was chosen.
func (a agent) withModel(args ...string) []string {
	if a.model == "" {
		return args
	}
	return append(args, "--model="+a.model)
}

// events yields each line of a program's output that is a JSON object.
func events[T any](output string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for line := range strings.Lines(output) {
			var event T
			if json.Unmarshal([]byte(line), &event) == nil && !yield(event) {
				return
			}
		}
	}
}
