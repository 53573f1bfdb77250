package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

const treeBarWidth = 20

// tree prints the guidance of the whole project.
func (v filesView) tree(ctx context.Context, agent string) error {
	tree, err := filetree.Of(ctx, v.project)
	if err != nil {
		return err
	}
	v.warnAll(tree.Problems())
	if v.json {
		return v.stdout.JSON(treeJSON(tree))
	}

	who := discover.Title(tree.Root.Chain.Agent)
	if agent == discover.All {
		who = "Agents"
	}
	count := term.Count(len(tree.Files), "file")
	v.stdout.Wrap("", fmt.Sprintf("%s can load %s in %s.", who, count, v.env.Tilde(tree.Root.Dir)))
	if len(tree.Files)+len(tree.Unseen) > 0 {
		v.stdout.Wrap("", "A folder's bar is the size, in tokens, of the whole chain that loads there.")
		v.stdout.Printf("\n")
		drawing := treeDrawing{filesView: v, heaviest: max(tree.Heaviest, 1), nameAgents: agent == discover.All}
		drawing.folder(tree.Root, "", "", "./")
	}
	if len(tree.Nested) > 0 {
		v.stdout.Printf("\n")
		v.stdout.Wrap("Nested projects, passed over: ", strings.Join(tree.Nested, ", "))
	}
	return nil
}

type treeDrawing struct {
	filesView
	heaviest   int
	nameAgents bool
}

// folder draws a folder's own line after branch, and the lines below it after indent.
func (d treeDrawing) folder(f *filetree.Folder, branch, indent, label string) {
	tokens, width := f.Chain.Tokens(), treeBarWidth
	agent := ""
	if d.nameAgents {
		agent, width = " "+f.Chain.Agent, treeBarWidth-len(" opencode-v1")
	}
	bar := strings.Repeat("█", (tokens*width+d.heaviest-1)/d.heaviest)
	d.line(branch, indent, label, term.Bold, tokens, term.Green(bar+agent))

	left := len(f.Items) + len(f.Folders)
	next := func() (branch, below string) {
		left--
		if left == 0 {
			return indent + "└─ ", indent + "   "
		}
		return indent + "├─ ", indent + "│  "
	}
	for _, item := range f.Items {
		branch, below := next()
		d.item(f.Dir, item, branch, below)
	}
	for _, child := range f.Folders {
		branch, below := next()
		d.folder(child, branch, below, d.from(f.Dir, child.Dir)+"/")
	}
}

// item draws a file of the folder dir, with its note below it.
func (d treeDrawing) item(dir string, item filetree.Item, branch, below string) {
	scope, note := "", item.Note
	if item.File.Scope != discover.InProject {
		scope = string(item.File.Scope)
	}
	if item.Cut != nil {
		note = describeCut(item.Cut)
	}
	d.line(branch, below, d.from(dir, item.File.Path), term.Cyan, discover.Tokens(item.File.Bytes), term.Dim(scope))
	if note != "" {
		for _, line := range term.Wrap(note, max(d.stdout.Width-term.Width(below)-2, 20)) {
			d.stdout.Printf("%s  %s\n", below, term.Dim(line))
		}
	}
}

// line prints a name and its figures. A name too long for its column gets a line to itself.
func (d treeDrawing) line(branch, below, name string, style func(string) term.Styled, tokens int, tail term.Styled) {
	const tokensWidth = 8
	column := min(d.stdout.Width, 80) - treeBarWidth - tokensWidth - 1
	if term.Width(branch)+term.Width(name) > column {
		d.stdout.Printf("%s%s\n", branch, style(name))
		branch, name = below, ""
	}
	gap := " "
	if tail.String() == "" {
		gap = ""
	}
	name = term.Pad(name, column-term.Width(branch))
	d.stdout.Printf("%s%s%*s%s%s\n", branch, style(name), tokensWidth, term.Thousands(tokens), gap, tail)
}

// from names a path as seen from a folder of the tree.
func (d treeDrawing) from(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, dir+string(filepath.Separator)); ok {
		return filepath.ToSlash(rest)
	}
	rel, err := filepath.Rel(dir, path)
	if err == nil && strings.HasPrefix(path, d.project.Root+string(filepath.Separator)) {
		return filepath.ToSlash(rel)
	}
	return d.show(path)
}

func treeJSON(tree *filetree.Tree) any {
	type chain struct {
		Agent  string   `json:"agent"`
		Dir    string   `json:"dir"`
		Tokens int      `json:"tokens"`
		Files  []string `json:"files"`
	}
	chains, files, misses := []chain{}, []listedFile{}, []unloadedFile{}
	for _, c := range tree.Chains {
		paths := []string{}
		for _, entry := range c.Files {
			paths = append(paths, filepath.ToSlash(entry.Path))
		}
		chains = append(chains, chain{c.Agent, filepath.ToSlash(c.Dir), c.Tokens(), paths})
	}
	for _, file := range tree.Files {
		files = append(files, listFile(file, tree.Loaded(file)))
	}
	for _, file := range tree.Unseen {
		misses = append(misses, unloadedFile{filepath.ToSlash(file.Path), file.Reason})
	}
	return struct {
		Project   string         `json:"project"`
		Files     []listedFile   `json:"files"`
		NotLoaded []unloadedFile `json:"not_loaded"`
		Chains    []chain        `json:"chains"`
		Nested    []string       `json:"nested_projects"`
	}{filepath.ToSlash(tree.Root.Dir), files, misses, chains, append([]string{}, tree.Nested...)}
}
