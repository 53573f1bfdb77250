package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

func (v filesView) chain(ctx context.Context, target string) error {
	chain, err := v.project.Chain(ctx, target)
	if err != nil {
		return err
	}
	v.warnAll(chain.Warnings)
	if v.json {
		return v.stdout.JSON(chainJSON(chain))
	}
	title, place := discover.Title(chain.Agent), v.env.Tilde(chain.Dir)
	if len(chain.Files) == 0 {
		v.stdout.Wrap("", fmt.Sprintf("%s loads no guidance in %s.", title, place))
	} else {
		count, tokens := term.Count(len(chain.Files), "file"), term.Thousands(chain.Tokens())
		v.stdout.Wrap("", fmt.Sprintf("%s loads %s in %s, about %s tokens:", title, count, place, tokens))
		v.stdout.Printf("\n")
	}
	for i, entry := range chain.Files {
		if entry.Loaded == discover.ForTarget && (i == 0 || chain.Files[i-1].Loaded == discover.AtStart) {
			if i > 0 {
				v.stdout.Printf("\n")
			}
			v.stdout.Printf("On reading %s:\n\n", v.show(target))
		}
		v.printEntry(i+1, entry, filetree.CutOf(chain, entry.File))
	}
	v.printOffered(chain)
	if len(chain.NotLoaded) > 0 {
		v.stdout.Printf("\nNot loaded:\n\n")
	}
	for _, miss := range chain.NotLoaded {
		v.stdout.Printf("  -  %s\n", term.Cyan(v.show(miss.Path)))
		v.stdout.Wrap("     ", miss.Reason)
	}
	return nil
}

func (v filesView) printEntry(number int, entry discover.Entry, cut *discover.Cut) {
	const scopeWidth, tokensWidth = 8, 14
	name := term.Pad(v.show(entry.Path), min(v.stdout.Width, 80)-scopeWidth-tokensWidth-7)
	tokens := term.Thousands(discover.Tokens(entry.Sent)) + " tokens"
	v.stdout.Printf("%3d  %s  %-*s%*s\n", number, term.Cyan(name), scopeWidth, entry.Scope, tokensWidth, tokens)
	v.stdout.Wrap("     ", entry.Reason)
	if cut != nil {
		v.stdout.Wrap(term.Yellow("     ! "), describeCut(cut))
	}
}

func (v filesView) printOffered(chain *discover.Chain) {
	if len(chain.Offered) == 0 {
		return
	}
	offered := filetree.OfferedTokens(chain)
	all := offered + chain.Tokens()
	v.stdout.Printf("\n")
	v.stdout.Wrap("", fmt.Sprintf("It is also offered these, for about %s tokens at the start: %d%% of all %s.",
		term.Thousands(offered), 100*offered/max(all, 1), term.Thousands(all)))
	v.stdout.Printf("\n")
	const kindWidth, tokensWidth = 8, 14
	for _, offer := range chain.Offered {
		name := term.Pad(v.show(offer.File.Path), min(v.stdout.Width, 80)-kindWidth-tokensWidth-7)
		v.stdout.Printf("  +  %s  %-*s%*s\n", term.Cyan(name), kindWidth, offer.File.Kind, tokensWidth,
			term.Thousands(offer.Tokens)+" tokens")
	}
}

type offeredFile struct {
	Path   string        `json:"path"`
	Kind   discover.Kind `json:"kind"`
	Name   string        `json:"name"`
	Tokens int           `json:"tokens"`
}

func chainJSON(chain *discover.Chain) any {
	files, misses := []listedFile{}, []unloadedFile{}
	for _, entry := range chain.Files {
		file := listFile(entry.File, entry.Loaded)
		file.Path, file.Reason, file.Tokens = filepath.ToSlash(entry.Path), entry.Reason, discover.Tokens(entry.Sent)
		if cut := filetree.CutOf(chain, entry.File); cut != nil {
			file.CutAtLine = cut.Line
		}
		files = append(files, file)
	}
	for _, miss := range chain.NotLoaded {
		misses = append(misses, unloadedFile{filepath.ToSlash(miss.Path), miss.Reason})
	}
	offered := []offeredFile{}
	for _, offer := range chain.Offered {
		offered = append(offered,
			offeredFile{filepath.ToSlash(offer.File.Path), offer.File.Kind, offer.Name, offer.Tokens})
	}
	return struct {
		Agent     string         `json:"agent"`
		Dir       string         `json:"dir"`
		Tokens    int            `json:"tokens"`
		Files     []listedFile   `json:"files"`
		NotLoaded []unloadedFile `json:"not_loaded"`
		Offered   []offeredFile  `json:"offered"`
	}{chain.Agent, filepath.ToSlash(chain.Dir), chain.Tokens(), files, misses, offered}
}
