package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

type listedCap struct {
	Path  string `json:"path"`
	Limit string `json:"limit"`
	Unit  string `json:"unit"`
	Left  int64  `json:"left"` // Negative past the cap.
}

// sections prints what there is to trim.
func (v filesView) sections(ctx context.Context, target string) error {
	chains, err := v.project.Chains(ctx, target)
	if err != nil {
		return err
	}
	all, seen, caps := &discover.Chain{}, map[string]bool{}, []listedCap{}
	for _, chain := range chains {
		for _, entry := range chain.Files {
			if !seen[entry.Name] {
				seen[entry.Name], all.Files = true, append(all.Files, entry)
			}
		}
		for _, c := range chain.Caps {
			caps = append(caps, listedCap{c.File.Name, c.Limit, c.Unit, c.Most - c.Used})
		}
	}
	sections := filetree.LargestSections(all)
	if v.json {
		return v.stdout.JSON(map[string]any{"sections": sections, "caps": caps})
	}
	if len(sections) == 0 {
		v.stdout.Wrap("", fmt.Sprintf("No guidance loads in %s.", v.env.Tilde(v.project.Dir)))
		return nil
	}
	v.stdout.Printf("%s\n", term.Dim(" tokens  section"))
	for _, s := range sections {
		place := fmt.Sprintf("%s:%d", v.env.Tilde(s.Path), s.Line)
		heading := term.Truncate(cmp.Or(s.Heading, "(no heading)"), max(20, v.stdout.Width-term.Width(place)-11))
		v.stdout.Printf("%7s  %s  %s\n", term.Thousands(s.Tokens), heading, term.Cyan(place))
	}
	if len(caps) > 0 {
		v.stdout.Printf("\n")
	}
	for _, c := range caps {
		room := fmt.Sprintf("%s %ss are left under", term.Thousands(int(c.Left)), c.Unit)
		if c.Left < 0 {
			room = fmt.Sprintf("%s %ss are past", term.Thousands(int(-c.Left)), c.Unit)
		}
		v.stdout.Wrap("", fmt.Sprintf("%s: %s %s.", v.env.Tilde(c.Path), room, c.Limit))
	}
	return nil
}
