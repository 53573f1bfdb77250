// Package permission decides a request as OpenCode would: v2 as of 2.2.5, and v1 as of 1.19.5.
//
// [Load] gathers the rules for a directory, and [Rules.Decide] answers a request with the rules that led there.
// Plugins, saved "always" approvals and an organisation's remote config are not seen.
package permission

import (
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/opencode/config"
)

// Rules is what one version of OpenCode goes by when it starts in a directory.
type Rules struct {
	Setup    *config.Setup
	Shared   []*Rule   // The user's top-level rules, in order.
	Agents   []*Agent  // Those that exist, built-in ones first.
	Default  string    // The agent of a session that names none.
	Problems []Problem // v2 runs without what they name. v1 refuses to start, and the rules here are those of the rest.

	start, root, home string // root is "" outside a repository.
	policies          []*Rule
	byName            map[string]*Agent
}

// An Agent has a complete list of rules, of which the last that matches wins.
type Agent struct {
	Name  string
	Rules []*Rule

	subagent, hidden bool
}

// Load reads the rules for env.Dir.
func Load(env host.Env, version config.Version) *Rules { return LoadUnder(env, version, nil) }

// LoadUnder is [Load] with other texts for some files.
func LoadUnder(env host.Env, version config.Version, overlay config.Overlay) *Rules {
	env.Dir = host.RealPath(env.Dir)
	r := &Rules{start: env.Dir, home: env.Home, byName: map[string]*Agent{}}
	if version == config.V1 {
		r.root = repository.Around(env.Dir).Top
		r.loadV1(env, overlay)
	} else {
		r.root = rootV2(env.Dir)
		r.loadV2(env, overlay)
	}
	return r
}

// Root returns the top of the repository, or "" outside one.
func (r *Rules) Root() string { return r.root }

// Start returns the real path of the folder that OpenCode starts in.
func (r *Rules) Start() string { return r.start }

// StartedIn returns the same rules for a session that starts in another folder of the repository.
func (r *Rules) StartedIn(dir string) *Rules {
	moved := *r
	moved.start = dir
	return &moved
}

// Agent returns the agent with the given name, or nil.
func (r *Rules) Agent(name string) *Agent {
	return r.byName[name]
}

func (r *Rules) addAgent(agent *Agent) {
	r.Agents, r.byName[agent.Name] = append(r.Agents, agent), agent
}

// AgentNames returns the names of the agents.
func (r *Rules) AgentNames() (names []string) {
	for _, agent := range r.Agents {
		names = append(names, agent.Name)
	}
	return names
}

// chooseDefault takes the wanted agent if a session can start with it, else "build", else the first that can.
func (r *Rules) chooseDefault(wanted string) {
	r.Default = "build"
	for _, agent := range slices.Concat([]*Agent{r.Agent(wanted), r.Agent("build")}, r.Agents) {
		if agent != nil && !agent.subagent && !agent.hidden {
			r.Default = agent.Name
			return
		}
	}
}

// rootV2 also knows Mercurial, where that is nearer than git.
func rootV2(dir string) string {
	for _, above := range host.Upward(dir, "") {
		if host.Exists(filepath.Join(above, ".git")) {
			return repository.Around(above).Top
		} else if host.Exists(filepath.Join(above, ".hg")) {
			return above
		}
	}
	return ""
}
