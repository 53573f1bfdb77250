package running

import (
	"context"
	"encoding/json"
	"os/exec"

	"golang.org/x/sys/windows"

	"github.com/lore/lore/internal/base/host"
)

// list returns all processes. Windows does not show their environments, so any DSH may be on the home in question.
func list(ctx context.Context) (processes []process, err error) {
	output, err := exec.CommandContext(ctx, "powershell", "-NoProfile", "-NonInteractive", "-Command",
		"Get-CimInstance Win32_Process | Select-Object ProcessId,CommandLine | ConvertTo-Json -Compress").Output()
	if err != nil {
		return nil, err
	}
	var all []struct {
		ProcessID   int
		CommandLine string
	}
	err = json.Unmarshal(output, &all)
	for _, p := range all {
		args, _ := windows.DecomposeCommandLine(p.CommandLine)
		processes = append(processes, process{pid: p.ProcessID, args: args, env: func() host.Env { return host.Env{} }})
	}
	return processes, err
}
