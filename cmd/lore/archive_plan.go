package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/opencode/archive"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
)

// plan prints an import, before or after it is applied.
func (p archivePage) plan(plan *archive.Plan) {
	p.Printf("%s: every checksum verified\n", term.Bold(p.path(plan.Archive)))
	p.planFiles(plan.Files)
	p.planCode(plan)
	p.planProjects(plan.Projects)
	p.heading("Sessions (beyond undo)", len(plan.Sessions))
	folder := ""
	for _, session := range slices.SortedStableFunc(slices.Values(plan.Sessions), func(a, b *archive.SessionItem) int {
		return cmp.Compare(b.Folder, a.Folder)
	}) {
		if name := cmp.Or(p.path(session.Folder), "no folder"); name != folder {
			folder = name
			p.Printf("  in %s\n", term.Cyan(folder))
		}
		room := max(10, p.Width-len(itemIndent+session.ID)-2)
		p.item(session.Outcome, session.ID+"  "+term.Truncate(session.Title, room))
	}
	p.heading("Credentials (beyond undo)", len(plan.Credentials))
	for _, credential := range plan.Credentials {
		p.item(credential.Outcome, credential.Integration+" ("+credential.Label+")")
	}
	p.heading("Permissions to always allow (beyond undo)", len(plan.Permissions))
	for _, grant := range plan.Permissions {
		p.item(grant.Outcome,
			fmt.Sprintf("%s %q in %s", grant.Permission, grant.Resource, cmp.Or(p.path(grant.Folder), grant.Source)))
	}
	p.heading("Memories", len(plan.Memories))
	for _, m := range plan.Memories {
		counts := fmt.Sprintf(": %d new, %d here already", m.Added, m.Unchanged+m.Kept)
		if m.Action == archive.Skip {
			counts = ""
		}
		p.item(m.Outcome, cmp.Or(p.path(m.Project), m.Source, "your own")+counts)
	}
	p.links(plan.Links)
	p.variables(plan.Variables)
	p.notes("Tiers that are skipped", plan.Skipped)
	p.notes("What the source's setup needs, and the archive lacks", plan.Missing)
	p.heading("Check of this machine: what the setup still needs", len(plan.Needs))
	for _, need := range plan.Needs {
		p.Wrap(term.Yellow("  "+term.Pad(need.Kind, len(itemIndent)-2)), need.Name+" ("+need.Where+")")
		p.Wrap(itemIndent, need.Advice)
	}
	p.Printf("\n")
	p.Wrap("", planVerdict(plan))
}

func (p archivePage) planFiles(files []*archive.FileItem) {
	p.heading("Files", len(files))
	for _, file := range files {
		var details []string
		if file.Incoming != "" {
			details = append(details, "yours stays; the archive's goes to "+filepath.Base(file.Incoming))
		}
		if file.Through != "" {
			details = append(details, "written through a link, to "+p.path(file.Through))
		}
		if file.Backup != "" {
			details = append(details, "backed up as "+filepath.Base(file.Backup))
		}
		if file.Secrets {
			details = append(details, "with its secrets restored, for you alone to read")
		}
		if len(file.Clashes) > 0 {
			details = append(details, "these clash, and yours stay: "+strings.Join(file.Clashes, ", "))
		}
		p.item(file.Outcome, p.path(file.Path), details...)
		textdiff.Print(p.Writer, "    ", file.Diff)
	}
}

func (p archivePage) planCode(plan *archive.Plan) {
	p.heading("MCP servers (code that OpenCode will run, or an address it will call)", len(plan.Servers))
	for _, server := range plan.Servers {
		status := server.Status
		if server.Disabled {
			status += ", switched off"
		}
		p.item(server.Outcome, server.Name+" ("+status+")", append([]string{server.Runs}, server.Differences...)...)
	}
	p.heading("Plugins (code that OpenCode will run)", len(plan.Plugins))
	for _, plugin := range plan.Plugins {
		p.item(plugin.Outcome, strings.TrimSuffix(plugin.Name+", named in "+plugin.From, ", named in "))
	}
	p.heading("Permissions that the config allows", len(plan.ConfigRules))
	for _, rule := range plan.ConfigRules {
		p.item(rule.Outcome, rule.Rule)
	}
}

func (p archivePage) planProjects(projects []archive.ProjectItem) {
	found := map[string]string{
		pathmap.ByRule: "by --map", pathmap.ByMapping: "from the mapping file",
		pathmap.ByRepo: "a clone of the same repository", pathmap.ByHome: "the same place in this home",
		pathmap.ByOriginal: "the original path", pathmap.ByFallback: "by --import-detached-to",
	}
	p.heading("Projects", len(projects))
	for _, project := range projects {
		p.Printf("  %s\n", cmp.Or(project.Source, project.ID))
		if project.Method == pathmap.Detached {
			p.Printf("    %s: no folder matches; clone it, or give --map\n", term.Yellow("detached and skipped"))
		} else {
			p.Printf("    -> %s (%s)\n", term.Cyan(project.Target), found[project.Method])
		}
	}
}

func planVerdict(plan *archive.Plan) string {
	changes := plan.Count(archive.Add, archive.Replace, archive.Merge)
	verdict := term.Count(changes, "change")
	if conflicts := plan.Count(archive.Conflict); conflicts > 0 {
		verdict += ", " + term.Count(conflicts, "conflict")
	}
	if failures := plan.Count(archive.Failed); failures > 0 {
		verdict += fmt.Sprintf(", %d failed", failures)
	}
	if slices.ContainsFunc(plan.Files, func(file *archive.FileItem) bool { return file.Action == archive.Conflict }) {
		verdict += " (--merge-config adds the settings that do not clash, and --overwrite-config replaces files)"
	}
	switch {
	case !plan.Applied:
		return "This is a dry run: " + verdict + ". Add --apply to import."
	case plan.Undoable:
		return "Imported: " + verdict + `. "lore archive undo" takes back the files and memories.`
	}
	return "Imported: " + verdict + "."
}
