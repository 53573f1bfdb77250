package running

import (
	"context"
	"encoding/binary"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lore/lore/internal/base/host"
)

// list returns this user's processes.
func list(context.Context) (processes []process, err error) {
	all, err := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Geteuid())
	for _, info := range all {
		pid := int(info.Proc.P_pid)
		// The number of arguments, the program's path, padding, the arguments, and then the environment.
		data, err := unix.SysctlRaw("kern.procargs2", pid)
		if err != nil || len(data) < 4 {
			continue // It has ended.
		}
		_, rest, _ := strings.Cut(string(data[4:]), "\x00")
		fields := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
		count := min(int(binary.NativeEndian.Uint32(data)), len(fields))
		processes = append(processes, process{pid: pid, args: fields[:count], env: func() host.Env {
			return host.Env{Vars: fields[count:]}
		}})
	}
	return processes, err
}
