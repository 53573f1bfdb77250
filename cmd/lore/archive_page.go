package main

import (
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/archive"
	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// An archivePage prints the sections that the archive commands share.
type archivePage struct {
	*term.Writer
	env host.Env
}

const itemIndent = "             "

// path shortens a path of this machine.
func (p archivePage) path(path string) string {
	switch {
	case path == "":
		return ""
	case filepath.Dir(path) == p.env.Dir && filepath.Ext(path) == ".ocm":
		return filepath.Base(path)
	}
	return p.env.Tilde(path)
}

// heading starts a section, unless it would be empty.
func (p archivePage) heading(title string, items int) {
	if items > 0 {
		p.Printf("\n%s\n", term.Bold(title))
	}
}

// item prints an action and its subject, with the reason and any details below.
func (p archivePage) item(outcome archive.Outcome, subject string, details ...string) {
	style := term.Yellow
	switch outcome.Action {
	case archive.Add:
		style = term.Green
	case archive.Unchanged, archive.Skip:
		style = term.Dim
	case archive.Failed:
		style = term.Red
	default:
	}
	p.Wrap(style("  "+term.Pad(string(outcome.Action), len(itemIndent)-2)), subject)
	for _, detail := range append(details, outcome.Reason) {
		if detail != "" {
			p.Wrap(itemIndent, detail)
		}
	}
}

func (p archivePage) tiers(tiers []archive.TierSize) {
	p.heading("Tiers", len(tiers))
	for _, tier := range tiers {
		p.Printf("  %s %s, %s\n", term.Pad(tier.Name, 12), term.Count(tier.Files, "file"), host.Size(tier.Bytes))
	}
}

func (p archivePage) variables(variables []archive.Variable) {
	p.heading("Variables to set, one for each secret that was replaced", len(variables))
	for _, v := range variables {
		if term.Width(v.Name+v.Where)+len("    ") <= p.Width {
			p.Printf("  %s  %s\n", term.Cyan(v.Name), term.Dim(v.Where))
		} else {
			p.Printf("  %s\n    %s\n", term.Cyan(v.Name), term.Dim(v.Where))
		}
	}
	if len(variables) > 0 {
		p.Wrap("  ", `OpenCode reads them from the environment of its background service, not of your shell. `+
			`Export them and run "opencode service restart", or store each with "opencode service set env NAME VALUE".`)
	}
}

func (p archivePage) secrets(title string, secrets []archive.InlineSecret) {
	p.heading(title, len(secrets))
	for _, found := range secrets {
		p.Printf("  %s, %s: %s\n", term.Yellow(found.Path), found.Where, found.Kind)
	}
}

func (p archivePage) links(links []ocm.Link) {
	p.heading("Links on the source: their content is copied, and no link is created", len(links))
	for _, link := range links {
		p.Printf("  %s -> %s\n", link.Path, link.Target)
	}
}

func (p archivePage) notes(title string, notes []archive.Note) {
	p.heading(title, len(notes))
	for _, note := range notes {
		for n, line := range term.Wrap(note.Name+": "+note.Reason, p.Width-4) {
			p.Printf("%s%s\n", "    "[:min(2+2*n, 4)], line)
		}
	}
}
