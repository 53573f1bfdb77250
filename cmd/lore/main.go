// Command lore shows, searches and checks the guidance that coding agents read, and moves an OpenCode setup between
// machines, versions and agents. Run "lore --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

const (
	exitDone        = 0
	exitFindings    = 1
	exitFailed      = 2
	exitInterrupted = 130
)

// errFindings makes lore exit with 1 and print nothing more: the command has reported findings or failed items.
// Any other error is printed, and the exit code is 2.
var errFindings = errors.New("findings")

// app is all that a command knows of the process.
type app struct {
	env    host.Env
	now    func() time.Time
	stdin  io.Reader
	stdout *term.Writer
	stderr *term.Writer
	json   bool // --json, which every command takes.
}

func (a *app) warnf(format string, args ...any) {
	a.stderr.Wrap(term.Yellow("warning: "), fmt.Sprintf(format, args...))
}

func main() {
	// The first garbage collection is put off until most commands have ended. The later ones come as usual.
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends lore at once.
	log.SetOutput(io.Discard)    // Bleve logs the damage to an index that lore then repairs.

	dir, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "lore: the working directory is gone; change to another one")
		os.Exit(exitFailed)
	}
	home, _ := os.UserHomeDir() // The commands that need a home say so.
	env := host.Env{Dir: dir, Home: home, Vars: os.Environ()}
	code := run(ctx, os.Args[1:], &app{
		env: env, now: time.Now,
		stdin: os.Stdin, stdout: term.NewWriter(os.Stdout, env), stderr: term.NewWriter(os.Stderr, env),
	})
	os.Exit(code)
}

func run(ctx context.Context, args []string, a *app) int {
	root := newRootCommand(a)
	addCompletion(root)
	root.SetArgs(args)
	job, stop := host.Stoppable(ctx)
	defer stop()
	err := host.WhyStopped(job, root.ExecuteContext(job))
	if failed := a.stdout.Err(); failed != nil {
		err = failed
	}
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		a.stderr.Printf("lore: interrupted\n")
		return exitInterrupted
	case errors.Is(err, errFindings):
		return exitFindings
	}
	a.stderr.Block("", "lore: "+err.Error())
	return exitFailed
}
