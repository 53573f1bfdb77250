package change

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/lore/lore/discover"
)

// A Load is a file or a skill that an agent starts or stops getting.
type Load struct {
	Agent  string `json:"agent"`
	Path   string `json:"path"`
	Change string `json:"change"` // "starts" or "stops".
}

func compareLoads(before, after *discover.Guidance) []Load {
	loads, was, is := []Load{}, written(before), written(after)
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		for _, agent := range discover.Agents() {
			gets := func(file *discover.File) bool { return file != nil && slices.Contains(file.Agents, agent) }
			if gets(is[name]) != gets(was[name]) {
				loads = append(loads,
					Load{agent, name, map[bool]string{true: "starts", false: "stops"}[gets(is[name])]})
			}
		}
	}
	return loads
}

// A Cost is the size, in tokens, of the project's part of one chain.
type Cost struct {
	Agent  string `json:"agent"`
	Dir    string `json:"dir"` // From the project's root.
	Before int    `json:"before"`
	After  int    `json:"after"`
	Cap    *Cap   `json:"cap,omitempty"` // The fullest, if the agent has one.

	inherited bool // The chain of the folder above changes by as much.
}

// A Cap is how much of an agent's limit is taken after the change.
type Cap struct {
	Limit string `json:"limit"`
	Used  int64  `json:"used"`
	Most  int64  `json:"most"`
	Unit  string `json:"unit"`
}

// chains holds one agent's, by folder.
type chains map[string]*discover.Chain

func chainsOf(root, agent string, guidance *discover.Guidance) chains {
	found := chains{}
	for _, chain := range guidance.Chains {
		if dir, err := filepath.Rel(root, chain.Dir); err == nil && chain.Agent == agent {
			found[filepath.ToSlash(dir)] = chain
		}
	}
	return found
}

// at returns the chain of a folder. One that adds nothing has that of the folder above.
func (c chains) at(dir string) *discover.Chain {
	for c[dir] == nil && dir != "." {
		dir = path.Dir(dir)
	}
	return c[dir]
}

func (c chains) bytes(dir string) (sent int64) {
	for _, entry := range c.at(dir).Files {
		if !entry.IsUsers() {
			sent += entry.Sent
		}
	}
	return sent
}

func compareCosts(root string, before, after *discover.Guidance) []Cost {
	costs := []Cost{}
	for _, agent := range discover.Agents() {
		was, is := chainsOf(root, agent, before), chainsOf(root, agent, after)
		growth := func(dir string) int64 { return is.bytes(dir) - was.bytes(dir) }
		dirs := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
		slices.Sort(dirs)
		for _, dir := range slices.Compact(dirs) {
			cost := Cost{
				Agent: agent, Dir: dir, Before: discover.Tokens(was.bytes(dir)),
				After: discover.Tokens(is.bytes(dir)),
			}
			if cost.Before != cost.After {
				cost.Cap, cost.inherited = fullest(is.at(dir).Caps), dir != "." && growth(dir) == growth(path.Dir(dir))
				costs = append(costs, cost)
			}
		}
	}
	return costs
}

func fullest(caps []discover.Cap) (most *Cap) {
	for _, c := range caps {
		if !c.File.IsUsers() && c.Most > 0 && (most == nil || c.Used*most.Most > most.Used*c.Most) {
			most = &Cap{c.Limit, c.Used, c.Most, c.Unit}
		}
	}
	return most
}
