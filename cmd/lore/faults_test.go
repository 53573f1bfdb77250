//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func sections(count int, word string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "## Part %d\nThis part is about %s.\n", i, word)
	}
	return text.String()
}

func TestAKilledImportLeavesTheStoreBeforeOrAfter(t *testing.T) {
	t.Parallel()
	const size = 60
	w := newWorkplace(t)
	stored := "edition0"
	w.write("AGENTS.md", sections(size, stored))
	start := time.Now()
	w.memories("import", "--apply")
	span := time.Since(start) // Only spreads the kills over an import; nothing is asserted of it.

	random := rand.New(rand.NewPCG(5, 6))
	for round := 1; round <= 50; round++ {
		next := fmt.Sprint("edition", round)
		w.write("AGENTS.md", sections(size, next))
		cmd := w.lore("import", "--apply")
		w.check(cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		_, _ = cmd.Process.Kill(), cmd.Wait() // It may have ended already.

		hits := w.memories("search", "--limit", "999", "part")
		if len(hits) != size {
			t.Fatalf("round %d: %d hits", round, len(hits))
		}
		if strings.HasSuffix(hits[0].Content, next+".") {
			stored = next
		}
		for _, hit := range hits {
			if !strings.HasSuffix(hit.Content, stored+".") {
				t.Fatalf("round %d: %q beside %s", round, hit.Content, stored)
			}
		}
	}
}

func TestImportersAndSearchersAtOnce(t *testing.T) {
	t.Parallel()
	const workers, rounds, size = 8, 2, 10
	w := newWorkplace(t)
	var group sync.WaitGroup
	for i := range workers {
		project := w.project(fmt.Sprint("p", i))
		group.Go(func() {
			for round := range rounds {
				if err := os.WriteFile(project.Abs("AGENTS.md"),
					[]byte(sections(size, fmt.Sprintf("p%dround%d", i, round))), 0o644); err != nil {
					t.Error(err)
				}
				project.memories("import", "--apply")
			}
		})
		group.Go(func() {
			for range rounds {
				if hits := w.memories("search", "--all", "--limit", "999", "part"); len(hits)%size != 0 {
					t.Errorf("a search saw part of an import: %d hits", len(hits))
				}
			}
		})
	}
	group.Wait()
	hits := w.memories("search", "--all", "--limit", "999", "part")
	for _, hit := range hits {
		if !strings.HasSuffix(hit.Content, fmt.Sprintf("round%d.", rounds-1)) {
			t.Errorf("a write was lost: %q", hit.Content)
		}
	}
	if len(hits) != workers*size {
		t.Errorf("%d hits", len(hits))
	}
}

// fails runs a command that must exit with 2 and say why, without a crash.
func fails(t *testing.T, cmd *exec.Cmd, why string) {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	_ = cmd.Run()
	if cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(stderr.String(), why) ||
		strings.Contains(stderr.String(), "goroutine") {
		t.Errorf("got %v and %q, want %d and %q", cmd.ProcessState, &stderr, exitFailed, why)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", sections(3, "before"))
	w.memories("import", "--apply")
	w.write("AGENTS.md", sections(2000, "after"))
	// To a process, a limit on the size of its files is a disk that fills up.
	fails(t, w.Command(t.Context(), "sh", "-c", "ulimit -f 200 && exec lore import --apply"), "free some disk space")
	if hits := w.memories("search", "before"); len(hits) != 3 {
		t.Errorf("%d hits", len(hits))
	}
}

func TestAReadOnlyHomeCanStillBeSearched(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", sections(3, "tabs"))
	w.memories("import", "--apply")
	chmod := func(write fs.FileMode) {
		w.check(
			filepath.WalkDir(w.Home,
				func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o500|write) }),
		)
	}
	chmod(0)
	defer chmod(0o200)
	lore := func(args ...string) *exec.Cmd {
		if os.Geteuid() != 0 {
			return w.lore(args...)
		}
		if _, err := exec.LookPath("setpriv"); err != nil {
			t.Skip("root ignores permissions, and setpriv is not here to change that")
		}
		return w.Command(
			t.Context(),
			"setpriv",
			append([]string{"--bounding-set", "-dac_override", "lore"}, args...)...)
	}
	fails(t, lore("import", "--apply"), "set LORE_HOME")
	for _, args := range [][]string{{"search", "tabs"}, {"list"}, {"import", "--json"}} {
		if out, err := lore(args...).CombinedOutput(); err != nil || !bytes.Contains(out, []byte("Part 2")) {
			t.Errorf("lore %q: %v\n%s", args, err, out)
		}
	}
}

func TestCtrlCEndsAWaitingImport(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", "Use tabs. <private>x</private>\n")
	w.memories("import", "--apply")
	lock := flock.New(filepath.Join(w.Home, ".local", "share", "lore", "lock"))
	w.check(lock.Lock())
	defer lock.Close()

	cmd := w.lore("import", "--apply")
	stderr, err := cmd.StderrPipe()
	w.check(err)
	w.check(cmd.Start())
	_, err = stderr.Read(make([]byte, 1)) // The warning shows that lore is under way.
	w.check(err)
	w.check(cmd.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(stderr)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted ||
		!bytes.HasSuffix(rest, []byte("lore: interrupted\n")) {
		t.Errorf("got %v and %q", cmd.ProcessState, rest)
	}
}

func TestAClosedPipeEndsQuietlyAfterTheWork(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", sections(3, "tabs"))
	reader, writer, err := os.Pipe()
	w.check(err)
	w.check(reader.Close())
	defer writer.Close()
	var stderr bytes.Buffer
	cmd := w.lore("import", "--apply")
	cmd.Stdout, cmd.Stderr = writer, &stderr
	_ = cmd.Run()
	if signal := cmd.ProcessState.Sys().(syscall.WaitStatus).Signal(); signal != syscall.SIGPIPE || stderr.Len() > 0 ||
		len(w.memories("list")) != 3 {
		t.Errorf("got %v and %q", cmd.ProcessState, &stderr)
	}
}
