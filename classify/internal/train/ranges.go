package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/document"
)

//go:embed ranges.txt
var rangesFile string

// rangeWeight is low because these examples are many, and were labelled a section at a time.
const rangeWeight = 0.15

type lineRange struct {
	from, to int
	types    []model.Type
}

// ranged returns an example for each block of the files in ranges.txt, except those that are already labelled.
func (c *corpus) ranged(labelled []example) (examples []example, err error) {
	known := map[*document.Block]bool{}
	for _, e := range labelled {
		if e.section.Blocks != nil {
			known[e.section.Blocks[e.block]] = true
		}
	}
	for row := range strings.Lines(rangesFile) {
		fields := strings.Fields(row)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		repo, path, _ := strings.Cut(fields[0], "/")
		doc, err := c.document(repo, path)
		if err != nil {
			return nil, err
		}
		ranges, err := parseRanges(fields[1:])
		if err != nil {
			return nil, fmt.Errorf("ranges.txt: %s: %w", fields[0], err)
		}
		for _, section := range doc.Sections {
			c.evidence.Read(section)
			for i, block := range section.Blocks {
				if !known[block] && len(block.Statements) > 0 {
					examples = append(examples, example{
						repo: slices.Index(c.repos, repo), source: repo, section: section, block: i,
						types:  typesAt(ranges, block.Start),
						weight: rangeWeight, signals: slices.Clone(c.evidence.Signals(i)),
					})
				}
			}
		}
	}
	return examples, nil
}

func parseRanges(fields []string) ([]lineRange, error) {
	ranges := make([]lineRange, len(fields))
	for i, field := range fields {
		r, lines := &ranges[i], strings.TrimLeft(field, initials)
		r.types = typesOf(field[:len(field)-len(lines)])
		if !strings.Contains(lines, "-") {
			lines += "-" + lines
		}
		if _, err := fmt.Sscanf(lines, "%d-%d", &r.from, &r.to); err != nil || len(r.types) == 0 {
			return nil, fmt.Errorf("%q is not a range such as c12-20", field)
		}
	}
	return ranges, nil
}

// initials are in the order of [model.Type].
const initials = "pcdm"

func typesOf(letters string) (types []model.Type) {
	for _, letter := range letters {
		types = append(types, model.Type(strings.IndexRune(initials, letter)))
	}
	return types
}

func typesAt(ranges []lineRange, line int) []model.Type {
	for _, r := range ranges {
		if r.from <= line && line <= r.to {
			return r.types
		}
	}
	return []model.Type{model.Pattern}
}
