//go:build unix

package archive

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/testkit/livetest"
)

// A doomedRun is an import, or else an undo, for a process that is killed on the way.
type doomedRun struct {
	Home, Store string
	Import      *ImportOptions
	Steps       int
}

const doomedVariable = "LORE_DOOMED_RUN"

// A fuse kills its process when it has been asked for its error often enough. An import asks before each file, and in
// the middle of writing one.
type fuse struct {
	context.Context
	steps *int
}

func (f fuse) Err() error {
	if *f.steps--; *f.steps < 0 {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
	return nil
}

func TestMain(m *testing.M) {
	var run doomedRun
	if json.Unmarshal([]byte(os.Getenv(doomedVariable)), &run) != nil {
		os.Exit(m.Run())
	}
	if err := run.do(fuse{context.Background(), &run.Steps}); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func (r doomedRun) do(ctx context.Context) error {
	if r.Import == nil {
		_, err := Undo(ctx, r.Store, UndoOptions{Apply: true})
		return err
	}
	plan, err := PlanImport(context.WithoutCancel(ctx), Machine{
		Env: host.Env{Home: r.Home}, ConfigDir: filepath.Join(r.Home, ".config", "opencode"), StoreDir: r.Store,
		Now: time.Unix(0, 0), Limits: ocm.DefaultLimits(), // One time for all, so that names of backups meet.
	}, *r.Import)
	if err != nil {
		return err
	}
	defer plan.Close(context.WithoutCancel(ctx))
	return plan.Apply(ctx)
}

// start reports whether the process was killed before its end.
func (r doomedRun) start(t *testing.T) (killed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), doomedVariable+"="+string(must(json.Marshal(r))(t)), "GORACE=atexit_sleep_ms=0")
	out, err := cmd.CombinedOutput()
	if killed = cmd.ProcessState != nil && cmd.ProcessState.ExitCode() < 0; err != nil && !killed {
		t.Fatalf("%v: %s", err, out)
	}
	return killed
}

// snapshot returns the mode and text of every file and folder below dir.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			data, _ := os.ReadFile(path) // A folder has no text.
			found[path] = fmt.Sprintf("%v %s", info.Mode(), data)
		}
		return err
	})
	return must(found, err)(t)
}

func scatter(t *testing.T, m Machine, random *rand.Rand, owner string) {
	t.Helper()
	livetest.WriteFile(t, filepath.Join(m.ConfigDir, "opencode.json"),
		fmt.Sprintf(`{"username": %[1]q, "mcp": {%[1]q: {"type": "local", "command": ["x"]}}}`, owner))
	for range 6 {
		name := fmt.Sprintf("skills/s%d/f%d.md", random.IntN(4), random.IntN(2))
		livetest.WriteFile(t, filepath.Join(m.ConfigDir, name), owner+" "+name)
	}
}

func TestEverySequenceOfImportKillRetryAndUndoEndsAsItBegan(t *testing.T) {
	var archives []string
	for n := range uint64(3) {
		source := newMachine(t)
		scatter(t, source, rand.New(rand.NewPCG(n, 2)), fmt.Sprint("archive", n))
		archives = append(archives, export(t, source, ExportOptions{Tiers: []string{TierConfig, TierMCP}}).Archive)
	}
	kills := 0
	for seed := range uint64(50) {
		random, m := rand.New(rand.NewPCG(seed, 3)), newMachine(t)
		m.StoreDir = filepath.Join(m.Env.Dir, "store")
		scatter(t, m, random, "mine")
		run := func(options *ImportOptions) bool {
			killed := doomedRun{m.Env.Home, m.StoreDir, options, random.IntN(24)}.start(t)
			if killed {
				kills++
			}
			return killed
		}
		var states []map[string]string // Before each import that is in the history.
		for _, n := range random.Perm(len(archives))[:1+random.IntN(len(archives))] {
			states = append(states, snapshot(t, m.Env.Home))
			options := func() *ImportOptions {
				return &ImportOptions{Archive: archives[n], OverwriteConfig: random.IntN(3) > 0}
			}
			for killed := run(options()); killed && !finished(t, m, archives[n]) && random.IntN(4) > 0; {
				killed = run(options())
			}
			if imports(t, m) < len(states) { // It was killed before it began.
				states = states[:len(states)-1]
			}
		}
		for n, want := range slices.Backward(states) {
			if random.IntN(3) == 0 {
				run(nil)
			}
			if imports(t, m) > n {
				undoAsPlanned(t, m)
			}
			// A later import clears away what one that was killed had half written.
			maps.DeleteFunc(want, func(path, _ string) bool { return journal.IsTemporary(filepath.Base(path)) })
			if got := snapshot(t, m.Env.Home); !maps.Equal(got, want) {
				t.Fatalf("seed %d, import %d:\n got %q\nwant %q", seed, n, got, want)
			}
		}
		if left := imports(t, m); left > 0 {
			t.Fatalf("seed %d leaves %d imports on record", seed, left)
		}
	}
	if t.Logf("%d processes were killed", kills); kills < 100 {
		t.Error("too few to tell much")
	}
}

// finished reports whether an import came to its end, though its process may have been killed after that.
func finished(t *testing.T, m Machine, archive string) bool {
	t.Helper()
	history := must(journal.History(m.StoreDir))(t)
	return len(history) > 0 && history[0].Archive == archive && !history[0].Unfinished
}

func imports(t *testing.T, m Machine) int {
	t.Helper()
	undone := must(Undo(t.Context(), m.StoreDir, UndoOptions{}))(t)
	return min(undone.Attempts, 1) + undone.Earlier
}

func undoAsPlanned(t *testing.T, m Machine) {
	t.Helper()
	planned := must(Undo(t.Context(), m.StoreDir, UndoOptions{}))(t)
	done := must(Undo(t.Context(), m.StoreDir, UndoOptions{Apply: true}))(t)
	if done.Incomplete() || !slices.Equal(planned.Files, done.Files) {
		t.Fatalf("the dry run gave %v, and the undo %v", planned.Files, done.Files)
	}
}

func TestUndoReadsTheHistoryUnderTheLock(t *testing.T) {
	dir := t.TempDir()
	defer must(journal.Lock(dir))(t)() // As an import does that has not written its record yet.
	_, err := Undo(t.Context(), dir, UndoOptions{Apply: true})
	if err == nil || !strings.Contains(err.Error(), "is running") {
		t.Errorf("got %v", err)
	}
}
