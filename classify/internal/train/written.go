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

//go:embed examples/*.md
var writtenFiles embed.FS

// written returns the project's own examples, which examples/README.md describes.
func written() (examples []example, err error) {
	label := regexp.MustCompile(` \{([` + initials + `]+)\}`)
	evidence := model.NewEvidence()
	names, _ := fs.Glob(writtenFiles, "examples/*.md")
	for _, name := range names {
		text, _ := writtenFiles.ReadFile(name)
		lines := strings.Split(string(text), "\n")
		doc, err := document.Parse(label.ReplaceAll(text, nil))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, section := range doc.Sections {
			evidence.Read(section)
			for i, block := range section.Blocks {
				if m := label.FindStringSubmatch(lines[block.End-1]); m != nil {
					examples = append(examples, example{
						repo: -1, source: name, where: fmt.Sprintf("%s:%d", name, block.End), section: section, block: i,
						types: typesOf(m[1]), weight: 1, clues: slices.Clone(evidence.Clues(i)),
					})
				}
			}
		}
	}
	return examples, nil
}
