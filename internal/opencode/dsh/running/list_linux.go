package running

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/lore/lore/internal/base/host"
)

// list returns the processes of this user and of root. Root sees everybody's.
func list(context.Context) (processes []process, err error) {
	entries, err := os.ReadDir("/proc")
	for _, entry := range entries {
		dir := "/proc/" + entry.Name()
		pid, notPID := strconv.Atoi(entry.Name())
		if notPID != nil || !ownedByUserOrRoot(dir) {
			continue
		}
		processes = append(processes, process{pid: pid, args: readList(dir + "/cmdline"), env: func() host.Env {
			cwd, _ := os.Readlink(dir + "/cwd")
			return host.Env{Dir: cwd, Vars: readList(dir + "/environ")}
		}})
	}
	if err == nil && len(processes) == 0 {
		err = errors.New("/proc lists no process")
	}
	return processes, err
}

func ownedByUserOrRoot(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false // It has ended.
	}
	owner, us := int(info.Sys().(*syscall.Stat_t).Uid), os.Geteuid()
	return owner == us || owner == 0 || us == 0
}

func readList(path string) []string {
	data, _ := os.ReadFile(path) // What cannot be read is unknown.
	return strings.Split(strings.TrimRight(string(data), "\x00"), "\x00")
}
