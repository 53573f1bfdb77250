package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/importer"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/recall"
)

func (a *app) storeDir() string { return index.DefaultDir(a.env.Home, a.env.Vars) }

func (a *app) importCache() importer.Cache {
	return importer.Cache{Dir: a.storeDir(), Build: buildStamp()}
}

// withStore runs use on the user's store, which is open for writing only when write is set.
func (a *app) withStore(ctx context.Context, write bool, use func(*index.Store) error) error {
	open := index.Open
	if write {
		open = index.Edit
	}
	store, err := open(ctx, a.storeDir())
	if err != nil {
		return err
	}
	err = errors.Join(use(store), store.Close())
	if n := store.Damaged(); n > 0 {
		a.warnf(`left out %s of the store; "lore import --apply" restores what is damaged`,
			term.Count(n, "damaged memory"))
	}
	return err
}

func (a *app) withView(
	ctx context.Context, project *workspace.Workspace, write bool, use func(recall.View) error,
) error {
	return a.withStore(ctx, write,
		func(store *index.Store) error { return use(recall.View{Store: store, Project: project}) })
}

// stored passes on the error of a write, unless the memories are safe and only the search index failed.
func (a *app) stored(err error) error {
	if errors.Is(err, index.ErrNotIndexed) {
		a.warnf("%v", err)
		return nil
	}
	return err
}

func addTypeFlag(cmd *cobra.Command, value *string) {
	addChoiceFlag(cmd, value, "type", "only", ingest.Types()...)
}

func addKindFlag(cmd *cobra.Command, kinds *[]string) {
	addChoicesFlag(cmd, kinds, "kind", "only", ingest.Kinds()...)
}

// filterOptions is the flags that narrow a search or a list.
type filterOptions struct {
	projectOptions
	recall.Filter
	in string
}

func (o *filterOptions) addFlags(cmd *cobra.Command) {
	o.projectOptions.addFlags(cmd)
	addTypeFlag(cmd, &o.Type)
	addKindFlag(cmd, &o.Kinds)
	cmd.Flags().BoolVar(&o.All, "all", false, "include every stored project")
	cmd.Flags().StringVar(&o.in, "in", "", "only the guidance that applies to `PATH`")
}

func (o *filterOptions) filter(a *app, project *workspace.Workspace) (f recall.Filter, err error) {
	f = o.Filter
	f.Agent = recall.OnlyAgent(o.agent)
	if o.in != "" {
		if f.In, err = recall.Inside(project, a.env.Abs(o.in)); err != nil {
			return f, fmt.Errorf("--in: %w", err)
		}
	}
	return f, nil
}

// place names a memory's file for somebody who is in the project at root.
func (a *app) place(root string, m recall.Memory) string {
	if m.Project == root {
		return a.env.Tilde(m.Path)
	}
	return a.env.Tilde(ingest.Locate(m.Project, m.Path))
}

// A memoryList prints memories one to a line, under the names of their files.
type memoryList struct {
	out  *term.Writer
	file string
}

func (l *memoryList) print(file string, label term.Styled, m index.Memory) {
	if file != l.file {
		l.file = file
		l.out.Printf("\n%s\n", term.Cyan(file))
	}
	lines := term.Pad(lineRange(m), 9)
	room := l.out.Width - len(label.String()) - len(lines) - len("discovery") - 6
	l.out.Printf("  %s  %-9s %s %s\n", label, m.Type, term.Dim(lines), term.Truncate(m.Title, room))
}

func lineRange(m index.Memory) string {
	if m.StartLine == m.EndLine {
		return fmt.Sprint(m.StartLine)
	}
	return fmt.Sprintf("%d-%d", m.StartLine, m.EndLine)
}
