package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
)

const treeBarWidth = 20

// A treeFolder is a folder that adds to a chain.
type treeFolder struct {
	dir     string
	chain   *discover.Chain // With several agents, the heaviest.
	parent  *treeFolder
	files   []treeFile
	folders []*treeFolder
}

// A treeFile is a file that its folder adds to the chain, or that lies in that folder and is in no chain.
type treeFile struct {
	file *discover.File
	note string
}

// tree prints the guidance of the whole project.
func (v filesView) tree(ctx context.Context, agent string) error {
	guidance, err := v.project.Scan(ctx)
	if err != nil {
		return err
	}
	v.warnAll(guidance.Warnings)
	for _, broken := range guidance.Broken {
		if broken.Line > 0 {
			broken.Name += fmt.Sprintf(":%d", broken.Line)
		}
		v.warnf("%s: %s", broken.Name, broken.Message)
	}
	for _, dir := range guidance.Unreadable {
		v.warnf("the folder %s cannot be read, so its guidance is not shown", dir)
	}
	if v.json {
		return v.stdout.JSON(treeJSON(guidance, v.project.Root))
	}

	who := discover.Title(guidance.Chains[0].Agent)
	if agent == discover.All {
		who = "Agents"
	}
	v.stdout.Wrap("", fmt.Sprintf("%s can load %s in %s.", who, term.Count(len(guidance.Files), "file"), v.env.Tilde(v.project.Root)))
	if len(guidance.Files)+len(guidance.Unseen) > 0 {
		v.stdout.Wrap("", "A folder's bar is the size, in tokens, of the whole chain that loads there.")
		v.stdout.Printf("\n")
		v.drawTree(guidance, agent == discover.All)
	}
	if len(guidance.Nested) > 0 {
		v.stdout.Printf("\n")
		v.stdout.Wrap("Nested projects, passed over: ", strings.Join(guidance.Nested, ", "))
	}
	return nil
}

func (v filesView) drawTree(guidance *discover.Guidance, nameAgents bool) {
	d := treeDrawing{filesView: v, heaviest: 1, nameAgents: nameAgents}
	for _, chain := range guidance.Chains {
		d.heaviest = max(d.heaviest, chain.Tokens())
	}
	d.folder(growTree(guidance, v.project.Root), "", "", "./")
}

func growTree(guidance *discover.Guidance, root string) *treeFolder {
	folders := map[string]*treeFolder{root: {dir: root, chain: guidance.Chains[0]}}
	nearest := func(path string) *treeFolder {
		for folders[path] == nil && len(path) > len(root) {
			path = filepath.Dir(path)
		}
		if folder := folders[path]; folder != nil {
			return folder
		}
		return folders[root]
	}
	placed := map[*discover.File]bool{}
	for _, chain := range guidance.Chains {
		folder := nearest(chain.Dir)
		if folder.dir != chain.Dir {
			folder = &treeFolder{dir: chain.Dir, chain: chain, parent: folder}
			folder.parent.folders, folders[chain.Dir] = append(folder.parent.folders, folder), folder
		}
		if chain.Tokens() > folder.chain.Tokens() {
			folder.chain = chain
		}
		for _, entry := range chain.Files {
			placed[entry.File] = true
			folder.place(entry.File, cutOf(chain, entry.File))
		}
		for _, cut := range chain.Cuts {
			placed[cut.File] = true
			folder.place(cut.File, &cut)
		}
	}
	for _, file := range guidance.Files {
		if folder := nearest(file.Path); !placed[file] {
			folder.files = append(folder.files, treeFile{file, file.Reason})
		}
	}
	for _, file := range guidance.Unseen {
		folder := nearest(file.Path)
		folder.files = append(folder.files, treeFile{file, "not loaded: " + file.Reason})
	}
	return folders[root]
}

// place lists a file of the folder's chain, unless the folder or one above it lists that file already.
func (f *treeFolder) place(file *discover.File, cut *discover.Cut) {
	note := ""
	if cut != nil {
		note = describeCut(cut) + " by " + cut.Limit
	}
	for at := f; at != nil; at = at.parent {
		for i := range at.files {
			if listed := &at.files[i]; listed.file.Path == file.Path {
				if listed.note == "" {
					listed.note = note
				}
				return
			}
		}
	}
	f.files = append(f.files, treeFile{file, note})
}

type treeDrawing struct {
	filesView
	heaviest   int
	nameAgents bool
}

// folder draws a folder's own line after branch, and the lines below it after indent.
func (d treeDrawing) folder(f *treeFolder, branch, indent, label string) {
	tokens, width := f.chain.Tokens(), treeBarWidth
	agent := ""
	if d.nameAgents {
		agent, width = " "+f.chain.Agent, treeBarWidth-len(" opencode-v1")
	}
	bar := strings.Repeat("█", (tokens*width+d.heaviest-1)/d.heaviest)
	d.line(branch, indent, label, term.Bold, tokens, term.Green(bar+agent))

	left := len(f.files) + len(f.folders)
	next := func() (branch, below string) {
		if left--; left == 0 {
			return indent + "└─ ", indent + "   "
		}
		return indent + "├─ ", indent + "│  "
	}
	for _, item := range f.files {
		branch, below := next()
		scope := ""
		if item.file.Scope != discover.InProject {
			scope = string(item.file.Scope)
		}
		d.line(branch, below, d.from(f.dir, item.file.Path), term.Cyan, discover.Tokens(item.file.Bytes), term.Dim(scope))
		if item.note != "" {
			for _, line := range term.Wrap(item.note, max(d.stdout.Width-term.Width(below)-2, 20)) {
				d.stdout.Printf("%s  %s\n", below, term.Dim(line))
			}
		}
	}
	for _, child := range f.folders {
		branch, below := next()
		d.folder(child, branch, below, d.from(f.dir, child.dir)+"/")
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
	d.stdout.Printf("%s%s%*s%s%s\n", branch, style(term.Pad(name, column-term.Width(branch))), tokensWidth, thousands(tokens), gap, tail)
}

// from names a path as seen from a folder of the tree.
func (d treeDrawing) from(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, dir+string(filepath.Separator)); ok {
		return filepath.ToSlash(rest)
	}
	if rel, err := filepath.Rel(dir, path); err == nil && strings.HasPrefix(path, d.project.Root+string(filepath.Separator)) {
		return filepath.ToSlash(rel)
	}
	return d.show(path)
}

func treeJSON(guidance *discover.Guidance, root string) any {
	type chain struct {
		Agent  string   `json:"agent"`
		Dir    string   `json:"dir"`
		Tokens int      `json:"tokens"`
		Files  []string `json:"files"`
	}
	chains, files, misses := []chain{}, []listedFile{}, []unloadedFile{}
	atRoot := map[*discover.File]bool{}
	for _, c := range guidance.Chains {
		paths := []string{}
		for _, entry := range c.Files {
			paths = append(paths, filepath.ToSlash(entry.Path))
			atRoot[entry.File] = atRoot[entry.File] || c.Dir == root
		}
		chains = append(chains, chain{c.Agent, filepath.ToSlash(c.Dir), c.Tokens(), paths})
	}
	for _, file := range guidance.Files {
		loaded := discover.ForTarget
		if atRoot[file] {
			loaded = discover.AtStart
		}
		files = append(files, listFile(file, loaded))
	}
	for _, file := range guidance.Unseen {
		misses = append(misses, unloadedFile{filepath.ToSlash(file.Path), file.Reason})
	}
	return struct {
		Project   string         `json:"project"`
		Files     []listedFile   `json:"files"`
		NotLoaded []unloadedFile `json:"not_loaded"`
		Chains    []chain        `json:"chains"`
		Nested    []string       `json:"nested_projects"`
	}{filepath.ToSlash(root), files, misses, chains, append([]string{}, guidance.Nested...)}
}
