package archive

import (
	"bytes"
	"path"
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
)

// The format parts a config from its servers, which loses their place and their layout. So lore adds the config as it
// was written. An import takes only the form from that copy: what it says must be in the two parts as well.

func asWrittenName(member string) string { return "mcp/as-written/" + path.Base(member) }

// addAsWritten adds a main config with the given servers, whose secrets have been replaced, back in their places.
func (e *exporter) addAsWritten(file sourceConfig, redacted []*jsonc.Node) error {
	if len(file.servers) == 0 || !e.wants(TierConfig) {
		return nil
	}
	file.uncut()
	mcpconfig.Drop(file.doc.Root, func(server *jsonc.Node) bool { return !slices.Contains(redacted, server) })
	return e.addBytes(TierMCP, asWrittenName(file.name), file.mode, file.doc.Bytes())
}

// asWritten returns a main config with its servers in it, fitted to this machine, or nil if the archive has none.
func (i *importer) asWritten(member ocm.Member) *jsonc.Document {
	whole, ok := i.in.Member(asWrittenName(member.Path))
	if !ok || !i.wants(TierMCP) {
		return nil
	}
	doc, err := parseMember(whole)
	settings, settingsErr := parseMember(member)
	if err != nil || settingsErr != nil {
		return nil
	}
	rest := cloned(doc)
	if mcpconfig.Cut(rest.Root); !bytes.Equal(rest.Bytes(), settings.Bytes()) {
		return nil
	}
	i.remap(doc.Root)
	i.relocate(doc.Root)
	for _, server := range mcpconfig.List(doc.Root) {
		i.relocate(server.Node)
	}
	redact.Restore(doc.Root, i.restored.Config)
	return doc
}

// A waitingServer stands in a config that came as it was written, and stays only if the plan adds it.
type waitingServer struct {
	mcpconfig.Server
	file *liveConfig
}

func (i *importer) isWaiting(node *jsonc.Node) bool {
	return slices.ContainsFunc(i.waiting, func(w waitingServer) bool { return w.Node == node })
}

// claimWaiting returns the file in which a server is waiting, and the server there, or else nil.
func (i *importer) claimWaiting(incoming mcpconfig.Server) (*liveConfig, mcpconfig.Server) {
	for n, w := range i.waiting {
		if w.Key == incoming.Key && redact.Same(incoming.Node, w.Neutral().Node, nil) {
			i.waiting = slices.Delete(i.waiting, n, n+1)
			return w.file, w.Server
		}
	}
	return nil, mcpconfig.Server{}
}

// dropWaiting takes the waiting servers of a name out of their files.
func (i *importer) dropWaiting(named func(name string) bool) {
	i.waiting = slices.DeleteFunc(i.waiting, func(w waitingServer) bool {
		mcpconfig.Drop(w.file.doc.Root, func(server *jsonc.Node) bool { return server == w.Node && named(w.Key) })
		return named(w.Key)
	})
}
