package config

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/lore/lore/internal/host"
	"github.com/lore/lore/internal/jsonc"
)

// MaxSize is the size limit of a config file, and of all that its placeholders bring in.
const MaxSize = 2 << 20

// Version is a major version of OpenCode.
type Version int

// The versions.
const (
	V1 Version = 1
	V2 Version = 2
)

// Layer says why OpenCode reads a source.
type Layer string

// The layers.
const (
	Global   Layer = "global"   // In a config folder of the user's.
	Explicit Layer = "explicit" // Named by OPENCODE_CONFIG.
	Project  Layer = "project"  // In the start folder or above it, directly or in .opencode.
	Content  Layer = "content"  // The text of OPENCODE_CONFIG_CONTENT.
	System   Layer = "system"
)

// ContentPath stands in for the path of the [Content] source.
const ContentPath = "OPENCODE_CONFIG_CONTENT"

// A Source is one config text.
type Source struct {
	Path  string
	Layer Layer
	Root  *jsonc.Node // An object, with its placeholders replaced. Nil if Err is set.
	Err   error       // Why v2 discards the text, or v1 refuses to start. It does not repeat the path.
}

// Read parses a config file and leaves its placeholders as they are. A file with nothing in it is an empty object.
// An error is an [*fs.PathError] or a [*jsonc.SyntaxError].
func Read(path string) (*jsonc.Document, error) {
	data, err := host.ReadFile(path, MaxSize)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse is [Read] for a text.
func Parse(data []byte) (*jsonc.Document, error) {
	if len(bytes.Trim(data, "\uFEFF \t\r\n")) == 0 {
		return jsonc.NewDocument(jsonc.NewObject()), nil
	}
	doc, err := jsonc.Parse(data)
	if err == nil && !doc.Root.Is(jsonc.Object) {
		return nil, &jsonc.SyntaxError{Line: doc.Root.Line, Column: 1, Reason: "a config must be an object, in braces"}
	}
	return doc, err
}

// Open reads a config file as a version of OpenCode would, and reports whether it exists.
func Open(env host.Env, version Version, layer Layer, path string) (Source, bool) {
	source := Source{Path: path, Layer: layer}
	doc, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return source, false
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if source.Err = err; err == nil {
		source.Root, source.Err = Expand(env, version, filepath.Dir(path), doc.Root)
	}
	return source, true
}
