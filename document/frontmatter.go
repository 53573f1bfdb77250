package document

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/guidance/applies"
)

// frontMatterLength returns how many lines the front matter takes, with its fences. Text between two "---" at the
// top of a file is not front matter unless it starts with a key.
func frontMatterLength(lines []string) int {
	if len(lines) == 0 || lines[0] != "---" {
		return 0
	}
	end := 1 + slices.IndexFunc(lines[1:], func(line string) bool { return line == "---" || line == "..." })
	if end == 0 {
		return 0
	}
	for _, line := range lines[1:end] {
		if _, _, isKey := cutKey(line); isKey {
			break
		} else if line != "" && line[0] != '#' {
			return 0
		}
	}
	return end + 1
}

func readFrontMatter(lines []string) map[string][]string {
	if len(lines) == 0 {
		return nil
	}
	lines = lines[1 : len(lines)-1]
	var file yaml.Node
	err := yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &file)
	if err != nil || len(file.Content) == 0 || file.Content[0].Kind != yaml.MappingNode {
		return readLoosely(lines)
	}
	front := map[string][]string{}
	for pair := range slices.Chunk(file.Content[0].Content, 2) {
		key, value := pair[0].Value, pair[1]
		switch {
		case value.Kind == yaml.ScalarNode && value.Tag != "!!null":
			front[key] = []string{value.Value}
		case value.Kind == yaml.SequenceNode:
			for _, item := range value.Content {
				front[key] = append(front[key], item.Value)
			}
		default:
			front[key] = nil
		}
	}
	return front
}

// readLoosely reads what YAML refuses but editors write, such as "globs: *.ts" and "description: Use when: x".
func readLoosely(lines []string) map[string][]string {
	front, last := map[string][]string{}, ""
	for _, line := range lines {
		key, value, isKey := cutKey(line)
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		switch {
		case isKey && value == "":
			front[key], last = nil, key
		case isKey && value[0] == '[' && value[len(value)-1] == ']':
			front[key] = applies.Split(value[1 : len(value)-1])
		case isKey:
			front[key] = []string{unquote(value)}
		case isItem && last != "":
			front[last] = append(front[last], unquote(item))
		}
	}
	return front
}

func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	return key, strings.TrimSpace(value), ok && key != "" && !strings.ContainsAny(key, " \t*#`")
}

func unquote(value string) string {
	value = strings.TrimSpace(value)
	for _, quote := range []string{`"`, "'"} {
		rest, opened := strings.CutPrefix(value, quote)
		inner, after, closed := strings.Cut(rest, quote)
		if opened && closed && after == "" {
			return inner
		}
	}
	return value
}
