package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
)

const maxProjectBytes = 256 << 20

// storedProject is one member of the memories tier.
type storedProject struct {
	Version int `json:"version"`
	index.Project
}

func (e *exporter) memories(ctx context.Context) error {
	store, err := index.Open(ctx, e.StoreDir)
	if err != nil {
		return err
	}
	defer store.Close()
	projects, err := store.Projects(ctx)
	if err != nil {
		return err
	}
	for n, listed := range projects {
		project, err := store.Load(ctx, listed.Root)
		if err != nil {
			return err
		}
		err = e.addScanned(ctx, TierMemories, fmt.Sprintf("memories/%d.json", n+1),
			0o644, encoded(storedProject{1, project}))
		if err != nil {
			return err
		}
	}
	return nil
}

func readMemories(in *ocm.Archive) (projects []index.Project, err error) {
	for _, member := range in.Tier(TierMemories) {
		var stored storedProject
		if err := decode(member, maxProjectBytes, &stored); err != nil {
			return nil, err
		}
		if err := checkVersion(member.Path, stored.Version); err != nil {
			return nil, err
		}
		projects = append(projects, stored.Project)
	}
	return projects, nil
}

// Searchable verifies an archive, and returns its stored projects, under their roots on the source machine, and its
// AGENTS.md. Either may be absent. It writes nothing, and never decrypts.
func Searchable(ctx context.Context, path string) (projects []index.Project, agentsMD []byte, err error) {
	const agentsName = "config/AGENTS.md"
	in, err := open(ctx, Machine{Limits: ocm.DefaultLimits()}, path, func(member string) bool {
		return member == agentsName || tierOf(member) == TierMemories
	})
	if limit, ok := errors.AsType[*ocm.LimitError](err); ok {
		return nil, nil, fmt.Errorf(`%s unpacks past the limit of %s; take its memories with "lore archive import", `+
			"whose limits can be raised", path, limit.Limit)
	} else if err != nil {
		return nil, nil, err
	}
	defer in.Close()
	projects, err = readMemories(in)
	if member, ok := in.Member(agentsName); ok && err == nil {
		agentsMD, err = member.Bytes(2 << 20)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return projects, agentsMD, nil
}

// A MemoriesItem is the memories of one project. Source and Project are both "" for the user's own.
type MemoriesItem struct {
	Source  string `json:"source"`
	Project string `json:"project"` // Its root on this machine.
	Outcome
	Added     int `json:"added"`
	Unchanged int `json:"unchanged"`
	Kept      int `json:"kept"` // Here with another text, which stays.

	additions index.Project
}

func (i *importer) memories(ctx context.Context) error {
	projects, err := readMemories(i.in)
	if err != nil || len(projects) == 0 {
		return err
	}
	store, err := index.Open(ctx, i.StoreDir)
	if err != nil {
		return err
	}
	defer store.Close()
	merged := map[string]*index.Project{} // Two clones of the source can meet in one here.
	for _, project := range projects {
		item := &MemoriesItem{Source: project.Root}
		i.plan.Memories = append(i.plan.Memories, item)
		if !i.moveProject(ctx, &project) {
			item.Outcome = Outcome{Skip, detached}
			continue
		}
		if item.Project = project.Root; merged[project.Root] == nil {
			local, err := store.Load(ctx, project.Root)
			if err != nil {
				return err
			}
			merged[project.Root] = &local
		}
		item.additions, item.Kept = mergeProject(merged[project.Root], project)
		item.Added = len(item.additions.Memories)
		item.Unchanged = len(project.Memories) - item.Added - item.Kept
		if item.Action = Unchanged; item.Added > 0 {
			item.Action = Merge
		}
		if item.Kept > 0 {
			item.Reason = "this machine keeps its own text of " + term.Count(item.Kept, "memory")
		}
	}
	return nil
}

// moveProject gives a project its root and paths on this machine, and reports false if it has no place here.
func (i *importer) moveProject(ctx context.Context, project *index.Project) bool {
	rules := i.paths
	if source := project.Root; source != "" {
		place := i.place(ctx, pathmap.Project{
			Source: source, Origin: pathmap.NormalOrigin(project.Origin), RootCommit: project.RootCommit,
		})
		if place.Target == "" {
			return false
		}
		project.Root = journal.Resolve(place.Target)
		rules = append(pathmap.Rules{{From: source, To: project.Root}}, rules...)
	}
	move := func(path string) string {
		moved, _ := rules.Apply(path)
		return cmp.Or(filepath.ToSlash(moved), path)
	}
	for n, file := range project.Files {
		project.Files[n].Path = move(file.Path)
	}
	for n, memory := range project.Memories {
		project.Memories[n].Path = move(memory.Path)
		for k, where := range memory.AppliesTo {
			memory.AppliesTo[k] = move(where)
		}
	}
	return true
}

// mergeProject adds to local the memories and files that it lacks, and returns them. Kept counts the memories of which
// it has another text.
func mergeProject(local *index.Project, incoming index.Project) (added index.Project, kept int) {
	added = index.Project{Root: local.Root, Origin: incoming.Origin, RootCommit: incoming.RootCommit}
	texts, places, files := map[string]string{}, map[[2]string]bool{}, map[string]bool{}
	for _, memory := range local.Memories {
		texts[memory.ID], places[[2]string{memory.Path, memory.Content}] = memory.Content, true
	}
	for _, memory := range incoming.Memories {
		switch text, known := texts[memory.ID]; {
		case known && text != memory.Content:
			kept++
		case !known && !places[[2]string{memory.Path, memory.Content}]:
			texts[memory.ID], added.Memories = memory.Content, append(added.Memories, memory)
		}
	}
	for _, file := range local.Files {
		files[file.Path] = true
	}
	added.Files = slices.DeleteFunc(slices.Clone(incoming.Files), func(file index.File) bool {
		return files[file.Path]
	})
	if len(local.Memories) == 0 {
		local.Origin, local.RootCommit = incoming.Origin, incoming.RootCommit
	}
	local.Files, local.Memories = append(local.Files, added.Files...), append(local.Memories, added.Memories...)
	return added, kept
}

func (i *importer) importMemories(ctx context.Context) {
	items := slices.DeleteFunc(slices.Clone(i.plan.Memories), func(item *MemoriesItem) bool { return item.Added == 0 })
	if len(items) == 0 || ctx.Err() != nil {
		return
	}
	i.counted("Indexing memories", 0, len(items))
	var roots []string
	for _, item := range items {
		roots = append(roots, item.Project)
	}
	err := editProjects(ctx, i.StoreDir, roots, true, func(n int, local *index.Project) {
		mergeProject(local, items[n].additions)
	})
	i.counted("Indexing memories", len(items), len(items))
	if errors.Is(err, index.ErrNotIndexed) {
		i.warnf("%v.", err)
	} else if err != nil {
		for _, item := range items {
			item.Outcome = failed(err)
		}
	}
}

// editProjects calls edit for each root, with that project as the calls before it left it. With save, it holds the
// store's lock throughout, and writes them all in one transaction.
func editProjects(
	ctx context.Context, dir string, roots []string, save bool, edit func(n int, local *index.Project),
) error {
	open := index.Open
	if save {
		open = index.Edit
	}
	store, err := open(ctx, dir)
	if err != nil {
		return err
	}
	defer store.Close()
	var projects []index.Project
	for n, root := range roots {
		at := slices.IndexFunc(projects, func(p index.Project) bool { return p.Root == root })
		if at < 0 {
			project, err := store.Load(ctx, root)
			if err != nil {
				return err
			}
			at, projects = len(projects), append(projects, project)
		}
		edit(n, &projects[at])
	}
	if !save {
		return nil
	}
	return store.Put(ctx, projects...)
}
