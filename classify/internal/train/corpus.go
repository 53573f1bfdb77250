package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/document"
)

// heldOutEvery sets aside every fifth repository, in sorted order. No weight is ever learned from those.
const heldOutEvery = 5

// An example is a block whose type is known.
type example struct {
	repo    int    // Its repository's place in sorted order, or -1 for one of the project's own examples.
	source  string // Its repository, or its file of examples.
	where   string
	section document.Section
	block   int
	types   []model.Type // Any of these is right, and the first is best.
	weight  float32
	scored  bool // It is one of the corpus's own labels.
	signals []model.Signal
}

func (e example) heldOut() bool { return e.repo >= 0 && e.repo%heldOutEvery == heldOutEvery-1 }

// A corpus is a folder with labels.jsonl, and the labelled files under repos/.
type corpus struct {
	dir      string
	repos    []string
	parsed   map[string]*document.Document
	evidence *model.Evidence
}

func openCorpus(dir string) (*corpus, error) {
	entries, err := os.ReadDir(filepath.Join(dir, "repos"))
	c := &corpus{dir: dir, parsed: map[string]*document.Document{}, evidence: model.NewEvidence()}
	for _, entry := range entries {
		c.repos = append(c.repos, entry.Name())
	}
	return c, err
}

func (c *corpus) document(repo, path string) (*document.Document, error) {
	name := filepath.Join(c.dir, "repos", repo, filepath.FromSlash(path))
	if c.parsed[name] == nil {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if c.parsed[name], err = document.Parse(data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return c.parsed[name], nil
}

// labelled returns an example for each row of labels.jsonl. One whose line is in no block has no section.
func (c *corpus) labelled() (examples []example, err error) {
	file, err := os.Open(filepath.Join(c.dir, "labels.jsonl"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for rows := json.NewDecoder(bufio.NewReader(file)); ; {
		var row struct {
			Repo, Path string
			Line       int
			Types      []string
		}
		if err := rows.Decode(&row); errors.Is(err, io.EOF) {
			return examples, nil
		} else if err != nil {
			return nil, fmt.Errorf("labels.jsonl: %w", err)
		}
		doc, err := c.document(row.Repo, row.Path)
		if err != nil {
			return nil, err
		}
		e := example{
			repo: slices.Index(c.repos, row.Repo), source: row.Repo, weight: 1, scored: true,
			where: fmt.Sprintf("%s/%s:%d", row.Repo, row.Path, row.Line),
		}
		for _, name := range row.Types {
			t, ok := model.ParseType(name)
			if !ok {
				return nil, fmt.Errorf("%s: unknown type %q", e.where, name)
			}
			e.types = append(e.types, t)
		}
		for _, section := range doc.Sections {
			if i := model.BlockAt(section.Blocks, row.Line); section.Start <= row.Line && i < len(section.Blocks) {
				c.evidence.Read(section)
				e.section, e.block, e.signals = section, i, slices.Clone(c.evidence.Signals(i))
			}
		}
		examples = append(examples, e)
	}
}
