package stale

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

func (c *checker) checkScript(program string, args []string, dir string) {
	args, folder, moved := cutOption(args, "-C", "--dir", "--prefix", "--cwd")
	if moved {
		dir = c.enter(dir, folder)
	}
	if program == "pnpm" && len(args) > 2 && args[0] == "workspace" {
		c.report(Reference{
			Name: "workspace", Problem: "pnpm has no command `workspace`.", Instead: "--filter", Certain: true,
		})
		return
	}
	// After a filter that comes first, pnpm runs only scripts.
	onlyScripts := program == "pnpm" && len(args) > 0 && (strings.HasPrefix(args[0], "--filter") || args[0] == "-F")
	args, pkg, filtered := cutOption(args, "--filter", "-F", "--workspace", "workspace")
	if filtered {
		dir = c.checkFilter(strings.Trim(pkg, `"'`))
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
	case onlyScripts && !explicit && !slices.Contains(cues().Builtins, name) && !slices.Contains(cues().Programs, name):
		c.checkTask(packageJSON, name, dir)
	case onlyScripts && !explicit && slices.Contains(cues().Programs, name) &&
		!c.manifest(packageJSON, dir).defines(name):
		c.report(Reference{
			Name:    name,
			Problem: "After --filter pnpm runs a script, and " + dir + " has no " + quote(name) + ".",
			Instead: "exec " + name,
		})
	case program != "npm" && (!explicit || program != "pnpm") && c.isInstalled(name):
	case !explicit && (slices.Contains(cues().Builtins, name) || slices.Contains(cues().Programs, name)):
	default:
		c.checkTask(packageJSON, name, dir)
	}
}

// checkFilter returns the folder of the package that a workspace filter names, or "?".
func (c *checker) checkFilter(filter string) string {
	dir := c.packageDir(filter)
	scope, _, scoped := strings.Cut(filter, "/")
	if _, plain := asPath(strings.TrimPrefix(filter, "@")); dir != "?" || !scoped || !plain || filter[0] != '@' ||
		c.doubtful(filter) {
		return dir
	}
	var names []string
	for _, m := range c.manifests(packageJSON) {
		if strings.HasPrefix(m.name, scope+"/") {
			names = append(names, m.name)
		}
	}
	if len(names) > 0 && !strings.Contains(filter, "package") {
		c.report(Reference{Name: filter, Problem: "No package of the workspace is called " + quote(filter) + "."})
	}
	return dir
}

func (c *checker) checkTarget(program string, args []string, dir string) {
	args, folder, moved := cutOption(args, "-C", "--directory")
	if moved {
		dir = c.enter(dir, folder)
	}
	// In a sentence or an untagged block, "make sure that" and "just run it" are English.
	prose := len(args) > 2 && c.block.Language == "" &&
		!slices.ContainsFunc(args[1:], func(arg string) bool { return strings.ContainsAny(arg, "-=/<") })
	args = slices.DeleteFunc(slices.Clone(args),
		func(arg string) bool { return strings.Contains(arg, "=") || strings.HasPrefix(arg, "-j") })
	if len(args) > 0 && dir != "?" && !prose {
		c.checkTask(map[string]*manifestKind{"make": makefile, "just": justfile, "task": taskfile}[program], args[0],
			dir)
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
	if len(near) == 0 {
		c.checkFolderOfTask(kind, name, dir)
		return
	}
	if m := near[0]; m.fault != nil && !c.Loose {
		c.report(Reference{
			Name: m.path,
			Problem: fmt.Sprintf("%s cannot be parsed (%v), so its %ss are not checked.", m.path, m.fault,
				kind.noun),
		})
	}
	// A command that names its folder is about that folder, even where the folder is an example.
	doubtful := c.doubtful(name) && (path.Dir(near[0].path) != dir || dir == "." || isMadeUp(name))
	if slices.ContainsFunc(near, defines) || doubtful && !near[0].onceDefined(name) {
		return
	}
	// Where the text names no folder, a task that some other manifest has may be meant to run there.
	elsewhere := slices.DeleteFunc(c.manifests(kind), func(m *manifest) bool { return !defines(m) })
	if len(elsewhere) > 0 && dir == "" {
		return
	}
	r := Reference{
		Name: name, Certain: len(elsewhere) == 0, Instead: c.closest(name, slices.Sorted(maps.Keys(near[0].tasks))),
	}
	r.Problem = fmt.Sprintf("%s has no %s `%s`.", near[0].path, kind.noun, name)
	if r.Instead == "" && len(elsewhere) > 0 {
		r.Problem += " " + elsewhere[0].path + " has one."
	}
	if r.Certain && r.Instead != "" && kind == packageJSON && near[0].renamed(name, r.Instead) {
		r.Old, r.New = name, r.Instead
	}
	c.report(r)
}

// checkFolderOfTask reports a task that the text says to run in the root, which has no manifest of its kind.
func (c *checker) checkFolderOfTask(kind *manifestKind, name, dir string) {
	if dir != "." || c.doubtful(name) {
		return
	}
	for _, m := range c.manifests(kind) {
		if m.tasks[name] {
			c.report(Reference{
				Name: name,
				Problem: fmt.Sprintf("The root has no %s. %s has the %s `%s`.", kind.names[0], m.path, kind.noun,
					name),
			})
			return
		}
	}
}
