package reader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/lore/lore/internal/base/host"
)

// A command is any program that takes a question on its standard input, and answers on its standard output.
type command struct {
	env  host.Env
	args []string
}

// Command returns the reader that runs a command line. The line is split as a shell would, but no shell runs it.
func Command(env host.Env, line string) (Reader, error) {
	args, err := shell.Fields(line, env.Get)
	if err != nil || len(args) == 0 {
		return nil, errors.New("--with-command takes a program and its arguments; for a pipe, use sh -c '...'")
	}
	program, found := env.LookPath(args[0])
	if strings.ContainsAny(args[0], `/\`) {
		program = env.Abs(args[0])
		found = host.Exists(program)
	}
	if !found {
		return nil, fmt.Errorf("--with-command: the program %s was not found", args[0])
	}
	return command{env, append([]string{program}, args[1:]...)}, nil
}

func (c command) Name() string        { return "command" }
func (c command) Destination() string { return "the program " + filepath.Base(c.args[0]) }

func (c command) Ask(ctx context.Context, question Question) (string, error) {
	stdout, stderr, err := execute(ctx, c.env, question.Text, c.args[0], c.args[1:]...)
	if err != nil {
		return "", explain(stderr + " " + err.Error())
	}
	return stdout, nil
}

func execute(
	ctx context.Context, env host.Env, input, program string, args ...string,
) (stdout, stderr string, err error) {
	cmd := env.Command(ctx, program, args...)
	out, said := &capped{}, &capped{}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), out, said
	err = cmd.Run()
	const lastWords = 300
	return out.kept.String(), said.kept.String()[max(0, said.kept.Len()-lastWords):], err
}

// capped keeps the start of what is written to it.
type capped struct{ kept bytes.Buffer }

func (c *capped) Write(data []byte) (int, error) {
	c.kept.Write(data[:min(len(data), maxAnswerBytes-c.kept.Len())])
	return len(data), nil
}

// inEmptyFolder calls a function with an environment whose working directory is new, so that no repository configures
// the programs that it starts.
func inEmptyFolder(env host.Env, use func(host.Env) (string, error)) (string, error) {
	dir, err := os.MkdirTemp("", "lore-review-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	env.Dir = host.RealPath(dir)
	return use(env.With("PWD=" + env.Dir))
}
