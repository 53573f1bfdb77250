package workspace

import (
	"errors"
	"fmt"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
)

// A NoticeKind says why lore has not seen some guidance.
type NoticeKind string

// The kinds of notice.
const (
	// Something that the agent passes over too, such as a config that is not valid.
	Discovery  NoticeKind = "discovery"
	Broken     NoticeKind = "broken"     // A link, include or config entry leads to no file.
	Nested     NoticeKind = "nested"     // A folder is a project of its own.
	Outside    NoticeKind = "outside"    // A file lies outside the project, and was not allowed.
	Unreadable NoticeKind = "unreadable" // A file or folder cannot be read, or is past a limit.
	Unclosed   NoticeKind = "unclosed"   // A <private> tag is never closed, and hides the rest of its file.
)

// A Notice tells of guidance that lore has not seen. It is no finding: nothing is known of that guidance.
type Notice struct {
	Kind    NoticeKind `json:"kind"`
	Path    string     `json:"path,omitempty"` // As [discover.File.Name].
	Line    int        `json:"line,omitempty"` // 0 for the file or folder as a whole.
	Message string     `json:"message"`
	// Incomplete says that the project's own guidance could not be read, so that a clean result proves nothing.
	Incomplete bool `json:"incomplete,omitempty"`
}

// String returns the notice as one line.
func (n Notice) String() string {
	switch {
	case n.Path == "":
		return n.Message
	case n.Line > 0:
		return fmt.Sprintf("%s:%d: %s", n.Path, n.Line, n.Message)
	}
	return n.Path + " was not checked: " + n.Message
}

// scanNotices returns what the search for files passed over.
func scanNotices(g *discover.Guidance) []Notice {
	notices := []Notice{}
	for _, broken := range g.Broken {
		notices = append(notices, Notice{Kind: Broken, Path: broken.Name, Line: broken.Line, Message: broken.Message})
	}
	for _, folder := range g.Nested {
		notices = append(notices, Notice{Kind: Nested, Path: folder, Message: "it is a project of its own"})
	}
	for _, warning := range g.Warnings {
		notices = append(notices, Notice{Kind: Discovery, Message: warning})
	}
	for _, folder := range g.Unreadable {
		const message = "the folder cannot be read; exclude it in .lore.yaml"
		notices = append(notices, Notice{Kind: Unreadable, Path: folder, Message: message, Incomplete: true})
	}
	return notices
}

// fileNotices returns what lore cannot see of a file.
func fileNotices(file *discover.File) (notices []Notice) {
	doc, err := file.Document()
	switch {
	case errors.Is(err, discover.ErrOutside):
		return []Notice{{Kind: Outside, Path: file.Name, Message: err.Error()}}
	case err != nil:
		// The user's own files must not decide whether a repository passes.
		return []Notice{
			{
				Kind: Unreadable, Path: file.Name, Message: err.Error(),
				Incomplete: !file.IsUsers() && file.Kind != discover.Doc,
			},
		}
	}
	for _, warning := range doc.Warnings {
		if warning.Kind == document.Private && warning.Unclosed {
			notices = append(notices,
				Notice{Kind: Unclosed, Path: file.Name, Line: warning.Line, Message: warning.Message})
		}
	}
	return notices
}
