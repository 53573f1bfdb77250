package bridge

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/running"
)

var (
	//go:embed js/bridge.mjs
	bridgeSource string
	//go:embed js/plugin.mjs
	pluginSource string
)

// PluginEntry is the one of [PluginFiles] that DSH loads.
const PluginEntry = "plugin.mjs"

// PluginFiles returns the text of the plugin's files, by name.
func PluginFiles() map[string]string {
	return map[string]string{"bridge.mjs": bridgeSource, PluginEntry: pluginSource}
}

const (
	exitLimit  = 30 * time.Second // For a bridge to finish its write and exit.
	guardEvery = time.Second      // How often a run looks whether DSH has been started meanwhile.
)

// start runs the bridge in Node. It is passed as an argument, in DSH's folder, so that Node finds DSH's packages and no
// file is needed.
func (r *Route) start(ctx context.Context, write bool) (*Client, error) {
	home := r.target.Home
	options, _ := json.Marshal(map[string]any{
		"sessions": filepath.Join(home, "sessions"), "storages": filepath.Join(home, "storages"), "write": write,
	})
	args := []string{"--input-type=module", "--eval", bridgeSource + "\nawait runAlone(" + string(options) + ");"}
	if write {
		// The bridge of a lore that was killed finishes its write first. It is recognised by its last arguments.
		mark := []string{"lore-bridge", home}
		if err := running.AwaitExit(ctx, mark, exitLimit); err != nil {
			return nil, err
		}
		args = append(args, mark...)
	}

	env := r.target.Env
	env.Dir = r.install
	// It is ended by closing its input, never mid-write.
	cmd := env.Command(context.WithoutCancel(ctx), r.node, args...)
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, fmt.Errorf("cannot start Node: %w", err)
	}
	closer := sync.OnceValue(func() error {
		in.Close()
		out.Close()
		defer time.AfterFunc(exitLimit, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("the DSH in %s stopped with %s; reinstall it, or name another with --dsh-dir",
				r.install, nodeErrorMessage(stderr.String(), err))
		}
		return nil
	})
	var checked time.Time
	return handshake(ctx, out, in, closer, func() error {
		if time.Since(checked) < guardEvery {
			return nil
		}
		defer func() { checked = time.Now() }()
		return stopped(ctx, home)
	})
}

// nodeErrorMessage picks the message out of the source lines and the stack that Node prints for an uncaught error.
func nodeErrorMessage(stderr string, exit error) string {
	for line := range strings.Lines(stderr) {
		name, _, found := strings.Cut(line, ": ")
		if found && strings.Contains(name, "Error") && !strings.HasPrefix(name, " ") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(exit.Error() + " " + stderr)
}

// findNode returns the Node on PATH, if it is one that DSH runs on.
func findNode(ctx context.Context, env host.Env) (string, error) {
	const needs = "syncing needs Node 22.19 or later (but not 23), as DSH does"
	node, found := env.LookPath("node")
	if !found {
		return "", errors.New("there is no node on PATH; " + needs)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, exitLimit, fmt.Errorf("no answer within %v", exitLimit))
	defer cancel()
	version, err := env.Command(ctx, node, "--version").Output()
	var major, minor int
	if err = cmp.Or(context.Cause(ctx), err); err == nil {
		_, err = fmt.Sscanf(string(version), "v%d.%d", &major, &minor)
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s does not tell its version (%w); %s", node, err, needs)
	case major >= 24, major == 22 && minor >= 19:
		return node, nil
	}
	return "", fmt.Errorf("%s is Node %d.%d; %s", node, major, minor, needs)
}

// findInstall returns a folder from which Node finds DSH's packages.
func findInstall(target Target) (string, error) {
	candidates := []string{target.Dir}
	if target.Dir == "" {
		candidates = []string{filepath.Join(target.Home, "profiles")} // DSH links its packages here at each start.
		if command, found := target.Env.LookPath("dsh"); found {
			candidates = append(candidates, filepath.Dir(host.RealPath(command)))
		}
	}
	for _, candidate := range candidates {
		// A global or a pnpm install keeps them below DSH's own package, or beside its real folder.
		for _, dir := range []string{candidate, filepath.Join(candidate, "node_modules", "@deepseek-ai", "dsh")} {
			if dir, err := filepath.EvalSymlinks(dir); err == nil && resolvesPackages(dir) {
				return dir, nil
			}
		}
	}
	if target.Dir != "" {
		return "", fmt.Errorf("DeepSeek Harness is not installed in %s; "+
			"--dsh-dir takes the folder that holds its node_modules", target.Dir)
	}
	return "", errors.New("cannot find DeepSeek Harness; start it once, " +
		"or name the folder that holds its node_modules with --dsh-dir")
}

// resolvesPackages looks upwards for DSH's session package, as Node does.
func resolvesPackages(dir string) bool {
	return slices.ContainsFunc(host.Upward(dir, ""), func(above string) bool {
		return host.Exists(filepath.Join(above, "node_modules", "@deepseek-ai", "dsh-session", "package.json"))
	})
}
