package page

import (
	"slices"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
)

// A gap is the files that miss an agent, whole or in part, for one reason.
type gap struct {
	Kind   string    `json:"kind"` // "cut", "unreached", "dropped" or "unseen".
	Reason string    `json:"reason"`
	Files  []gapFile `json:"files"`
}

type gapFile struct {
	Path string `json:"path"`
	// The rest is for a cut: its line, and the first chain that shows it, if any does.
	Line  int    `json:"line,omitempty"`
	Agent string `json:"agent,omitempty"`
	Dir   string `json:"dir,omitempty"`
}

// gaps lists what is cut off, and then what never loads.
func (r *reading) gaps() []gap {
	gaps, index, listed := []gap{}, map[string]int{}, map[[2]string]bool{}
	add := func(kind, reason string, f gapFile) {
		if !r.showsName(f.Path) || listed[[2]string{reason, f.Path}] {
			return
		}
		listed[[2]string{reason, f.Path}] = true
		if _, ok := index[reason]; !ok {
			index[reason], gaps = len(gaps), append(gaps, gap{Kind: kind, Reason: r.phrase(reason)})
		}
		f.Path = r.path(f.Path)
		gaps[index[reason]].Files = append(gaps[index[reason]].Files, f)
	}
	for _, c := range r.guidance.Chains {
		for _, cut := range r.shownPart(c).Cuts {
			f := gapFile{Path: cut.File.Name, Line: cut.Line}
			if holds(c, cut.File) || slices.Contains(whollyCut(c), cut) {
				f.Agent, f.Dir = c.Agent, r.path(c.Dir)
			}
			add("cut", "partly or wholly past "+cut.Limit, f)
		}
	}
	for _, f := range r.result.Findings {
		if f.Rule == "unreached" {
			for _, place := range append([]report.Place{f.Place}, f.Others()...) {
				add("unreached", "`"+f.Path+"`: "+f.Message, gapFile{Path: place.Path})
			}
		}
	}
	for _, dropped := range keep(r.guidance.Dropped, func(d discover.Dropped) bool { return r.shows(d.File) }) {
		add("dropped", dropped.Reason, gapFile{Path: dropped.File.Name})
	}
	for _, file := range r.guidance.Unseen {
		add("unseen", "never loaded: "+file.Reason, gapFile{Path: file.Name})
	}
	return gaps
}
