package mnemo

import (
	"time"

	"github.com/lore/lore/internal/ingest"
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

// Export returns a reading's memories as a first sync would add them.
func Export(reading *ingest.Reading, project string, now time.Time) Document {
	return newPlan(reading, project, nil).document(now)
}

// document returns the observations that the plan adds, with the session that mnemo requires them to have.
func (p *Plan) document(now time.Time) Document {
	stamp, id := now.UTC().Format(time.DateTime), "lore-"+projectSpace(p.project)
	doc := Document{
		Version: "mnemo/1", ExportedAt: stamp, Observations: []observation{}, Prompts: []struct{}{},
		Sessions: []session{{ID: id, SessionID: id, Project: p.project, ProjectID: p.project, Directory: p.root, StartedAt: stamp}},
	}
	for _, o := range p.adds {
		o.SessionID, o.CreatedAt, o.UpdatedAt = id, stamp, stamp
		doc.Observations = append(doc.Observations, o)
	}
	return doc
}
