package upgrade

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/script"
)

//go:embed v1_interface.yaml
var interfaceYAML []byte

type v1Interface struct {
	Commands, Flags map[string]string
	Routes          []string
}

var interfaceV1 = sync.OnceValue(func() (table v1Interface) {
	if err := yaml.Unmarshal(interfaceYAML, &table); err != nil {
		panic(err)
	}
	return table
})

var (
	// opencode in the place of a command: at the start of a line or a string, or after an operator, a keyword, a
	// wrapper or an assignment. The group is its arguments.
	invocation = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?:^|[;&|(`\"'\\[]|" +
			"\\b(?:then|do|if|exec|nohup|time|run:|timeout \\S+|\\w+=\\S*)\\s)" +
			"[\\s@-]*(?:[\\w~$./{}]*/)?opencode((?:[\\s,\"'\\[]+[^\\s,\"'\\[\\];&|)`]+)+)")
	})
	// An address on v1's port, or in a variable that is named for OpenCode. The group is the first name of the route.
	route = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)(?::4096|:-4096\}|\$\{?[\w.]*opencode_?(?:\w*url|port|server|host|api)\w*\}?)"?/(\w+)`)
	})
	onlyPrints = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s@]*(?:#|//|/?\*|(?:echo|printf|print|console\.\w+|(?:- )?name:)[ (][^$|]*$)`)
	})
)

func v1Script(a *audit) error {
	paths, err := a.projectFiles(isScript)
	for _, dir := range a.dirs {
		paths = append(paths, scripts(dir, "plugin", "plugins", "tool", "tools")...)
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		data, _ := host.ReadFile(path, config.MaxSize) // A larger one is generated.
		if !bytes.Contains(bytes.ToLower(data), []byte("opencode")) {
			continue
		}
		lines := strings.Split(strings.ReplaceAll(string(host.Decode(data)), "\r\n", "\n"), "\n")
		for n := 0; n < len(lines); n++ {
			at, line := a.place(path, n+1), lines[n]
			for ; strings.HasSuffix(line, `\`) && n+1 < len(lines); n++ {
				line = strings.TrimSuffix(line, `\`) + " " + lines[n+1]
			}
			if !onlyPrints().MatchString(line) {
				a.checkCalls(at, line)
			}
		}
	}
	return err
}

func isScript(path string) bool {
	name := filepath.Base(path)
	return script.IsSource(name) || slices.Contains([]string{"Makefile", "justfile", "package.json"}, name) ||
		slices.Contains([]string{".sh", ".bash", ".zsh", ".fish", ".ps1", ".py", ".mk"}, filepath.Ext(name)) ||
		filepath.Base(filepath.Dir(path)) == "workflows" && strings.HasSuffix(name, "ml") || name == ".gitlab-ci.yml" ||
		filepath.Ext(name) == "" && slices.Contains([]string{"bin", "scripts"}, filepath.Base(filepath.Dir(path)))
}

func (a *audit) checkCalls(at report.Place, line string) {
	table := interfaceV1()
	for _, match := range invocation().FindAllStringSubmatch(line, -1) {
		words := strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune(" \t,\"'[", r) })
		for n, word := range words {
			call := strings.Join(words[:n+1], " ")
			successor, gone := table.Commands[call]
			if flag, _, _ := strings.Cut(word, "="); !gone {
				call = words[0] + " " + flag
				successor, gone = table.Flags[call]
			}
			if gone {
				a.reportCall(at, call, successor)
			}
		}
	}
	if match := route().FindStringSubmatch(line); match != nil && slices.Contains(table.Routes, match[1]) {
		a.add(finding{
			severity: report.Warning, at: at, cause: "route", subject: "/" + match[1],
			message: "This calls v1's route /" + match[1] + ". v2 answers it with status 200 and its web page.",
			remedy:  "v2's routes are below /api, and take other bodies. Its /openapi.json lists them.",
		})
	}
}

func (a *audit) reportCall(at report.Place, call, successor string) {
	remedy := "Use " + successor + "."
	if successor == "" {
		remedy = "It has no replacement."
	}
	a.warn(at, "This runs "+code("opencode "+call)+", which v2 does not have.", remedy)
}
