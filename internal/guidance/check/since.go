package check

import (
	"errors"
	"slices"
)

// dropOlder keeps the findings that are new since the branch left Options.Since. It runs discovery and the same rules
// on the project as it was at that commit, with today's settings, and drops whatever was already so.
func (p *pass) dropOlder() error {
	older, err := p.draftsAtBase()
	if err != nil {
		return err
	}
	// An id holds the file's path, so the findings of a file that has moved are known by their text.
	p.drafts, older = cancel(p.drafts, older, func(d draft) string { return d.ID })
	p.drafts, p.resolved = cancel(p.drafts, older, func(d draft) string { return d.Rule + "\x00" + d.sameAs })
	return nil
}

func (p *pass) draftsAtBase() (drafts []draft, err error) {
	base := p.options.Base
	if base == nil {
		if base, err = p.AtBase(p.ctx, p.options.Since); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, base.Close()) }()
	}
	base.Settings = p.Settings
	checker, err := Start(p.ctx, base, Options{Only: p.options.Only, NoUserFiles: p.options.NoUserFiles})
	if err != nil {
		return nil, err
	}
	if _, err := base.Read(p.ctx, checker); err != nil {
		return nil, err
	}
	checker.pass.runRules(false)
	return checker.pass.drafts, nil
}

// cancel removes from both lists the drafts that have equal keys, one for one.
func cancel(a, b []draft, key func(draft) string) (restOfA, restOfB []draft) {
	without := func(list, other []draft) []draft {
		count := map[string]int{}
		for _, d := range other {
			count[key(d)]++
		}
		return slices.DeleteFunc(slices.Clone(list), func(d draft) bool {
			count[key(d)]--
			return count[key(d)] >= 0
		})
	}
	return without(a, b), without(b, a)
}
