package repository

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Git runs a git command that only reads, in env's directory, and returns what it prints. It starts no file monitor,
// and a partial clone does not fetch what it lacks, since the repository may name the program for either.
func Git(ctx context.Context, env host.Env, input string, args ...string) (string, error) {
	env = env.With("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	cmd := env.Command(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if _, message, found := strings.Cut(string(exit.Stderr), "fatal: "); found {
			message, _, _ = strings.Cut(message, "\n")
			return "", errors.New("git: " + message)
		}
		return "", fmt.Errorf("git %s found nothing", args[0])
	}
	return string(out), err
}
