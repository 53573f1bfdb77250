package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

var (
	envPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{env:[^}]+\}`) })
	filePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{file:[^}]+\}`) })
)

// ErrMissingFile is why v1 refuses a config in which v2 reads an empty string.
var ErrMissingFile = errors.New("a {file:} names a file that cannot be read")

// HasPlaceholder reports whether a text holds {env:NAME} or {file:PATH}.
func HasPlaceholder(text string) bool {
	return strings.Contains(text, "{") && (envPattern().MatchString(text) || filePattern().MatchString(text))
}

// Expand returns a copy of a tree in which placeholders are replaced, in keys as in values. A relative {file:} starts
// at dir. What is missing becomes empty, except that v1 refuses a missing file. No error quotes a replaced value.
func Expand(env host.Env, version Version, dir string, root *jsonc.Node) (*jsonc.Node, error) {
	e := &expander{env: env, version: version, dir: dir, budget: MaxSize}
	root = root.Clone()
	var bare []*jsonc.Node
	for _, node := range root.All() {
		node.Key, node.Text = e.text(node.Key), e.text(node.Text)
		if e.err != nil {
			return nil, &lineError{node.Line, e.err}
		}
		if node.Is(jsonc.Placeholder) {
			bare = append(bare, node)
		}
	}
	for _, node := range bare {
		value, err := jsonc.Parse([]byte(node.Text))
		if err != nil {
			return nil, &lineError{
				node.Line, fmt.Errorf("%s has no quotes around it, and its value is not JSON", node.Written()),
			}
		}
		node.Fill(value.Root)
	}
	return root, nil
}

type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

// LineOf returns the line that an error of this package is about, or 0.
func LineOf(err error) int {
	if syntax, ok := errors.AsType[*jsonc.SyntaxError](err); ok {
		return syntax.Line
	}
	if placed, ok := errors.AsType[*lineError](err); ok {
		return placed.line
	}
	return 0
}

type expander struct {
	env     host.Env
	version Version
	dir     string
	budget  int // Bytes that may still be brought in.
	err     error
}

func (e *expander) text(written string) string {
	if !strings.Contains(written, "{") {
		return written
	}
	text := envPattern().ReplaceAllStringFunc(written, e.variable)
	return filePattern().ReplaceAllStringFunc(text, e.file)
}

func (e *expander) variable(placeholder string) string {
	value := e.env.Get(placeholder[len("{env:") : len(placeholder)-1])
	// OpenCode pastes the value into the JSON text, where a backslash starts an escape.
	var unescaped string
	if json.Unmarshal([]byte(`"`+value+`"`), &unescaped) == nil {
		value = unescaped
	}
	return e.spend(value)
}

func (e *expander) file(placeholder string) string {
	if e.err != nil {
		return ""
	}
	path := placeholder[len("{file:") : len(placeholder)-1]
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(e.env.Home, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(e.dir, path)
	}
	data, err := e.env.Files.ReadFile(path, MaxSize)
	if err != nil && e.version == V1 {
		e.err = ErrMissingFile
	}
	return strings.TrimSpace(e.spend(string(host.Decode(data))))
}

func (e *expander) spend(value string) string {
	if e.budget -= len(value); e.budget < 0 {
		e.err = fmt.Errorf("placeholders bring in more than the size limit of %s", host.Size(MaxSize))
		return ""
	}
	return value
}
