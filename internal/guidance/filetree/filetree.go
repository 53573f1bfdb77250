// Package filetree arranges a project's guidance by the folders that add to an agent's chain.
package filetree

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/lore/lore/discover"
)

// A Tree is all the guidance of a project, by folder.
type Tree struct {
	*discover.Guidance
	Root     *Folder
	Heaviest int // The tokens of the largest chain.

	folders map[string]*Folder // By absolute path.
	atRoot  map[*discover.File]bool
}

// A Folder is the root, or a folder that adds to a chain.
type Folder struct {
	Dir     string
	Chain   *discover.Chain // With several agents, the heaviest.
	Items   []Item
	Folders []*Folder

	parent *Folder
}

// An Item is a file that its folder adds to the chain, or that lies in that folder and is in no chain.
type Item struct {
	File *discover.File
	Cut  *discover.Cut // Where a size cap ends the file; nil if none does.
	Note string        // For a file that is in no chain, when it loads or why it does not.
}

// Of scans a project, and lists each file in the highest folder whose chain holds it.
func Of(ctx context.Context, project *discover.Project) (*Tree, error) {
	guidance, err := project.Scan(ctx)
	if err != nil {
		return nil, err
	}
	root := &Folder{Dir: project.Root, Chain: guidance.Chains[0]}
	t := &Tree{
		Guidance: guidance, Root: root,
		folders: map[string]*Folder{root.Dir: root}, atRoot: map[*discover.File]bool{},
	}
	placed := map[*discover.File]bool{}
	for _, chain := range guidance.Chains {
		folder := t.addChain(chain)
		for _, entry := range chain.Files {
			placed[entry.File] = true
			t.atRoot[entry.File] = t.atRoot[entry.File] || folder == root
			folder.place(entry.File, CutOf(chain, entry.File))
		}
		for _, cut := range chain.Cuts {
			placed[cut.File] = true
			folder.place(cut.File, &cut)
		}
	}
	for _, file := range guidance.Files {
		if !placed[file] {
			t.addNoted(file, file.Reason)
		}
	}
	for _, file := range guidance.Unseen {
		t.addNoted(file, "not loaded: "+file.Reason)
	}
	return t, nil
}

// Loaded tells when an agent that starts in the root loads one of the tree's Files.
func (t *Tree) Loaded(file *discover.File) discover.When {
	if t.atRoot[file] {
		return discover.AtStart
	}
	return discover.ForTarget
}

// Problems returns the scan's warnings, and what it could not follow or read.
func (t *Tree) Problems() (problems []string) {
	problems = append(problems, t.Warnings...)
	for _, broken := range t.Broken {
		place := broken.Name
		if broken.Line > 0 {
			place += fmt.Sprintf(":%d", broken.Line)
		}
		problems = append(problems, place+": "+broken.Message)
	}
	for _, dir := range t.Unreadable {
		problems = append(problems, fmt.Sprintf("the folder %s cannot be read, so its guidance is not shown", dir))
	}
	return problems
}

// CutOf returns where a chain cuts a file, or nil.
func CutOf(chain *discover.Chain, file *discover.File) *discover.Cut {
	for i, cut := range chain.Cuts {
		if cut.File == file {
			return &chain.Cuts[i]
		}
	}
	return nil
}

// addChain returns the folder in which a chain starts, and makes it if need be. Parents come first.
func (t *Tree) addChain(chain *discover.Chain) *Folder {
	folder := t.nearest(chain.Dir)
	if folder.Dir != chain.Dir {
		folder = &Folder{Dir: chain.Dir, Chain: chain, parent: folder}
		folder.parent.Folders = append(folder.parent.Folders, folder)
		t.folders[chain.Dir] = folder
	}
	if chain.Tokens() > folder.Chain.Tokens() {
		folder.Chain = chain
	}
	t.Heaviest = max(t.Heaviest, chain.Tokens())
	return folder
}

func (t *Tree) addNoted(file *discover.File, note string) {
	folder := t.nearest(file.Path)
	folder.Items = append(folder.Items, Item{File: file, Note: note})
}

// nearest returns the deepest folder that holds a path. For a path outside the project, that is the root.
func (t *Tree) nearest(path string) *Folder {
	for ; len(path) > len(t.Root.Dir); path = filepath.Dir(path) {
		if folder := t.folders[path]; folder != nil {
			return folder
		}
	}
	return t.Root
}

// place lists a file of the folder's chain, unless the folder or one above it lists that file already.
func (f *Folder) place(file *discover.File, cut *discover.Cut) {
	for at := f; at != nil; at = at.parent {
		for i, listed := range at.Items {
			if listed.File.Path != file.Path {
				continue
			}
			if listed.Cut == nil {
				at.Items[i].Cut = cut
			}
			return
		}
	}
	f.Items = append(f.Items, Item{File: file, Cut: cut})
}
