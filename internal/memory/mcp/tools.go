package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/recall"
)

// An answer goes into an agent's context, so each is bounded.
const (
	defaultHits      = 5
	maxHits          = 50
	maxGuidanceBytes = 40_000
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
	return brief{m.ID, m.Kind, m.Type, m.Title, m.Content, m.Path, m.StartLine, m.EndLine, m.Scope, m.AppliesTo}
}

func inside(view recall.View, path string) (string, error) {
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
	Hits    []brief  `json:"hits"`
	Weak    bool     `json:"weak" jsonschema:"no hit is good, so the guidance probably has no answer"`
	Changed []string `json:"changed" jsonschema:"files edited since they were imported, whose hits may be out of date"`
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
	out = searchOutput{Hits: []brief{}, Weak: answer.Weak, Changed: answer.Changed}
	for _, hit := range answer.Hits {
		out.Hits = append(out.Hits, newBrief(hit.Memory))
	}
	return out, err
}

type guidanceInput struct {
	Path string `json:"path" jsonschema:"a file or folder in the project, absolute or relative to where the server runs"`
}

type guidanceOutput struct {
	Memories []brief  `json:"memories"`
	Warnings []string `json:"warnings"`
}

func (s *Server) guidance(ctx context.Context, view recall.View, in guidanceInput) (out guidanceOutput, err error) {
	path, err := inside(view, in.Path)
	if err != nil {
		return out, err
	}
	memories, warnings, err := view.Guidance(ctx, recall.Filter{In: path, Agent: s.Agent, Kinds: ingest.LoadedKinds()})
	out = guidanceOutput{Memories: make([]brief, len(memories)), Warnings: append([]string{}, warnings...)}
	room := maxGuidanceBytes
	for i, m := range slices.Backward(memories) { // The nearest guidance gets the room first.
		out.Memories[i] = newBrief(m.Memory)
		if room -= len(m.Content); room < 0 {
			out.Memories[i].Content = ""
		}
	}
	return out, err
}

type memoryInput struct {
	ID string `json:"id" jsonschema:"an id from search or guidance"`
}

func memory(ctx context.Context, view recall.View, in memoryInput) (recall.Memory, error) {
	return view.Find(ctx, in.ID, true) // The guidance tool gives the ids of what is not stored yet.
}

type conflictsInput struct {
	Path string `json:"path,omitempty" jsonschema:"only the conflicts that apply in this folder or to this file"`
}

type conflictsOutput struct {
	check.Pairs
	Incomplete bool               `json:"incomplete" jsonschema:"some guidance could not be read, so there may be more"`
	Notices    []workspace.Notice `json:"notices" jsonschema:"the guidance that was not checked, and why"`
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
	return conflictsOutput{Pairs: result.Pairs(), Incomplete: result.Incomplete(), Notices: result.Notices}, nil
}
