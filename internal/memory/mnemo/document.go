package mnemo

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/memory/ingest"
)

// A Document is what "mnemo import" reads and "mnemo export" writes, in both dialects.
type Document struct {
	Version      string        `json:"version"`
	ExportedAt   string        `json:"exported_at"`
	Sessions     []session     `json:"sessions"`
	Observations []observation `json:"observations"`
	Prompts      []struct{}    `json:"prompts"`
}

type session struct {
	ID        string `json:"id"`
	Project   string `json:"project"`
	SessionID string `json:"session_id"`
	ProjectID string `json:"project_id"`
	Directory string `json:"directory"`
	StartedAt string `json:"started_at"`
}

// Export returns the memories of a project's files as a first sync would add them.
func Export(reading *ingest.Reading, project string, now time.Time) Document {
	return newPlan(reading, project, nil).document(now)
}

// MayReplace reports whether writing a document to path loses nothing: the file is absent, empty or an earlier export.
// A backup by mnemo that holds anything of the user's does not count.
func MayReplace(path string) bool {
	data, err := host.ReadFile(path, 1<<30)
	if len(data) == 0 {
		return err == nil || errors.Is(err, fs.ErrNotExist)
	}
	var old struct {
		Sessions     []session
		Observations []observation
	}
	return json.Unmarshal(data, &old) == nil && len(old.Sessions) == 1 &&
		strings.HasPrefix(old.Sessions[0].SessionID, "lore-") &&
		!slices.ContainsFunc(old.Observations, func(o observation) bool { return o.edited() })
}

// document returns the observations that the plan adds, with the session that mnemo requires them to have.
func (p *Plan) document(now time.Time) Document {
	stamp, id := now.UTC().Format(time.DateTime), "lore-"+projectSpace(p.project)
	doc := Document{
		Version: "mnemo/1", ExportedAt: stamp, Observations: []observation{}, Prompts: []struct{}{},
		Sessions: []session{{
			ID: id, SessionID: id, Project: p.project, ProjectID: p.project, Directory: p.root, StartedAt: stamp,
		}},
	}
	for _, o := range p.adds {
		o.SessionID, o.CreatedAt, o.UpdatedAt = id, stamp, stamp
		doc.Observations = append(doc.Observations, o)
	}
	return doc
}
