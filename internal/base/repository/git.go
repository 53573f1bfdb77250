package repository

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// errOtherOwner is git's "dubious ownership", which is common in containers.
var errOtherOwner = errors.New("git refuses a repository that another user owns")

// patience is how long git may take for one answer.
const patience = time.Minute

// Git runs a git command that only reads, in env's directory, and returns what it prints. The command must not compare
// the working tree's content, as "diff" and "status" do: that runs the repository's filters and rewrites its index.
func Git(ctx context.Context, env host.Env, input string, args ...string) (string, error) {
	bounded, cancel := env.Deadline(ctx, patience, "git",
		`see whether "git status" works here, and what .git/config includes`)
	defer cancel()
	cmd := command(bounded, env, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if hang := host.WhyStopped(bounded, nil); err != nil && hang != nil {
		host.Stop(ctx, hang)
		return "", hang
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return string(out), err
	}
	_, message, isFatal := strings.Cut(string(exit.Stderr), "fatal: ")
	switch {
	case strings.Contains(message, "safe.directory"):
		const advice = "if you trust it, run: git config --global --add safe.directory"
		return "", fmt.Errorf("%w; %s %q", errOtherOwner, advice, Around(env.Dir).Top)
	case isFatal:
		message, _, _ = strings.Cut(message, "\n")
		return "", errors.New("git: " + message)
	}
	return "", fmt.Errorf("git %s found nothing", args[0])
}

// command prepares git so that it runs no program that the repository names: no hook, no file monitor, and no fetch of
// what a partial clone lacks. Its messages are in English, because the function Git matches their words.
func command(ctx context.Context, env host.Env, args ...string) *exec.Cmd {
	env = env.With("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "LC_ALL=C")
	options := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	return env.Command(ctx, "git", append(options, args...)...)
}

// records splits the output of a command that was given -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
