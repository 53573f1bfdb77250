package running

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
)

func TestFind(t *testing.T) {
	const home = "HOME=/home/u"
	for _, c := range []struct{ command, vars, want string }{
		{"node /usr/bin/dsh web", home, "certain"},
		{"node --import tsx --no-warnings /src/dsh/apps/cli/src/bin.ts", home, "certain"},
		{"node node_modules/@deepseek-ai/dsh/lib/bin.js", home, "certain"},
		{"/opt/deepseek-harness", home, "certain"},
		{"node /usr/bin/dsh web", "HOME=/home/v DSH_HOME=/home/u/.dsh/", "certain"},
		{"node /usr/bin/dsh web", home + " DSH_HOME=~/.dsh", "certain"},
		{"node /usr/bin/dsh web", home + " DSH_HOME=../.dsh", "certain"},
		{"node /usr/bin/dsh web", "", "in doubt"},
		{"node /usr/bin/dsh web", "HOME=/home/v", "none"},
		{"node /usr/bin/dsh web", home + " DSH_HOME=/elsewhere", "none"},
		{"node /usr/bin/npm install @deepseek-ai/dsh", home, "none"},
		{"node --eval dsh", home, "none"},
		{"vim /usr/bin/dsh", home, "none"},
		{"lore sessions sync --dsh-dir /opt/dsh", home, "none"},
		{"", home, "none"},
	} {
		env := func() host.Env { return host.Env{Dir: "/home/u/code", Vars: strings.Fields(c.vars)} }
		got := "none"
		if found := find([]process{{args: strings.Fields(c.command), env: env}}, "/home/u/.dsh"); found != nil {
			got = map[bool]string{true: "certain", false: "in doubt"}[found.Certain]
		}
		if got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.command, c.vars, got, c.want)
		}
	}
}

func TestARealProcess(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("macOS hides the environment of its own shell, and Windows has none")
	}
	home, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "echo ready; read line", home)
	cmd.Args[0], cmd.Env = "dsh", []string{"DSH_HOME=" + link}
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := errors.Join(os.Symlink(home, link), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	bufio.NewScanner(out).Scan()

	found, err := DSH(t.Context(), home)
	if err != nil || found == nil || *found != (Instance{cmd.Process.Pid, true}) {
		t.Errorf("got %v, %v", found, err)
	}
	if found, _ := DSH(t.Context(), t.TempDir()); found != nil && found.PID == cmd.Process.Pid {
		t.Error("it is found on another home")
	}
	if err := AwaitExit(t.Context(), []string{home}, 0); err == nil {
		t.Error("AwaitExit did not see it")
	}
	in.Close()
	if err := AwaitExit(t.Context(), []string{home}, time.Minute); err != nil {
		t.Error(err)
	}
	_ = cmd.Wait() // The shell fails to read its line.
}
