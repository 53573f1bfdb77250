package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// MaxSize is the size limit of a config file, and of all that its placeholders bring in.
const MaxSize = 2 << 20

// maxWidth bounds the members of one object or array, which are looked up one by one.
const maxWidth = 5000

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
// An error is an [*fs.PathError], or has a line; see [LineOf].
func Read(path string) (*jsonc.Document, error) { return ReadFrom(host.Files{}, path) }

// ReadFrom is [Read] for files that need not be the disk's.
func ReadFrom(files host.Files, path string) (*jsonc.Document, error) {
	data, err := files.ReadFile(path, MaxSize)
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
	if err != nil {
		return nil, err
	}
	if !doc.Root.Is(jsonc.Object) {
		return nil, &jsonc.SyntaxError{Line: doc.Root.Line, Column: 1, Reason: "a config must be an object, in braces"}
	}
	return doc, checkWidth(doc.Root)
}

func checkWidth(root *jsonc.Node) error {
	for _, node := range root.All() {
		if len(node.Children) > maxWidth {
			return &lineError{node.Line, fmt.Errorf("past the limit of %d members in one object or array", maxWidth)}
		}
	}
	return nil
}

// PastLimit reports whether an error of this package is about one of lore's limits, so that OpenCode may well read
// the file. The errors of host.ReadFile have no type to go by, but every limit's has these words.
func PastLimit(err error) bool { return err != nil && strings.Contains(err.Error(), " limit of ") }

// Open reads a config file as a version of OpenCode would, and reports whether it exists.
func Open(env host.Env, version Version, layer Layer, path string) (Source, bool) {
	source := Source{Path: path, Layer: layer}
	doc, err := ReadFrom(env.Files, path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return source, false
	}
	if source.Err = host.Cause(err); err == nil {
		source.Root, source.Err = Expand(env, version, filepath.Dir(path), doc.Root)
	}
	return source, true
}
