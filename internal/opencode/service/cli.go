// Package service talks to OpenCode 2: to its command ([Find]), and to its background service, either as it is
// ([Probe]) or started for the occasion ([CLI.Connect]).
//
// The service's password is sent to a loopback address and nowhere else, and is in no error.
package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/secret"
)

// commandTimeout bounds a command that should answer at once. A cold start on a busy machine takes ten seconds.
const commandTimeout = 90 * time.Second

// CLI is an installed opencode command.
type CLI struct {
	env     host.Env
	program string
}

// Find returns the command that OPENCODE_BIN names, or else the opencode on env's PATH.
func Find(env host.Env) (CLI, error) {
	name := cmp.Or(env.Get("OPENCODE_BIN"), "opencode")
	if program, ok := env.LookPath(name); ok {
		return CLI{inHomeDir(env), program}, nil
	}
	if env.Get("OPENCODE_BIN") != "" {
		return CLI{}, fmt.Errorf("OPENCODE_BIN is %q, which is not a program", name)
	}
	return CLI{}, errors.New("opencode is not on PATH, and OPENCODE_BIN is not set")
}

// inHomeDir moves to the home directory, so that OpenCode loads no plugin of the folder that lore runs in.
func inHomeDir(env host.Env) host.Env {
	if info, err := os.Stat(env.Home); err == nil && info.IsDir() {
		env.Dir = env.Home
	}
	return env.With("PWD=" + env.Dir)
}

// Version returns what --version prints, such as "opencode v2.2.5" or "1.19.5", and its major number. OpenCode makes
// its folders on every run, so this one gets scratch folders and leaves the user's home as it is.
func (c CLI) Version(ctx context.Context) (text string, major int, err error) {
	scratch, err := os.MkdirTemp("", "lore-opencode-")
	if err != nil {
		return "", 0, err
	}
	defer os.RemoveAll(scratch)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		c.env = c.env.With(name + "=" + scratch)
	}
	if text, err = c.line(ctx, "--version"); err != nil {
		return "", 0, err
	}
	if _, err := fmt.Sscanf(text[max(0, strings.IndexAny(text, "0123456789")):], "%d.", &major); err != nil {
		return "", 0, fmt.Errorf("%s --version printed %q, which is no version", c.program, text)
	}
	return text, major, nil
}

// Run runs the command to its end, copies its standard output to out, and returns its standard error, with any secret
// in it hidden. Stdin may be nil.
//
// Output passes through files that have no name: on a pipe, OpenCode loses the end of it at random, and a service
// that it starts would hold the pipe open.
func (c CLI) Run(ctx context.Context, stdin []byte, out io.Writer, args ...string) (stderr string, err error) {
	cmd := c.env.Command(ctx, c.program, args...)
	if stdin != nil {
		cmd.Stdin = bytes.NewReader(stdin)
	}
	cmd.WaitDelay = time.Second
	var files [2]*os.File
	for i := range files {
		if files[i], err = os.CreateTemp("", "lore-opencode-"); err != nil {
			return "", err
		}
		if os.Remove(files[i].Name()) != nil { // Windows removes a file only once it is closed.
			defer os.Remove(files[i].Name())
		}
		defer files[i].Close()
	}
	cmd.Stdout, cmd.Stderr = files[0], files[1]
	err = cmd.Run()
	stderr = excerpt(io.NewSectionReader(files[1], 0, 1<<62))
	if err != nil {
		return stderr, &CommandError{strings.Join(args[:min(2, len(args))], " "), stderr, cmp.Or(ctx.Err(), err)}
	}
	_, err = io.Copy(out, io.NewSectionReader(files[0], 0, 1<<62))
	return stderr, err
}

// line runs a command that prints one short line.
func (c CLI) line(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var out strings.Builder
	_, err := c.Run(ctx, nil, &out, args...)
	text := strings.TrimSpace(out.String())
	return text[strings.LastIndexByte(text, '\n')+1:], err
}

// A CommandError is a run of the command that failed.
type CommandError struct {
	Command string // Such as "session import".
	Stderr  string
	Err     error
}

func (e *CommandError) Error() string {
	if errors.Is(e.Err, context.DeadlineExceeded) {
		return fmt.Sprintf("\"opencode %s\" did not end in time, and was stopped", e.Command)
	}
	return fmt.Sprintf("\"opencode %s\" failed: %s", e.Command, cmp.Or(e.Stderr, e.Err.Error()))
}

func (e *CommandError) Unwrap() error { return e.Err }

// excerpt returns the start of what OpenCode said, on one line and fit to print.
func excerpt(r io.Reader) string {
	const maxRead, maxKept = 16 << 10, 300
	data, _ := io.ReadAll(io.LimitReader(r, maxRead)) // Whatever did arrive is the excerpt.
	text := strings.Join(strings.Fields(secret.Hide(string(data))), " ")
	if len(text) > maxKept {
		text = strings.ToValidUTF8(text[:maxKept], "") + "…"
	}
	return text
}
