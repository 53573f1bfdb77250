//go:build live

package dsh_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/testkit/livetest"
)

// BenchmarkLiveSync imports 200 sessions with 50,800 events into the real DSH, and syncs again with nothing new. The
// bridge, which is DSH's own writer, is the baseline.
func BenchmarkLiveSync(b *testing.B) {
	env, lore := livetest.WithNode(b, livetest.Home(b)), livetest.Lore(b)
	database := bigDatabase(b, env.Dir, 200, 23)
	for b.Loop() {
		args := []string{
			"sessions", "sync", "--apply", "--db", database, "--dsh-dir",
			livetest.DSH(b), "--dsh-home", livetest.TempDir(b),
		}
		first := measure(b, env, lore, args, "200 imported (4600 turns, 50800 events)")
		again := measure(b, env, lore, args, "200 unchanged")
		b.ReportMetric(first.own, "lore-cpu-s")
		b.ReportMetric(first.children, "bridge-cpu-s")
		b.ReportMetric(first.peakMB, "lore-peak-MB")
		b.ReportMetric(first.wall, "first-wall-s")
		b.ReportMetric(again.own+again.children, "again-cpu-s")
		b.ReportMetric(again.wall, "again-wall-s")
	}
}

type cost struct{ own, children, wall, peakMB float64 }

// measure runs a program, and reads its cost from /proc: wait(2) would add the bridge's to lore's.
func measure(b *testing.B, env host.Env, program string, args []string, want string) (c cost) {
	var output strings.Builder
	cmd := env.Command(b.Context(), program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	began := time.Now()
	must(b, cmd.Start())
	read := func(name, after string) []string {
		data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", cmd.Process.Pid, name))
		_, rest, _ := strings.Cut(string(data), after)
		return strings.Fields(rest)
	}
	number := func(text string) float64 { n, _ := strconv.ParseFloat(text, 64); return n }

	for ended := (unix.Siginfo{}); ended.Signo == 0; time.Sleep(2 * time.Millisecond) {
		if peak := read("status", "VmHWM:"); len(peak) > 0 {
			c.peakMB = number(peak[0]) / 1000
		}
		must(b, unix.Waitid(unix.P_PID, cmd.Process.Pid, &ended, unix.WEXITED|unix.WNOWAIT|unix.WNOHANG, nil))
	}
	c.wall = time.Since(began).Seconds()
	// User and system time, its own and then its children's, in hundredths of a second.
	ticks := read("stat", ") ")[11:]
	c.own, c.children = (number(ticks[0])+number(ticks[1]))/100, (number(ticks[2])+number(ticks[3]))/100
	if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), want) {
		b.Fatalf("%v, want %q:\n%s", err, want, &output)
	}
	return c
}
