package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/base/jsonc"
)

// maxFrontMatterNodes bounds what YAML aliases can multiply into.
const maxFrontMatterNodes = 100_000

// FrontMatter is the YAML at the top of a Markdown agent or command. Head, Lines and Tail join to the whole file.
type FrontMatter struct {
	Root  *jsonc.Node // An object, empty when the file has no front matter. Its lines are the file's.
	Head  string      // The opening line.
	Lines []string    // With their line ends.
	Tail  string      // From the closing line on.

	// BareCR says that the file has front matter whose lines end in a carriage return alone. Both versions then run
	// with neither its settings nor its prompt.
	BareCR bool
}

// A blankError is broken front matter with which v1 loads the file all the same: with no setting, and with its whole
// text for a prompt.
type blankError struct{ error }

func (e blankError) Unwrap() error { return e.error }

// BlankInV1 reports whether v1 loads a file in spite of the error in its front matter, though without any setting.
func BlankInV1(err error) bool {
	_, ok := errors.AsType[blankError](err)
	return ok
}

// yamlLine matches one line as YAML counts them.
var yamlLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`) })

// ParseFrontMatter reads front matter as OpenCode does.
func ParseFrontMatter(data []byte) (*FrontMatter, error) {
	text := string(data)
	matter := &FrontMatter{Root: jsonc.NewObject(), Tail: text}
	first, rest, _ := strings.Cut(text, "\n")
	if strings.TrimSpace(strings.TrimPrefix(first, "\uFEFF")) != "---" {
		matter.BareCR = strings.HasPrefix(strings.TrimPrefix(first, "\uFEFF"), "---\r")
		return matter, nil
	}
	matter.Head, matter.Tail = text[:len(text)-len(rest)], rest
	for line := range strings.Lines(rest) {
		if strings.HasPrefix(line, "---") {
			break
		}
		matter.Lines = append(matter.Lines, yamlLine().FindAllString(line, -1)...)
		matter.Tail = matter.Tail[len(line):]
	}
	root, err := parseYAML(matter.Lines)
	if err != nil {
		// v1's second try remembers the first, and finds no settings, if the text is the same for both.
		quoted := quoteColons(matter.Lines)
		if slices.Equal(quoted, matter.Lines) && !strings.Contains(strings.Join(quoted, ""), "\r") && !PastLimit(err) {
			return nil, blankError{err}
		}
		if root, _ = parseYAML(quoted); root == nil {
			return nil, err
		}
	}
	if root.Is(jsonc.Object) {
		matter.Root = root
	}
	return matter, checkWidth(matter.Root)
}

var plainWithColon = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-zA-Z_]\w*)\s*:\s*([^"'\s].*:.*|:.*)$`)
})

// quoteColons is OpenCode's second try, which rescues "description: Use when: …" by taking the whole value as text.
func quoteColons(lines []string) []string {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = line
		if match := plainWithColon().FindStringSubmatch(strings.TrimRight(line, " \t\r\n")); match != nil {
			quoted[i] = match[1] + ": '" + strings.ReplaceAll(match[2], "'", "''") + "'\n"
		}
	}
	return quoted
}

func parseYAML(lines []string) (*jsonc.Node, error) {
	var document yaml.Node
	text := "\n" + strings.ToValidUTF8(strings.Join(lines, ""), "\uFFFD") // The first line stands for the "---".
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		failure := &jsonc.SyntaxError{Line: 1, Reason: strings.TrimPrefix(err.Error(), "yaml: ")}
		if _, scanErr := fmt.Sscanf(failure.Reason, "line %d:", &failure.Line); scanErr == nil {
			_, failure.Reason, _ = strings.Cut(failure.Reason, ": ")
		}
		return nil, failure
	}
	if len(document.Content) == 0 {
		return jsonc.NewObject(), nil
	}
	return (&yamlReader{budget: maxFrontMatterNodes}).node(document.Content[0], 0)
}

type yamlReader struct{ budget int }

func yamlError(at *yaml.Node, reason error) error {
	return &jsonc.SyntaxError{Line: at.Line, Column: at.Column, Reason: reason.Error()}
}

func (r *yamlReader) node(source *yaml.Node, depth int) (*jsonc.Node, error) {
	if r.budget--; r.budget < 0 || depth > jsonc.MaxDepth {
		return nil, yamlError(source,
			fmt.Errorf("past the limit of %d values, nested %d deep", maxFrontMatterNodes, jsonc.MaxDepth))
	}
	switch source.Kind {
	case yaml.AliasNode:
		return r.node(source.Alias, depth+1)
	case yaml.MappingNode:
		return r.mapping(source, depth)
	case yaml.SequenceNode:
		list := &jsonc.Node{Kind: jsonc.Array, Line: source.Line}
		for _, item := range source.Content {
			child, err := r.node(item, depth+1)
			if err != nil {
				return nil, err
			}
			list.Children = append(list.Children, child)
		}
		return list, nil
	}
	n := yamlScalar(source)
	n.Line = source.Line
	return n, nil
}

func (r *yamlReader) mapping(source *yaml.Node, depth int) (*jsonc.Node, error) {
	object := &jsonc.Node{Kind: jsonc.Object, Line: source.Line}
	seen := map[string]bool{}
	for i := 0; i+1 < len(source.Content); i += 2 {
		key := source.Content[i]
		child, err := r.node(source.Content[i+1], depth+1)
		switch {
		case err != nil:
			return nil, err
		case key.Tag == "!!merge":
			for _, member := range child.Members() {
				if !seen[member.Key] {
					object.Children = append(object.Children, member)
				}
			}
		case seen[key.Value]:
			return nil, yamlError(key, errors.New("the key "+strconv.Quote(key.Value)+" is repeated"))
		default:
			seen[key.Value], child.Line = true, key.Line
			object.Children = append(object.Children, child.Named(key.Value))
		}
	}
	return object, nil
}

func yamlScalar(source *yaml.Node) *jsonc.Node {
	var number float64
	switch {
	case source.Tag == "!!null":
		return &jsonc.Node{Kind: jsonc.Null, Text: "null"}
	case source.Tag == "!!bool":
		return jsonc.NewBool(strings.EqualFold(source.Value, "true"))
	case (source.Tag == "!!int" || source.Tag == "!!float") && source.Decode(&number) == nil:
		return jsonc.NewNumber(number)
	}
	return jsonc.NewString(source.Value)
}
