package plugin

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

const entryID = "lore-opencode-sync"

// An entry makes DSH load a plugin.
type entry struct {
	ID       string `yaml:"id"`
	Name     string `yaml:"name"`
	Disabled bool   `yaml:"disabled,omitempty"`
	Config   Config `yaml:"config"`
}

// A patch is a cordis.patch.yml: a YAML list that belongs to the user. It is edited by lines, so that everything but
// lore's own item stays as it was written.
type patch struct {
	path  string
	lines []string
	items []*yaml.Node
	list  *yaml.Node // Nil if the file has only comments.

	ours       *yaml.Node // lore's entry, if it is there,
	start, end int        // and the lines of its item. If not, the place for it.
}

func readPatch(path string) (*patch, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	p, err := parsePatch(text)
	if err != nil {
		return nil, fmt.Errorf("cannot edit %s: %w", path, err)
	}
	p.path = path
	return p, nil
}

func parsePatch(text string) (*patch, error) {
	var file yaml.Node
	// YAML counts more characters as line breaks than an edit by lines does.
	if !utf8.ValidString(text) || strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\u0085\u2028\u2029") {
		return nil, errors.New("it is not UTF-8 with LF or CRLF line ends; save it as that")
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return nil, fmt.Errorf("%s; repair it first", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	p := &patch{lines: slices.Collect(strings.Lines(text))}
	p.start, p.end = len(p.lines), len(p.lines)
	if len(file.Content) == 0 || file.Content[0].Tag == "!!null" && file.Content[0].Value == "" {
		return p, nil
	}
	p.list = file.Content[0]
	p.items = p.list.Content
	switch {
	case p.list.Kind != yaml.SequenceNode:
		return nil, errors.New("it is not a list, as DSH requires; repair it first")
	case p.list.Style == yaml.FlowStyle && len(p.items) > 0:
		return nil, errors.New(`its list is written in brackets; write each item on a line that starts with "- "`)
	}
	return p, p.findOurs()
}

func (p *patch) findOurs() error {
	for i, item := range p.items {
		inserted := field(item, "insert").Content
		at := slices.IndexFunc(inserted, func(n *yaml.Node) bool { return field(n, "id").Value == entryID })
		if at < 0 {
			continue
		}
		if len(inserted) > 1 || p.ours != nil {
			return fmt.Errorf("line %d: %s must be the only entry of one insert list; move it to its own",
				item.Line, entryID)
		}
		p.ours, p.start, p.end = inserted[at], p.firstLine(item), len(p.lines)
		if i+1 < len(p.items) {
			p.end = p.firstLine(p.items[i+1])
		}
		for p.end > p.start && isBlank(p.lines[p.end-1]) { // Such lines lead to the next item.
			p.end--
		}
	}
	return nil
}

// firstLine returns the index of the line with an item's dash.
func (p *patch) firstLine(item *yaml.Node) int {
	line := min(item.Line, len(p.lines)) - 1
	for line > 0 && !strings.HasPrefix(strings.TrimSpace(p.lines[line]), "-") {
		line--
	}
	return line
}

func (p *patch) entry() (entry, error) {
	e := entry{Config: Defaults()}
	if err := p.ours.Decode(&e); err != nil {
		return e, fmt.Errorf("%s: %s; repair it, or remove the plugin",
			p.path, strings.Join(strings.Fields(err.Error()), " "))
	}
	return e, nil
}

// with returns the text with lore's entry added or replaced.
func (p *patch) with(e entry) (string, error) {
	if p.ours != nil {
		if current, err := p.entry(); err == nil && current == e {
			return strings.Join(p.lines, ""), nil
		}
	}
	var item bytes.Buffer
	encoder := yaml.NewEncoder(&item)
	encoder.SetIndent(2)
	if err := encoder.Encode([]map[string][]entry{{"insert": {e}}}); err != nil {
		return "", err
	}

	lines, indent, eol := slices.Clone(p.lines), "", "\n"
	if len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n") {
		eol = "\r\n"
	}
	if len(p.items) > 0 {
		indent = strings.Repeat(" ", p.list.Column-1)
	} else if p.list != nil && p.list.Line <= len(lines) {
		lines[p.list.Line-1] = strings.TrimLeft(strings.Replace(lines[p.list.Line-1], "[]", "", 1), " \r\n")
	}
	text := strings.Join(lines[:p.start], "")
	if strings.TrimPrefix(text, byteOrderMark) != "" && !strings.HasSuffix(text, "\n") {
		text += eol
	}
	for line := range strings.Lines(item.String()) {
		text += indent + strings.TrimSuffix(line, "\n") + eol
	}
	text += strings.Join(lines[p.end:], "")

	// A broken patch keeps DSH from starting, so the edit is proved before it is made.
	after, err := parsePatch(text)
	if err != nil || after.ours == nil || after.others() != p.others() {
		return "", fmt.Errorf("cannot add to %s as it is written; make it one plain list", p.path)
	}
	return text, nil
}

// without returns the text without lore's entry, or "" if the file should go.
func (p *patch) without() (string, error) {
	text := strings.Join(slices.Concat(p.lines[:p.start], p.lines[p.end:]), "")
	info, err := os.Lstat(p.path)
	switch {
	case p.others() > 0:
	case strings.TrimSpace(text) == "" && err == nil && info.Mode().IsRegular():
		return "", nil
	case text == "" || strings.HasSuffix(text, "\n"):
		text += "[]\n" // DSH refuses a file that has no list.
	default:
		text += "\n[]\n"
	}
	after, err := parsePatch(text)
	if err != nil || after.ours != nil || after.others() != p.others() {
		return "", fmt.Errorf("cannot take %s out of %s as it is written; remove that entry by hand", entryID, p.path)
	}
	return text, nil
}

// others counts the user's items.
func (p *patch) others() int {
	if p.ours != nil {
		return len(p.items) - 1
	}
	return len(p.items)
}

const byteOrderMark = "\uFEFF"

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// field returns the value of a key in a mapping, or an empty node.
func field(node *yaml.Node, key string) *yaml.Node {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == key {
			return node.Content[i+1]
		}
	}
	return &yaml.Node{}
}
