package stale

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func (c *checker) checkScript(program string, args []string, dir string) {
	args, folder, moved := cutOption(args, "-C", "--dir", "--prefix", "--cwd")
	if moved {
		dir = c.enter(dir, folder)
	}
	args, pkg, filtered := cutOption(args, "--filter", "-F", "--workspace", "workspace")
	if filtered {
		dir = c.packageDir(strings.Trim(pkg, `"'`))
	}
	explicit := len(args) > 0 && (args[0] == "run" || args[0] == "run-script")
	if explicit {
		args = args[1:]
	}
	spreads := slices.ContainsFunc(args, func(arg string) bool {
		return slices.Contains([]string{"-w", "-r", "--workspaces", "--if-present"}, arg)
	})
	if len(args) == 0 || dir == "?" || spreads {
		return
	}
	switch name := args[0]; {
	case program == "npm" && !explicit && name != "test" && (name != "start" || c.resolve("server.js") != ""):
	case program == "bun" && !explicit && (name == "test" || name == "build"):
	case program != "npm" && (!explicit || program != "pnpm") && c.isInstalled(name):
	case !explicit && slices.Contains(cues().Builtins, name):
	default:
		c.checkTask(packageJSON, name, dir)
	}
}

func (c *checker) checkTarget(program string, args []string, dir string) {
	args, folder, moved := cutOption(args, "-C", "--directory")
	if moved {
		dir = c.enter(dir, folder)
	}
	// In a sentence or an untagged block, "make sure that" and "just run it" are English.
	prose := len(args) > 2 && c.block.Language == "" && !slices.ContainsFunc(args[1:], func(arg string) bool { return strings.ContainsAny(arg, "-=/<") })
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.Contains(arg, "=") || strings.HasPrefix(arg, "-j") })
	if len(args) > 0 && dir != "?" && !prose {
		c.checkTask(map[string]*manifestKind{"make": makefile, "just": justfile, "task": taskfile}[program], args[0], dir)
	}
}

// checkTask looks for a script or target in the manifests that a reader could take the command to be for: those of
// dir, and of the guidance file's own place.
func (c *checker) checkTask(kind *manifestKind, name, dir string) {
	if !isTaskName(name) {
		return
	}
	var near []*manifest
	for _, base := range slices.Concat([]string{dir}, c.bases) {
		if m := c.manifest(kind, base); m != nil && base != "" {
			near = append(near, m)
		}
	}
	defines := func(m *manifest) bool { return m.defines(name) }
	if len(near) == 0 || slices.ContainsFunc(near, defines) || c.doubtful(name) && !near[0].onceDefined(name) {
		return
	}
	// Where the text names no folder, a task that some other manifest has may be meant to run there.
	elsewhere := slices.DeleteFunc(c.manifests(kind), func(m *manifest) bool { return !defines(m) })
	if len(elsewhere) > 0 && dir == "" {
		return
	}
	r := Reference{Name: name, Certain: len(elsewhere) == 0, Instead: closest(name, slices.Sorted(maps.Keys(near[0].tasks)))}
	r.Problem = fmt.Sprintf("%s has no %s `%s`.", near[0].path, kind.noun, name)
	if r.Instead == "" && len(elsewhere) > 0 {
		r.Problem += " " + elsewhere[0].path + " has one."
	}
	c.report(r)
}
