package livetest

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// waitTimeout bounds every wait. It is generous, because a busy machine can take a minute over what needs two seconds.
const waitTimeout = 3 * time.Minute

// Run runs a program to its end and returns its standard output. Any exit code but 0 fails the test.
func Run(tb testing.TB, env host.Env, program string, args ...string) string {
	tb.Helper()
	stdout, stderr, code := Try(tb, env, program, args...)
	if code != 0 {
		tb.Fatalf("%s %q: exit code %d\n%s%s", program, args, code, stdout, stderr)
	}
	return stdout
}

// Try runs a program to its end, with no input, and returns its output and exit code.
func Try(tb testing.TB, env host.Env, program string, args ...string) (stdout, stderr string, code int) {
	tb.Helper()
	// The test's context is already cancelled in a cleanup.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(tb.Context()), waitTimeout)
	defer cancel()
	// Files, because OpenCode loses output on a pipe, and a service that it leaves running would hold one open.
	out, errs := outputFile(tb), outputFile(tb)
	cmd := env.Command(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = out, errs
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		tb.Fatalf("%s: %v\n%s%s", cmd, err, content(out), content(errs))
	}
	return content(out), content(errs), cmd.ProcessState.ExitCode()
}

// A Process is a program that runs beside the test.
type Process struct {
	Stop func() // Interrupts the program, and waits for its end. The test's cleanup does so too.

	cmd    *exec.Cmd
	output *os.File
	ended  chan struct{}
}

// Start starts a program. Its output is logged if the test fails.
func Start(tb testing.TB, env host.Env, program string, args ...string) *Process {
	tb.Helper()
	ctx, cancel := context.WithCancel(tb.Context())
	p := &Process{cmd: env.Command(ctx, program, args...), output: outputFile(tb), ended: make(chan struct{})}
	p.Stop = sync.OnceFunc(func() { cancel(); <-p.ended })
	p.cmd.Stdout, p.cmd.Stderr = p.output, p.output
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(os.Interrupt) }
	p.cmd.WaitDelay = 10 * time.Second
	check(tb, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // It was interrupted, or Until reports its early end.
		close(p.ended)
	}()
	tb.Cleanup(func() {
		p.Stop()
		if tb.Failed() {
			tb.Logf("output of %s:\n%s", p.cmd, p.Output())
		}
	})
	return p
}

// Output returns what the program has printed so far, on both streams.
func (p *Process) Output() string { return content(p.output) }

// Until is [Until] that fails at once when the program ends.
func (p *Process) Until(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	Until(tb, what, func() bool {
		select {
		case <-p.ended:
			tb.Fatalf("waiting for %s: %s ended with %v", what, p.cmd, p.cmd.ProcessState)
		default:
		}
		return done()
	})
}

// Until polls done until it is true, and fails the test when that takes minutes.
func Until(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(waitTimeout); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

func outputFile(tb testing.TB) *os.File {
	tb.Helper()
	file, err := os.CreateTemp(TempDir(tb), "output")
	check(tb, err)
	tb.Cleanup(func() { file.Close() })
	return file
}

func content(file *os.File) string {
	data, _ := os.ReadFile(file.Name())
	return string(data)
}
