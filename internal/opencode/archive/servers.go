package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// This file describes an MCP server for the plan.

// runs returns a server's command line, or its URL.
func runs(server *jsonc.Node) string {
	if server.Get("type").Str() == "remote" {
		return server.Get("url").Str()
	}
	var words []string
	for _, item := range server.Get("command").Items() {
		if item.Text == "" || strings.ContainsAny(item.Text, " \t\n\"") {
			words = append(words, strconv.Quote(item.Text))
		} else {
			words = append(words, item.Text)
		}
	}
	return cmp.Or(strings.Join(words, " "), server.Get("command").Str())
}

// rate says whether a server could start here. It runs nothing.
func (i *importer) rate(server *jsonc.Node) string {
	if server.Get("type").Str() == "remote" {
		return "remote"
	}
	command := server.Get("command").Items()
	for _, node := range slices.Concat(command, []*jsonc.Node{server.Get("cwd")}) {
		path := node.Str()[strings.LastIndexByte(node.Str(), '=')+1:]
		if !pathmap.IsAbs(path) || config.HasPlaceholder(path) || len(path) <= len("/c") {
			continue
		}
		if !i.willExist(path) {
			return "needs path fix"
		}
	}
	if len(command) > 0 {
		program := command[0].Text
		if _, found := i.Env.LookPath(program); found || pathmap.IsAbs(program) && !host.Exists(program) {
			return "ready" // It is here, or comes with the import.
		}
	}
	return "needs install"
}

// differences names the fields in which two servers differ, with any secret hidden.
func (i *importer) differences(archived, local *jsonc.Node) []string {
	leaves := func(root *jsonc.Node) (order []string, byPath map[string]*jsonc.Node) {
		byPath = map[string]*jsonc.Node{}
		redact.Walk(root, func(leaf redact.Leaf) {
			if len(leaf.Node.Children) == 0 && leaf.Where != "" {
				order, byPath[leaf.Where] = append(order, leaf.Where), leaf.Node
			}
		})
		return order, byPath
	}
	theirOrder, theirs := leaves(archived)
	ourOrder, ours := leaves(local)
	_, theirsShown := leaves(redact.Hidden(archived))
	_, oursShown := leaves(redact.Hidden(local))
	list := []string{}
	for _, where := range slices.Concat(theirOrder,
		slices.DeleteFunc(ourOrder, func(w string) bool { return theirs[w] != nil })) {
		if redact.Same(theirs[where], ours[where], i.markers) {
			continue
		}
		// Any of these may be a secret.
		if strings.HasPrefix(where, "environment.") || strings.HasPrefix(where, "headers.") {
			theirsShown[where], oursShown[where] = masked(theirs[where]), masked(ours[where])
		}
		list = append(list,
			fmt.Sprintf("%s: %s here, %s in the archive", where, shown(oursShown[where]), shown(theirsShown[where])))
	}
	return list
}

func masked(node *jsonc.Node) *jsonc.Node {
	if node == nil {
		return nil
	}
	return jsonc.NewString("[hidden]")
}

func shown(node *jsonc.Node) string {
	if node == nil {
		return "absent"
	}
	return cmp.Or(node.Text, "empty")
}
