package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/recall"
)

const (
	defaultHits  = 5
	maxHits      = 50
	maxPathBytes = 4096
	// roomForNotes is the part of an answer that its warnings may take.
	roomForNotes = 3000
)

// A brief is the part of a memory that an agent needs.
type brief struct {
	ID        string   `json:"id"`
	Kind      string   `json:"kind"`
	Type      string   `json:"type"`
	Title     string   `json:"title"`
	Content   string   `json:"content,omitempty" jsonschema:"absent when the answer would be too long; the memory tool has it"`
	Path      string   `json:"path"`
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Scope     string   `json:"scope"`
	AppliesTo []string `json:"applies_to"`
}

func newBrief(m index.Memory) brief {
	b := brief{
		m.ID, m.Kind, m.Type, m.Title, m.Content, m.Path, m.StartLine, m.EndLine, m.Scope,
		fitting(m.AppliesTo, roomForNotes),
	}
	if sizeOf(b) > maxAnswerBytes/2 {
		b.Content = ""
	}
	return b
}

// damage says, as a list of warnings, that the store has left damaged memories out of an answer.
func damage(view recall.View) []string {
	if n := view.Store.Damaged(); n > 0 {
		return []string{
			fmt.Sprintf(`%d of the stored memories are damaged and left out; "lore import --apply" mends them`, n),
		}
	}
	return []string{}
}

func inside(view recall.View, path string) (string, error) {
	if len(path) > maxPathBytes {
		return "", fmt.Errorf("the path is longer than %d bytes", maxPathBytes)
	}
	return recall.Inside(view.Project, ingest.Locate(view.Project.Dir, path))
}

type searchInput struct {
	Query string `json:"query" jsonschema:"any text; a part in double quotes must occur as a phrase"`
	Path  string `json:"path,omitempty" jsonschema:"only the guidance that applies to this file or folder"`
	Type  string `json:"type,omitempty" jsonschema:"only config, pattern, discovery or manual"`
	Kind  string `json:"kind,omitempty" jsonschema:"only guide, skill, subagent, command, doc or note"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most hits to return: 5 by default, and 50 at most"`
}

type searchOutput struct {
	Hits     []brief  `json:"hits"`
	Weak     bool     `json:"weak" jsonschema:"no hit is good, so the guidance probably has no answer"`
	Changed  []string `json:"changed" jsonschema:"files edited since they were imported, whose hits may be out of date"`
	Warnings []string `json:"warnings"`
}

func (s *Server) search(ctx context.Context, view recall.View, in searchInput) (out searchOutput, err error) {
	if in.Type != "" && !slices.Contains(ingest.Types(), in.Type) {
		return out, fmt.Errorf("the type %q is not one of %s", in.Type, strings.Join(ingest.Types(), ", "))
	}
	request := recall.Request{Text: in.Query, Limit: min(cmp.Or(max(in.Limit, 0), defaultHits), maxHits)}
	request.Type, request.Agent = in.Type, s.Agent
	if request.Kinds = strings.Fields(in.Kind); in.Kind != "" && !slices.Contains(ingest.Kinds(), in.Kind) {
		return out, fmt.Errorf("the kind %q is not one of %s", in.Kind, strings.Join(ingest.Kinds(), ", "))
	}
	if in.Path != "" {
		if request.In, err = inside(view, in.Path); err != nil {
			return out, err
		}
	}
	answer, err := view.Search(ctx, request)
	out = searchOutput{
		Hits: []brief{}, Weak: answer.Weak, Changed: fitting(answer.Changed, roomForNotes), Warnings: damage(view),
	}
	for _, hit := range answer.Hits {
		out.Hits = append(out.Hits, newBrief(hit.Memory))
	}
	// The best hits keep their content longest.
	for i := len(out.Hits) - 1; i >= 0 && sizeOf(out) > maxAnswerBytes; i-- {
		out.Hits[i].Content = ""
	}
	out.Hits = fitting(out.Hits, maxAnswerBytes)
	return out, err
}

type guidanceInput struct {
	Path   string `json:"path" jsonschema:"a file or folder in the project, absolute or relative to where the server runs"`
	Offset int    `json:"offset,omitempty" jsonschema:"the next_offset of an earlier answer, for more general guidance"`
}

type guidanceOutput struct {
	Memories []brief  `json:"memories"`
	Warnings []string `json:"warnings"`
	page
}

func (s *Server) guidance(ctx context.Context, view recall.View, in guidanceInput) (out guidanceOutput, err error) {
	path, err := inside(view, in.Path)
	if err != nil {
		return out, err
	}
	memories, warnings, err := view.Guidance(ctx, recall.Filter{In: path, Agent: s.Agent, Kinds: ingest.LoadedKinds()})
	nearestFirst := []brief{} // The nearest guidance is on the first page.
	for _, m := range slices.Backward(memories) {
		nearestFirst = append(nearestFirst, newBrief(m.Memory))
	}
	out.Warnings = fitting(append(damage(view), warnings...), roomForNotes)
	out.Memories = fitting(from(nearestFirst, in.Offset), maxAnswerBytes-roomForNotes)
	out.page = pageAfter(max(in.Offset, 0)+len(out.Memories), len(memories))
	slices.Reverse(out.Memories)
	return out, err
}

type memoryInput struct {
	ID     string `json:"id" jsonschema:"an id from search or guidance"`
	Offset int    `json:"offset,omitempty" jsonschema:"the next_offset of an earlier answer, for the rest of a long content"`
}

type memoryOutput struct {
	recall.Memory
	page
}

func memory(ctx context.Context, view recall.View, in memoryInput) (out memoryOutput, err error) {
	out.Memory, err = view.Find(ctx, in.ID, true) // The guidance tool gives the ids of what is not stored yet.
	whole := out.Content
	start := min(max(in.Offset, 0), len(whole))
	out.Content = fittingText(whole[start:], maxAnswerBytes-2*roomForNotes)
	out.AppliesTo, out.page = fitting(out.AppliesTo, roomForNotes), pageAfter(start+len(out.Content), len(whole))
	return out, err
}

type conflictsInput struct {
	Path   string `json:"path,omitempty" jsonschema:"only the conflicts that apply in this folder or to this file"`
	Offset int    `json:"offset,omitempty" jsonschema:"the next_offset of an earlier answer"`
}

type conflictsOutput struct {
	check.Pairs
	Incomplete bool               `json:"incomplete" jsonschema:"some guidance could not be read, so there may be more"`
	Notices    []workspace.Notice `json:"notices" jsonschema:"the guidance that was not checked, and why"`
	page
}

func findConflicts(ctx context.Context, view recall.View, in conflictsInput) (out conflictsOutput, err error) {
	path := "."
	if in.Path != "" {
		if path, err = inside(view, in.Path); err != nil {
			return out, err
		}
	}
	result, err := check.Run(ctx, view.Project, check.Options{Only: check.Conflicts, Within: path})
	if err != nil {
		return out, err
	}
	all := result.Pairs()
	out.Incomplete, out.Notices = result.Incomplete(), fitting(result.Notices, roomForNotes)
	// The overrides come after the conflicts, as if they were one list.
	list := slices.Concat(all.Conflicts, all.Overrides)
	for i := range list {
		list[i].A.Text = fittingText(list[i].A.Text, roomForNotes)
		list[i].B.Text = fittingText(list[i].B.Text, roomForNotes)
	}
	shown := append([]conflicts.Conflict{}, fitting(from(list, in.Offset), maxAnswerBytes-roomForNotes)...)
	split := min(len(shown), len(from(all.Conflicts, in.Offset)))
	out.Conflicts, out.Overrides = shown[:split], shown[split:]
	out.page = pageAfter(max(in.Offset, 0)+len(shown), len(list))
	return out, nil
}
