package archive

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/mention"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// This file holds the archive's settings against this machine, as it will be after the import. It runs nothing.

// A Need is something that the setup needs and this machine lacks.
type Need struct {
	Kind   string `json:"kind"` // path, file, variable, program, package or secret.
	Name   string `json:"name"`
	Where  string `json:"where"` // The first place that has it.
	Advice string `json:"advice"`
}

// An arrival is a tree of settings that the archive brings.
type arrival struct {
	where    string
	dir      string // Where its relative {file:} references start.
	root     *jsonc.Node
	isConfig bool // OpenCode reads it, and expands its placeholders.
}

func (i *importer) need(kind, name, where, advice string) {
	name = secret.Hide(name)
	if key := [2]string{kind, name}; !i.needed[key] {
		i.needed[key], i.plan.Needs = true, append(i.plan.Needs, Need{kind, name, where, advice})
	}
}

func (i *importer) check() {
	env := i.openCodeEnv()
	for _, a := range i.arrivals {
		root := redact.Hidden(a.root)
		i.checkRemapped(a.where, root)
		if a.isConfig {
			i.checkPlaceholders(env, a, root)
			i.checkFiles(a, root)
			i.checkCommands(env, a.where, root)
		}
	}
	if i.wants(TierConfig) {
		i.checkEnvironment(env)
		i.checkPackages()
		i.checkMarkers()
	}
	slices.SortStableFunc(i.plan.Needs, func(a, b Need) int { return cmp.Compare(a.Kind, b.Kind) })
}

// willExist reports whether a file or folder is here, or comes with the import.
func (i *importer) willExist(file string) bool {
	_, err := os.Stat(file)
	return err == nil || slices.ContainsFunc(i.plan.Files, func(item *FileItem) bool {
		return item.Action != Failed && host.Within(filepath.Clean(file), item.Path)
	})
}

func (i *importer) checkPlaceholders(env host.Env, a arrival, root *jsonc.Node) {
	eachInUse(root, nil, func(_ []string, node *jsonc.Node) {
		redact.Placeholders(node.Key+" "+node.Text, "env", func(name string) (string, bool) {
			if env.Get(name) == "" && !i.markers[name] {
				i.need("variable", name, a.where, "It is not set, so OpenCode reads an empty string.")
			}
			return "", false
		})
		expanded := redact.Placeholders(node.Text, "env", func(name string) (string, bool) {
			return i.Env.Home, name == "HOME"
		})
		redact.Placeholders(expanded, "file", func(target string) (string, bool) {
			file := host.Env{Dir: a.dir, Home: i.Env.Home}.Expand(target)
			if !strings.Contains(target, "{env:") && !i.willExist(file) {
				i.need("file", i.Env.Tilde(file), a.where, "Without it OpenCode 2 reads an empty string, and 1 fails.")
			}
			return "", false
		})
	})
}

// eachInUse visits a tree, less the servers, formatters and agents that are switched off.
func eachInUse(node *jsonc.Node, steps []string, visit func(steps []string, node *jsonc.Node)) {
	if node.Get("enabled").False() || node.Get("disabled").True() || node.Get("disable").True() {
		return
	}
	visit(steps, node)
	for _, child := range node.Children {
		eachInUse(child, append(slices.Clip(steps), child.Key), visit)
	}
}

// checkFiles looks for what the config names by an absolute path, and for its own plugins. Other relative paths start
// in a project.
func (i *importer) checkFiles(a arrival, root *jsonc.Node) {
	plugins := pathSettings(root, "plugin", "plugins")
	for _, node := range append(pathSettings(root, "instructions", "skills", "reference", "references"), plugins...) {
		written := strings.TrimPrefix(node.Text, "file://")
		isOwn := slices.Contains(plugins, node) && strings.HasPrefix(written, ".")
		if config.HasPlaceholder(written) || !isOwn && !pathmap.IsAbs(written) && !strings.HasPrefix(written, "~/") {
			continue
		}
		if wildcard := strings.IndexAny(written, "*?{["); wildcard >= 0 {
			written = path.Dir(written[:wildcard] + "x")
		}
		if file := (host.Env{Dir: a.dir, Home: i.Env.Home}).Expand(written); !i.willExist(file) {
			i.need("file", i.Env.Tilde(file), a.where, "OpenCode passes it over without a word.")
		}
	}
}

// checkCommands looks for the programs of servers, formatters and the shell, and for the files of the home in their
// arguments.
func (i *importer) checkCommands(env host.Env, where string, root *jsonc.Node) {
	eachInUse(root, nil, func(steps []string, node *jsonc.Node) {
		words := node.Get("command").Items()
		if len(steps) == 0 && node.Get("shell").Is(jsonc.String) {
			words = []*jsonc.Node{node.Get("shell")}
		}
		if len(words) == 0 {
			return
		}
		if program := words[0].Str(); !config.HasPlaceholder(program) && !i.canRun(env, program) {
			i.need("program", i.Env.Tilde(program), where, "Install it, or correct the setting.")
		}
		for _, word := range append(slices.Clone(words[1:]), node.Get("cwd")) {
			for _, file := range i.homePathsIn(word.Str()) {
				if !i.willExist(file) {
					i.need("file", i.Env.Tilde(file), where, "A command names it.")
				}
			}
		}
	})
}

func (i *importer) canRun(env host.Env, program string) bool {
	_, found := env.LookPath(program)
	return found || filepath.IsAbs(program) && !host.Exists(program) && i.willExist(program) ||
		!pathmap.IsAbs(program) && strings.Contains(program, "/") // This one is a project's.
}

// homePathsIn returns the paths below the home that an argument names.
func (i *importer) homePathsIn(argument string) (files []string) {
	const spaceless = "/\x00" // Stands for the home, whose name may have spaces.
	if strings.HasPrefix(argument, i.Env.Home+"/") && i.willExist(argument) {
		return nil
	}
	argument = strings.NewReplacer(i.Env.Home+"/", spaceless+"/", "{env:HOME}/", spaceless+"/").Replace(argument)
	for _, m := range mention.InText(argument) {
		switch rest, inHome := strings.CutPrefix(m.Path, spaceless); {
		case m.Base == mention.Config:
			files = append(files, filepath.Join(i.ConfigDir, m.Path))
		case inHome || m.Base == mention.Home:
			files = append(files, filepath.Join(i.Env.Home, rest))
		}
	}
	return files
}

func (i *importer) checkEnvironment(env host.Env) {
	if member := i.in.Manifest.ExplicitConfig; member != "" && env.Get(explicitVariable) != i.pathOf(member) {
		i.need("variable", explicitVariable, label(member),
			"OpenCode loads this file only if the variable is "+i.pathOf(member)+".")
	}
	for _, name := range i.in.Manifest.ServiceVariables {
		if env.Get(name) == "" {
			i.need("variable", name, "the source's service", `Store it with "opencode service set env NAME VALUE".`)
		}
	}
}

// checkPackages looks for the dependencies of plugins and tools, which never travel.
func (i *importer) checkPackages() {
	for _, folder := range []string{TierConfig, homeConfig} {
		member, ok := i.in.Member(folder + "/package.json")
		if !ok {
			continue
		}
		doc, err := parseMember(member)
		if err != nil {
			continue
		}
		for _, dependency := range doc.Root.Get("dependencies").Members() {
			if i.imported[dependency.Key] && !host.Exists(i.pathOf(folder+"/node_modules/"+dependency.Key)) {
				i.need("package", dependency.Key, label(member.Path),
					fmt.Sprintf("A script imports it. Run npm install in %s.", i.Env.Tilde(i.pathOf(folder))))
			}
		}
	}
}

// checkMarkers finds the secrets that were replaced in a file in which no variable can stand for them.
func (i *importer) checkMarkers() {
	for _, r := range i.in.Manifest.ConfigRedactions {
		_, restored := i.restored.Config[r.Name]
		kept := slices.ContainsFunc(i.plan.Files, func(item *FileItem) bool {
			return item.Path == i.pathOf(r.File) && item.Action == Unchanged
		})
		if tierOf(r.File) == TierConfig && !i.isConfig(r.File) && !restored && !kept {
			i.need("secret", r.Name, label(r.File),
				"OpenCode expands {env:} only in its own config. "+
					"Unless this file's reader does too, put the value back.")
		}
	}
}
