package upgrade

import (
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

func lsp(a *audit) error {
	enabled := func(server *jsonc.Node) bool { return !server.Get("disabled").True() }
	for _, f := range a.configs() {
		servers := f.root.Get("lsp")
		if servers.True() || slices.ContainsFunc(servers.Members(), enabled) {
			a.warn(a.place(f.path, servers.Line),
				`v2 keeps "lsp" in the config, and never starts a language server, `+
					`so the agent gets no diagnostics after an edit.`,
				`Name your type checker and linter in AGENTS.md, so that the agent runs them, and remove "lsp".`)
		}
	}
	return nil
}
