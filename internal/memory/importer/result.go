package importer

import (
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/mnemo"
)

// A Result is what an import has done, or would do. It is the JSON of "lore import".
type Result struct {
	Project   string         `json:"project"`
	To        string         `json:"to"`
	Applied   bool           `json:"applied"`
	MovedFrom string         `json:"moved_from,omitempty"`
	Files     []File         `json:"files"`
	Memories  []ingest.Entry `json:"memories"`
	Left      []mnemo.Left   `json:"left"`
	Skipped   []ingest.Skip  `json:"skipped"`
	check.Pairs
	Projects []*Result `json:"projects,omitempty"` // The notes of every project, if they were asked for.

	Unread   []string `json:"-"` // See [ingest.Sync].
	Unseen   []string `json:"-"` // The files that look like guidance, and that the agent never loads.
	Warnings []string `json:"-"` // Of storing. Those of reading are the import's.
	Rejected []error  `json:"-"` // The memories that mnemo did not take.
}

// A File is a guidance file that was read.
type File struct {
	Path      string         `json:"path"`
	Kind      discover.Kind  `json:"kind"`
	Scope     discover.Scope `json:"scope"`
	AppliesTo []string       `json:"applies_to"`
	Bytes     int64          `json:"bytes"`
	Tokens    int            `json:"tokens"`
}

func (i *Import) newResult(to string, apply bool) *Result {
	r := &Result{
		Project: i.ws.Root, To: to, Applied: apply,
		Files: []File{}, Left: []mnemo.Left{}, Skipped: i.Skipped(), Pairs: i.Pairs,
	}
	for _, s := range i.Sources {
		if s.Read {
			r.Files = append(r.Files,
				File{s.Name, s.Kind, s.Scope, orEmpty(s.AppliesTo), s.Bytes, discover.Tokens(s.Bytes)})
		}
	}
	for _, file := range i.Guidance.Unseen {
		r.Unseen = append(r.Unseen, file.Name)
	}
	return r
}

// Count returns the number of memories with an action, of one type or with "" of all.
func (r *Result) Count(action ingest.Action, memoryType string) (n int) {
	for _, m := range r.Memories {
		if m.Action == action && (memoryType == "" || m.Type == memoryType) {
			n++
		}
	}
	return n
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
