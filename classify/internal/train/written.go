package main

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/document"
)

//go:embed examples/*.md examples/projects/*.md
var writtenFiles embed.FS

// written returns the project's own examples, which examples/README.md describes.
func written() (examples []example, err error) {
	label := regexp.MustCompile(` \{([` + initials + `]+)\}`)
	evidence := model.NewEvidence()
	names, _ := fs.Glob(writtenFiles, "examples/*.md")
	projects, _ := fs.Glob(writtenFiles, "examples/projects/*.md")
	for _, name := range slices.Concat(names, projects) {
		text, _ := writtenFiles.ReadFile(name)
		lines := strings.Split(string(text), "\n")
		doc, err := document.Parse(label.ReplaceAll(text, nil))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, section := range doc.Sections {
			evidence.Read(section)
			for i, block := range section.Blocks {
				m := label.FindStringSubmatch(lines[block.End-1])
				if m == nil && section.Line > 0 && len(block.Statements) > 0 {
					m = headingLabel(label, lines[:section.Line])
				}
				if m != nil {
					examples = append(examples, example{
						repo: -1, source: name, where: fmt.Sprintf("%s:%d", name, block.End),
						section: section, block: i,
						types: typesOf(m[1]), weight: 1, signals: slices.Clone(evidence.Signals(i)),
					})
				}
			}
		}
	}
	return examples, nil
}

// headingLabel returns the label of the last "#" heading among some lines, so that it also covers bold subheadings.
func headingLabel(label *regexp.Regexp, lines []string) []string {
	for _, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, "#") {
			return label.FindStringSubmatch(line)
		}
	}
	return nil
}
