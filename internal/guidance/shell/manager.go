package shell

import (
	_ "embed"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed shell.yaml
var knowledgeFile []byte

type lists struct {
	Languages []string
	Wrappers  []Command
	Managers  []Manager
}

var knowledge = sync.OnceValue(func() (known lists) {
	if err := yaml.Unmarshal(knowledgeFile, &known); err != nil {
		panic(err) // The file is embedded, and every test loads it.
	}
	return known
})

// A Manager is a package manager. A project uses one of each ecosystem.
type Manager struct {
	Name      string
	Ecosystem string
	Lockfiles []string
	Scripts   bool // It runs the scripts of package.json.
}

// Managers returns every package manager that lore knows. The caller must not change the list.
func Managers() []Manager { return knowledge().Managers }

// ManagerNamed returns the package manager with a program's name.
func ManagerNamed(program string) (manager Manager, known bool) {
	if i := slices.IndexFunc(Managers(), func(m Manager) bool { return m.Name == program }); i >= 0 {
		return Managers()[i], true
	}
	return Manager{}, false
}

// InstallsProject reports whether a package manager is told to install the project's own dependencies, rather than to
// add one or to install a tool.
func (c Command) InstallsProject() bool {
	if len(c) < 2 || !slices.Contains([]string{"install", "i", "ci", "sync"}, c[1]) {
		return false
	}
	namesPackage := func(word string) bool { return !IsFlag(word) || word == "-g" || word == "--global" }
	return !slices.ContainsFunc(c[2:], namesPackage)
}
