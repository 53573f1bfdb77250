// Package index stores memories and searches them.
//
// [Open] returns a [Store] for reading, which never waits for a writer and needs no writable disk. [Edit] returns one
// for writing, and keeps other writers out until it is closed. [Store.Put] replaces whole projects in one
// transaction, so a caller moves, merges or restores a project by loading it and putting the result.
//
// The memories are in one SQLite file. The Bleve index beside it is derived: when it is behind, missing or damaged, a
// search is slower but still right.
//
// A store written by any release opens in every later one.
package index

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Memory is one piece of guidance, and where it came from.
type Memory struct {
	ID        string   `json:"id"`   // Unique in its project.
	Kind      string   `json:"kind"` // Of its file: guide, skill, subagent, command, doc or note. Empty is stored as guide.
	Type      string   `json:"type"`
	Reason    string   `json:"reason"` // The cues that decided the type.
	Title     string   `json:"title"`
	Content   string   `json:"content"`
	Path      string   `json:"path"` // Relative to the project with slashes, or absolute outside it.
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Headings  []string `json:"headings"`
	Scope     string   `json:"scope"`
	// AppliesTo holds directories and globs in the project. For a file above the project it is an absolute directory.
	AppliesTo  []string `json:"applies_to"`
	Activation string   `json:"activation"` // When an agent loads the file: always, glob, model or manual.
	Order      int      `json:"order"`      // The file's place in the chain of its own directory.
	Agents     []string `json:"agents"`
}

// A Project is a repository and its memories. The user's own memories are the project whose Root is "".
type Project struct {
	Root       string   `json:"root"` // A real, absolute path.
	Origin     string   `json:"origin"`
	RootCommit string   `json:"root_commit"`
	Files      []File   `json:"files"`
	Memories   []Memory `json:"memories"`
}

// A File records a source as it was when it was imported.
type File struct {
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // In nanoseconds since 1970.
	Digest   string `json:"digest"`   // Of its text, which tells an edit from a touch.
}

// heading is the heading that a memory stands right under, if any.
func (m *Memory) heading() string {
	if len(m.Headings) == 0 {
		return ""
	}
	return m.Headings[len(m.Headings)-1]
}

// searchTitle is the text that counts as a memory's title in a search.
func (m *Memory) searchTitle() string {
	return m.Title + "\n" + strings.Join(m.Headings, "\n") + "\n" + m.folder()
}

// folder names the part of the project that a memory is about, so that a query which names it matches.
func (m *Memory) folder() string {
	if slash := strings.LastIndexByte(m.Path, '/'); slash > 0 && m.Scope == "project" {
		return m.Path[:slash]
	}
	return ""
}

// digest is a short hash of some strings.
func digest(parts ...string) string {
	text := make([]byte, 0, 1024)
	for _, part := range parts {
		text = append(append(text, part...), 0)
	}
	hash := sha256.Sum256(text)
	return hex.EncodeToString(hash[:8])
}

// rawList starts a list that JSON cannot hold, since a folder's name in it is not UTF-8. Its entries follow, parted by
// NUL, in hexadecimal.
const rawList = "x"

// list is a list of strings in one column, as JSON.
type list []string

func (l list) text() string {
	if len(l) == 0 {
		return "[]"
	}
	if slices.ContainsFunc(l, func(entry string) bool { return !utf8.ValidString(entry) }) {
		return rawList + hex.EncodeToString([]byte(strings.Join(l, "\x00")))
	}
	data, _ := json.Marshal(l) // Strings always marshal.
	return string(data)
}

func (l *list) Scan(value any) error {
	text, _ := value.(string)
	if digits, ok := strings.CutPrefix(text, rawList); ok {
		joined, err := hex.DecodeString(digits)
		*l = strings.Split(string(joined), "\x00")
		return err
	}
	// Most lists have no escapes, and loading a large project spends a third of its time in the general decoder.
	inner, ok := strings.CutPrefix(text, `["`)
	if ok && strings.HasSuffix(inner, `"]`) && !strings.Contains(inner, `\`) {
		*l = strings.Split(strings.TrimSuffix(inner, `"]`), `","`)
		return nil
	}
	_ = json.Unmarshal([]byte(text), l) // Damage shows in the row's digest.
	return nil
}
