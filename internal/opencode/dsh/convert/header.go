package convert

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

const maxTitleChars = 200

// SessionID returns the id in DSH of an OpenCode session.
func SessionID(id string) string {
	h := fmt.Sprintf("%x", sha256.Sum256([]byte("opencode-session-sync:"+id)))
	return fmt.Sprintf("session-%s-%s-4%s-a%s-%s", h[:8], h[8:12], h[13:16], h[17:20], h[20:32])
}

// Workspace returns a session's directory as DSH takes it, or "" if that is not an absolute path on this system.
func Workspace(s db.Session) string {
	if !filepath.IsAbs(s.Directory) {
		return ""
	}
	return filepath.Clean(s.Directory)
}

// Title returns a session's title on one line, without the prefix.
func Title(s db.Session) string {
	if title := strings.Join(strings.Fields(s.Title), " "); title != "" {
		return head(title, maxTitleChars)
	}
	id := strings.TrimPrefix(s.ID, "ses_")
	return "OpenCode session " + id[max(0, len(id)-8):]
}

// Header returns the header of a new log.
func (t *Transcript) Header(format eventlog.Format) eventlog.Header {
	header := eventlog.Header{
		Version: format, ID: SessionID(t.session.ID), CreatedAt: t.session.Created,
		Cwd: Workspace(t.session), AgentPreset: t.options.AgentPreset,
	}
	if format >= 3 {
		header.IsSeeded = new(false)
	}
	return header
}

// needsTitle reports whether OpenCode's title has changed since the last sync. Only then is it written again, so that
// a name given in DSH stays. When the title at that sync is not known, the log's own titles tell.
func (t *Transcript) needsTitle(log eventlog.State, previous string) bool {
	title := Title(t.session)
	carries := func(logged string) bool { return strings.HasSuffix(logged, title) }
	switch {
	case len(log.Titles) == 0:
		return true
	case t.session.Title == "" || log.Titles[len(log.Titles)-1] == t.options.TitlePrefix+title:
		return false
	case previous != "":
		return previous != title
	}
	return !slices.ContainsFunc(log.Titles, carries)
}
