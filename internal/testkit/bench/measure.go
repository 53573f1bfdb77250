//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// A bench runs programs until one fails, and keeps that error.
type bench struct {
	dir, lore string
	err       error
}

// A cost is the CPU time, user and system, and the peak memory of a process.
type cost struct {
	cpu    time.Duration
	memory int64
}

// prepare runs a program that is not measured, in the caller's own environment.
func (b *bench) prepare(dir string, command ...string) {
	b.start(dir, nil, command)
}

// measure runs a program with an empty home.
func (b *bench) measure(dir string, command ...string) cost {
	return b.start(dir,
		[]string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(b.dir, "home"), "LORE_HOME=" + dir + ".store"},
		command)
}

func (b *bench) start(dir string, env, command []string) cost {
	if b.err != nil {
		return cost{}
	}
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &stderr
	if err := cmd.Run(); err != nil {
		b.err = fmt.Errorf("%q: %w\n%s", command, err, &stderr)
		return cost{}
	}
	memory := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		memory *= 1024
	}
	return cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), memory}
}

// compare runs lore and a baseline in turn, and prints a row with the least time and the most memory that each took.
func (b *bench) compare(work, target string, runs int, lore, baseline func() cost) (own, other cost) {
	fold := func(a, b cost) cost {
		return cost{min(cmp.Or(a.cpu, b.cpu), b.cpu), max(a.memory, b.memory)}
	}
	for range runs {
		own, other = fold(own, lore()), fold(other, baseline())
	}
	if b.err == nil {
		fmt.Printf("| %s | %s | %s | %.2f | %s | %d MB |\n",
			work, brief(own.cpu), brief(other.cpu), float64(own.cpu)/float64(other.cpu), target, own.memory/1e6)
	}
	return own, other
}

func brief(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func (b *bench) write(path, text string) {
	if b.err == nil {
		b.err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
}

func (b *bench) remove(path string) { b.err = cmp.Or(b.err, os.RemoveAll(path)) }

// repository returns a git repository in the data folder, which fill fills unless an earlier run has.
func (b *bench) repository(name string, fill func(dir string)) string {
	dir := filepath.Join(b.dir, name)
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		fill(dir)
		b.prepare(dir, "git", "init", "--quiet")
	}
	return dir
}
