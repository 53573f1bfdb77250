package convert

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

var (
	// A line up to a comment: quoted text, or anything that does not start one.
	beforeComment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:^|[\s\[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*')|[^\s#]#*|\s)*`)
	})
	blockScalar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\s)[|>][-+\d]*\s*$`) })
	plainWord   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][\w./-]*$`) })
)

// A matterEditor prints front matter whose tree has been edited. The YAML library would reformat all of it.
type matterEditor struct {
	matter   *config.FrontMatter
	verbatim map[*jsonc.Node][]string // The lines of each top-level member that does not change.
	end      []string                 // The comments and blank lines after the last member.
	newline  string
	out      strings.Builder
}

// EditFrontMatter returns a Markdown file after an edit of its front matter. The keys that the edit does not change
// keep their lines byte for byte.
func EditFrontMatter(text string, edit func(root *jsonc.Node)) (string, error) {
	matter, err := config.ParseFrontMatter([]byte(text))
	if err != nil || matter.Head == "" {
		return "", cmp.Or(err, errors.New("it has no front matter"))
	}
	trial := matter.Root.Clone()
	edit(trial)
	editor, err := newMatterEditor(matter, func(member *jsonc.Node) bool {
		after := trial.Get(member.Key)
		return after == nil || flow(after) != flow(member)
	})
	if err != nil {
		return "", err
	}
	edit(matter.Root)
	return editor.print(matter.Root), nil
}

// newMatterEditor gives every comment to a node, which carries it through the edits.
func newMatterEditor(matter *config.FrontMatter, changed func(member *jsonc.Node) bool) (*matterEditor, error) {
	const firstLine = 2
	e := &matterEditor{matter: matter, verbatim: map[*jsonc.Node][]string{}, newline: "\n"}
	if strings.HasSuffix(matter.Head, "\r\n") {
		e.newline = "\r\n"
	}
	lines := make([]string, len(matter.Lines))
	for i, line := range matter.Lines {
		lines[i] = strings.TrimRight(line, "\r\n")
	}
	members, done := matter.Root.Children, 0
	for i, member := range members {
		start, end := member.Line-firstLine, len(lines)
		if i+1 < len(members) {
			end = members[i+1].Line - firstLine
		}
		if start < done || end <= start || end > len(lines) || strings.HasPrefix(lines[start], "{") ||
			strings.HasPrefix(lines[start], " ") {
			return nil, errors.New("lore converts only front matter in which each key starts a line of its own")
		}
		for strings.TrimSpace(lines[end-1]) == "" || lines[end-1][0] == '#' {
			end--
		}
		if changed(member) {
			attachComments(member, lines[start:end])
		} else {
			e.verbatim[member] = lines[start:end]
		}
		member.Remark(lines[done:start]...)
		done = end
	}
	e.end = lines[done:]
	return e, nil
}

// attachComments puts each comment in a member's lines above the node on its line, or else above the next.
func attachComments(member *jsonc.Node, lines []string) {
	byLine := map[int]*jsonc.Node{}
	for _, node := range member.All() {
		if byLine[node.Line] == nil {
			byLine[node.Line] = node
		}
	}
	var pending []string
	textIndent := -1 // Lines indented further are those of a block scalar.
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if textIndent >= 0 && (indent > textIndent || indent == len(line)) {
			continue
		}
		code := beforeComment().FindString(line)
		if textIndent = -1; blockScalar().MatchString(code) {
			textIndent = indent
		}
		if code != line {
			pending = append(pending, line[len(code):])
		}
		if node := byLine[member.Line+i]; node != nil {
			node.Remark(pending...)
			pending = nil
		}
	}
	member.Remark(pending...)
}

func (e *matterEditor) print(root *jsonc.Node) string {
	e.children(root, "")
	for _, line := range e.end {
		e.line("", line)
	}
	return e.matter.Head + e.out.String() + e.matter.Tail
}

func (e *matterEditor) line(indent, text string) {
	if text != "" {
		e.out.WriteString(indent + text)
	}
	e.out.WriteString(e.newline)
}

func (e *matterEditor) remarks(indent string, remarks []string) {
	for _, remark := range remarks {
		if retired, ok := strings.CutPrefix(remark, "//"); ok {
			remark = "#" + retired
		}
		e.line(indent, remark)
	}
}

func (e *matterEditor) children(n *jsonc.Node, indent string) {
	for _, child := range n.Children {
		above, _ := child.Remarks()
		e.remarks(indent, above)
		if lines, ok := e.verbatim[child]; ok {
			e.line("", strings.Join(lines, e.newline))
			continue
		}
		head := "-"
		if n.Is(jsonc.Object) {
			head = yamlString(child.Key) + ":"
		}
		if len(child.Children) == 0 || n.Is(jsonc.Array) && len(child.Comments()) == len(above) {
			e.line(indent, head+" "+flow(child))
			_, below := child.Remarks()
			e.remarks(indent, below)
			continue
		}
		e.line(indent, head)
		e.children(child, indent+"  ")
	}
	_, below := n.Remarks()
	e.remarks(indent, below)
}

// flow spells a value on one line.
func flow(n *jsonc.Node) string {
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		if parts[i] = flow(child); n.Is(jsonc.Object) {
			parts[i] = yamlString(child.Key) + ": " + parts[i]
		}
	}
	switch {
	case n.Is(jsonc.String):
		return yamlString(n.Text)
	case n.Is(jsonc.Array):
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Is(jsonc.Object) && len(parts) == 0:
		return "{}"
	case n.Is(jsonc.Object):
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return n.Text
}

func yamlString(text string) string {
	switch strings.ToLower(text) {
	case "true", "false", "null", "yes", "no", "on", "off", "y", "n":
	default:
		if plainWord().MatchString(text) {
			return text
		}
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too.
}
