// Package ocm reads and writes the .ocm container that lore shares with opencode-portable: a gzipped tar of regular
// files, a manifest with their checksums, and an encrypted member for secrets.
//
// Members pass through a nameless temporary file, so memory does not grow with an archive's size.
package ocm

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// FormatVersion is the only version of the container so far. Readers pass over fields and tiers that they do not know.
const FormatVersion = 1

const manifestName = "manifest.json"

// Manifest describes an archive. SourceConfigDir and the fields from Projects on are lore's additions.
type Manifest struct {
	FormatVersion   int     `json:"formatVersion"`
	ToolVersion     string  `json:"toolVersion"`
	CreatedAt       string  `json:"createdAt"`
	SourceOS        string  `json:"sourceOs"` // As Node names it: linux, darwin or win32.
	SourceHome      string  `json:"sourceHome"`
	SourceConfigDir string  `json:"sourceConfigDir,omitempty"`
	SourceOpenCode  *string `json:"sourceOpencodeVersion"`

	Tiers []string `json:"tiers"`
	Files []File   `json:"files"`
	Links []Link   `json:"links"`

	MCP              *MCP              `json:"mcp,omitempty"`
	MCPLayout        string            `json:"mcpLayout,omitempty"` // "v2", or else "legacy".
	Sessions         *Sessions         `json:"sessions,omitempty"`
	Credentials      *Credentials      `json:"credentials,omitempty"`
	ConfigRedactions []ConfigRedaction `json:"configRedactions,omitempty"`
	InlineSecrets    []InlineSecret    `json:"inlineSecrets,omitempty"`
	Projects         []Project         `json:"projects,omitempty"`

	Missing          []Missing    `json:"missing,omitempty"`
	Relocated        []Relocation `json:"relocated,omitempty"`
	ExplicitConfig   string       `json:"explicitConfig,omitempty"`   // The member that OPENCODE_CONFIG named.
	ServiceVariables []string     `json:"serviceVariables,omitempty"` // Their names.
}

// Missing is something that the source's setup needs, and the archive lacks.
type Missing struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// A Relocation is a file or folder from outside OpenCode's folders, and where it is in the archive.
type Relocation struct {
	Source string `json:"source"`
	Path   string `json:"path"`
}

// A File is a member.
type File struct {
	Path   string `json:"path"`
	Tier   string `json:"tier"`
	SHA256 string `json:"sha256"`
	Size   int64  `json:"size"`
}

// A Link is a symbolic link that the export followed.
type Link struct {
	Path   string `json:"path"`
	Target string `json:"target"`
}

// MCP summarises the mcp tier.
type MCP struct {
	Servers    []Server          `json:"servers"`
	Redactions []ServerRedaction `json:"redactions"`
}

// A Server is an MCP server, of type "local" or "remote".
type Server struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// A ServerRedaction is a secret of a server that became {env:Name}.
type ServerRedaction struct {
	Server   string `json:"server"`
	Location string `json:"location"`
	Name     string `json:"name"`
}

// A ConfigRedaction is a secret of a JSON file that became {env:Name}.
type ConfigRedaction struct {
	File  string `json:"file"`
	Where string `json:"where"`
	Key   string `json:"key,omitempty"`
	Name  string `json:"name"`
}

// An InlineSecret is a secret that was copied as it is.
type InlineSecret struct {
	File  string `json:"file"`
	Where string `json:"where"` // "line N".
	Key   string `json:"key,omitempty"`
	Kind  string `json:"kind"`           // "key-name" or "token-shape".
	What  string `json:"what,omitempty"` // Such as "GitHub token".
}

// Sessions summarises the sessions tier.
type Sessions struct {
	Count     int  `json:"count"`
	Sanitized bool `json:"sanitized"`
}

// Credentials names the encrypted member.
type Credentials struct {
	Bundle string `json:"bundle"`
	KDF    string `json:"kdf"`
}

// A Project says which repository one of OpenCode's project IDs stood for.
type Project struct {
	ID         string `json:"id"`
	Origin     string `json:"origin,omitempty"`
	RootCommit string `json:"rootCommit,omitempty"`
}

// Limits bound what an archive may unpack to.
type Limits struct {
	Members int
	Bytes   int64
}

// DefaultLimits returns the limits that hold unless a flag raises them.
func DefaultLimits() Limits { return Limits{Members: 100_000, Bytes: 8 << 30} }

const maxPath = 1024

// CheckPath says why a slash-separated name cannot be a member.
func CheckPath(name string) error {
	switch {
	case len(name) > maxPath:
		return fmt.Errorf("the path %.40q… is longer than %d bytes", name, maxPath)
	case strings.HasPrefix(name, "/") || strings.Contains("/"+name+"/", "/../") || len(name) > 1 && name[1] == ':':
		return fmt.Errorf("the path %q leaves its folder", name)
	case strings.Contains(name, `\`):
		return fmt.Errorf("the path %q has a backslash, with which it could leave its folder", name)
	case !fs.ValidPath(name) || name == "." || strings.Contains(name, "\x00") || !filepath.IsLocal(name):
		return fmt.Errorf("the path %q is not a plain relative path in UTF-8", name)
	case strings.EqualFold(strings.TrimRight(path.Base(name), ". "), "service.json"): // Windows drops a final dot.
		return fmt.Errorf("%q would replace the password and environment of OpenCode's service", name)
	}
	return nil
}

// index checks the list of files, and returns it by path.
func (m *Manifest) index() (map[string]File, error) {
	switch {
	case m.FormatVersion > FormatVersion:
		return nil, fmt.Errorf("its format version is %d, and this lore reads version %d; update lore",
			m.FormatVersion, FormatVersion)
	case m.FormatVersion != FormatVersion:
		return nil, errors.New("its manifest has no valid format version, so it is not an .ocm archive")
	}
	listed := make(map[string]File, len(m.Files))
	for _, file := range m.Files {
		if err := CheckPath(file.Path); err != nil {
			return nil, err
		}
		if _, twice := listed[file.Path]; twice {
			return nil, fmt.Errorf("the manifest has a duplicate entry for %q", file.Path)
		}
		listed[file.Path] = file
	}
	for _, file := range m.Files {
		for dir := path.Dir(file.Path); dir != "."; dir = path.Dir(dir) {
			if _, clash := listed[dir]; clash {
				return nil, fmt.Errorf("the manifest lists %q as both a file and a folder", dir)
			}
		}
	}
	return listed, nil
}
