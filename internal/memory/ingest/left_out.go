package ingest

import (
	"fmt"

	"github.com/lore/lore/internal/guidance/workspace"
)

// A Skip is guidance that became no memory: some lines of a file, or with no lines all of it.
type Skip struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	Reason    string `json:"reason"`
}

// Skipped lists what the reading left out.
func (r *Reading) Skipped() []Skip {
	skips := []Skip{}
	for _, s := range r.Sources {
		switch {
		case s.Err != nil:
			skips = append(skips, Skip{Path: s.Name, Reason: s.Err.Error()})
		case !s.Read:
			skips = append(skips, Skip{Path: s.Name, Reason: s.PassedOver})
		default:
			for _, skip := range s.Skipped {
				skips = append(skips, Skip{s.Name, skip.Start, skip.End, skip.Reason})
			}
		}
	}
	for _, n := range r.otherNotices() {
		if n.Path != "" && n.Line == 0 {
			skips = append(skips, Skip{Path: n.Path, Reason: n.Message})
		}
	}
	return skips
}

// Warnings lists what the agents pass over, and what was redacted or replaced.
func (r *Reading) Warnings() (warnings []string) {
	for _, n := range r.otherNotices() {
		if n.Path == "" || n.Line > 0 { // The others are whole files, and are among the skipped.
			warnings = append(warnings, n.String())
		}
	}
	for _, s := range r.Sources {
		for _, w := range s.Warnings {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s", s.Name, w.Line, w.Message))
		}
	}
	return warnings
}

// Failures lists the files and folders that could not be read, each with its cause.
func (r *Reading) Failures() (failures []string) {
	for _, s := range r.Sources {
		if s.Err != nil {
			failures = append(failures, s.Name+": "+s.Err.Error())
		}
	}
	for _, n := range r.otherNotices() {
		if n.Incomplete {
			failures = append(failures, n.Path+": "+n.Message)
		}
	}
	return failures
}

// otherNotices returns the notices that are not about reading a guidance file. A source says that for itself, and a
// file that is no source is not part of this import.
func (r *Reading) otherNotices() (notices []workspace.Notice) {
	isFile := make(map[string]bool, len(r.Guidance.Files))
	for _, file := range r.Guidance.Files {
		isFile[file.Name] = true
	}
	for _, n := range r.Notices {
		if n.Kind == workspace.Broken || !isFile[n.Path] {
			notices = append(notices, n)
		}
	}
	return notices
}

// Bytes returns the size of the files that were read.
func (r *Reading) Bytes() (total int64) {
	for _, s := range r.Sources {
		total += s.Record.Size
	}
	return total
}
