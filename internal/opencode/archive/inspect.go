package archive

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// A Summary lists an archive. It holds no secret.
type Summary struct {
	Archive     string `json:"archive"`
	CreatedAt   string `json:"created_at"`
	ToolVersion string `json:"tool_version"`
	OS          string `json:"source_os"`
	Home        string `json:"source_home"`
	OpenCode    string `json:"source_opencode"`

	Tiers     []TierSize        `json:"tiers"`
	Files     []ocm.File        `json:"files"`
	Links     []ocm.Link        `json:"links"`
	Servers   []ocm.Server      `json:"servers"`
	Projects  []ProjectSessions `json:"projects"`
	Sanitized bool              `json:"sanitized"`
	Encrypted bool              `json:"encrypted"`
	Variables []Variable        `json:"variables"`
	Secrets   []InlineSecret    `json:"secrets"`
	Unlisted  []string          `json:"unlisted"`
	Missing   []Note            `json:"missing"` // What the source's setup needs, and the archive lacks.
}

// TierSize is how much one tier holds.
type TierSize struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
	Bytes int64  `json:"bytes"`
}

// ProjectSessions counts the sessions of one project.
type ProjectSessions struct {
	ID       string `json:"id"`
	Source   string `json:"source"`
	Sessions int    `json:"sessions"`
}

// A Variable stands for a secret that was taken out.
type Variable struct {
	Name  string `json:"name"`
	Tier  string `json:"tier"`
	Where string `json:"where"`
}

// An InlineSecret is the place of a secret that was copied as it is.
type InlineSecret struct {
	Path  string `json:"path"`
	Where string `json:"where"`
	Kind  string `json:"kind"`
}

// Inspect verifies an archive and lists it. It never decrypts.
func Inspect(ctx context.Context, machine Machine, path string) (Summary, error) {
	in, err := open(ctx, machine, path, func(member string) bool { return member == sessionIndexName })
	if err != nil {
		return Summary{}, err
	}
	defer in.Close()
	sessions, err := readSessionIndex(in)
	if err != nil {
		return Summary{}, fmt.Errorf("%s is refused: %w", path, err)
	}
	summary := summarise(path, in.Manifest, sessions)
	summary.Unlisted = append(summary.Unlisted, in.Unlisted...)
	return summary, nil
}

// open verifies an archive, and that each member of a known tier is in that tier's folder.
func open(ctx context.Context, machine Machine, path string, keep func(string) bool) (*ocm.Archive, error) {
	in, err := ocm.Open(ctx, path, ocm.ReadOptions{
		Limits: machine.Limits, Keep: keep, Progress: machine.measured("Verifying the archive"),
	})
	if err != nil {
		return nil, err
	}
	for _, file := range in.Manifest.Files {
		if err := checkTier(file); err != nil {
			in.Close()
			return nil, fmt.Errorf("%s is refused: %w", path, err)
		}
	}
	return in, nil
}

func checkTier(file ocm.File) error {
	switch {
	case !slices.Contains(TierNames(), file.Tier) && file.Tier != homeTier:
		return nil // It is never used.
	case listedTier(tierOf(file.Path), file.Path) != file.Tier:
		return fmt.Errorf("the path %q leaves the folder of its tier, %s", file.Path, file.Tier)
	case tierOf(file.Path) == TierConfig:
		return checkFolder(file.Path)
	}
	return nil
}

func tierOf(member string) string {
	if member == ocm.VaultName {
		return TierCredentials
	}
	if folder, _, ok := strings.Cut(member, "/"); folder == homeTier {
		return TierConfig
	} else if ok {
		return folder
	}
	return ""
}

func summarise(path string, m ocm.Manifest, sessions []indexEntry) Summary {
	s := Summary{
		Archive: path, CreatedAt: m.CreatedAt, ToolVersion: m.ToolVersion, OS: m.SourceOS, Home: m.SourceHome,
		OpenCode: *cmp.Or(m.SourceOpenCode, new("")), Sanitized: m.Sessions != nil && m.Sessions.Sanitized,
		Files: append([]ocm.File{}, m.Files...), Links: append([]ocm.Link{}, m.Links...), Variables: variables(m),
		Tiers: []TierSize{}, Servers: []ocm.Server{}, Projects: []ProjectSessions{},
		Secrets: []InlineSecret{}, Unlisted: []string{}, Missing: missing(m),
	}
	sizes := map[string]TierSize{}
	for _, file := range m.Files {
		tier := file.Tier
		if tier == homeTier {
			tier = TierConfig
		}
		sizes[tier] = TierSize{Files: sizes[tier].Files + 1, Bytes: sizes[tier].Bytes + file.Size}
		s.Encrypted = s.Encrypted || file.Path == ocm.VaultName
	}
	for _, name := range m.Tiers {
		if name != homeTier {
			s.Tiers = append(s.Tiers, TierSize{name, sizes[name].Files, sizes[name].Bytes})
		}
	}
	if m.MCP != nil {
		s.Servers = append(s.Servers, m.MCP.Servers...)
	}
	for _, found := range m.InlineSecrets {
		s.Secrets = append(s.Secrets, InlineSecret{
			found.File, found.Where, cmp.Or(found.What, secret.Hide(found.Key), "token"),
		})
	}
	position := map[ProjectSessions]int{}
	for _, session := range sessions {
		project := ProjectSessions{ID: session.ProjectID, Source: session.projectFolder()}
		if _, seen := position[project]; !seen {
			position[project], s.Projects = len(s.Projects), append(s.Projects, project)
		}
		s.Projects[position[project]].Sessions++
	}
	return s
}

func missing(m ocm.Manifest) []Note {
	notes := []Note{}
	for _, item := range m.Missing {
		notes = append(notes, Note(item))
	}
	return notes
}

// variables lists each marker's variable once, with the first place that reads it.
func variables(m ocm.Manifest) []Variable {
	list, seen := []Variable{}, map[string]bool{}
	add := func(v Variable) {
		if key := v.Tier + "/" + v.Name; !seen[key] {
			list, seen[key] = append(list, v), true
		}
	}
	for _, r := range m.ConfigRedactions {
		add(Variable{r.Name, tierOf(r.File), label(r.File) + ": " + r.Where})
	}
	if m.MCP != nil {
		for _, r := range m.MCP.Redactions {
			add(Variable{r.Name, TierMCP, "server " + r.Server + ": " + r.Location})
		}
	}
	return list
}
