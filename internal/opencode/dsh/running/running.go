// Package running tells whether DSH is running on a given home. DSH leaves no lock or pid file, so the answer comes
// from the system's processes: their command lines say which are DSH, and their environments say on which home.
package running

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// A process is what the system reveals of one. Dir and Vars may be unknown.
type process struct {
	pid  int
	args []string
	env  func() host.Env
}

// An Instance is a running DSH.
type Instance struct {
	PID     int
	Certain bool // If not, its home could not be seen.
}

// DSH returns a DSH that is or may be running on a home, or nil.
func DSH(ctx context.Context, home string) (*Instance, error) {
	processes, err := list(ctx)
	return find(processes, home), err
}

// Home returns the home that DSH uses in an environment, or "" if that cannot be told.
func Home(env host.Env) string {
	path := env.Get("DSH_HOME")
	if strings.TrimSpace(path) == "" {
		path = "~/.dsh"
	}
	base := env.Dir
	if rest, found := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); found {
		base, path = env.Home, rest
	}
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case base == "":
		return ""
	}
	return filepath.Join(base, path)
}

// AwaitExit waits until no process's command line ends with the given arguments.
func AwaitExit(ctx context.Context, last []string, limit time.Duration) error {
	for deadline := time.Now().Add(limit); ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		processes, err := list(ctx)
		at := slices.IndexFunc(processes, func(p process) bool {
			return slices.Equal(p.args[max(0, len(p.args)-len(last)):], last)
		})
		if err != nil || at < 0 {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("process %d is left from an earlier sync; end it, and sync again", processes[at].pid)
		}
	}
	return ctx.Err()
}

func find(processes []process, home string) (found *Instance) {
	for _, p := range processes {
		if !p.isDSH() {
			continue
		}
		env := p.env()
		env.Home = env.Get("HOME")
		switch theirs := Home(env); {
		case theirs == "":
			found = &Instance{PID: p.pid}
		case sameFolder(theirs, home):
			return &Instance{PID: p.pid, Certain: true}
		}
	}
	return found
}

// isDSH recognises DSH's command, its script in a JavaScript runtime, and its desktop app.
func (p process) isDSH() bool {
	if len(p.args) == 0 {
		return false
	}
	switch program := name(p.args[0]); {
	case program == "dsh", strings.HasPrefix(program, "deepseek harness"),
		strings.HasPrefix(program, "deepseek-harness"):
		return true
	case !slices.Contains([]string{"node", "nodejs", "bun", "electron"}, program):
		return false
	}
	script := scriptOf(p.args[1:])
	if script == "" {
		return false
	}
	path := p.env().Abs(script)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path = filepath.ToSlash(path)
	return name(script) == "dsh" || strings.HasSuffix(path, "/@deepseek-ai/dsh/lib/bin.js") ||
		// A checkout.
		strings.HasSuffix(path, "/apps/cli/lib/bin.js") || strings.HasSuffix(path, "/apps/cli/src/bin.ts")
}

// scriptOf returns the script among a runtime's arguments, or "".
func scriptOf(args []string) string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-e", arg == "--eval":
			return ""
		case slices.Contains([]string{
			"-r", "--require", "--import", "--loader", "--env-file", "-C", "--conditions",
		}, arg):
			i++
		case !strings.HasPrefix(arg, "-"):
			return arg
		}
	}
	return ""
}

func name(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
