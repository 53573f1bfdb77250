package discover

import (
	"context"
	"slices"
)

// A Comparison is a table of files against agents, all of them started in one directory.
type Comparison struct {
	Agents   []string
	Rows     []Row
	Warnings []string
}

// A Row is what each agent does with one file.
type Row struct {
	*File
	Uses []Use // In the order of [Comparison.Agents].
}

// A Use is what one agent does with one file.
type Use struct {
	Loaded When
	Cut    *Cut // Nil if the file loads whole.
}

// Compare tells, for every guidance file of the project and of the user, when each of the chosen agents would load it
// after starting in p.Dir. With a target, [ForTarget] is for that path; without one, for any path in the project.
func (p *Project) Compare(ctx context.Context, path string) (*Comparison, error) {
	scanned := p.survey(ctx)
	guidance, err := scanned.scan()
	if err != nil {
		return nil, err
	}
	t := &table{rows: map[string]int{}}
	for _, a := range p.agents {
		t.Agents = append(t.Agents, a.name)
	}
	for _, file := range slices.Concat(guidance.Files, guidance.Unseen) {
		t.row(file)
	}
	folders := scanned.guidanceFolders()
	s := p.survey(ctx) // A new one, since p.Dir may lie in a folder that the scan did not enter.
	for _, warning := range guidance.Warnings {
		s.warn(warning)
	}
	for column, a := range p.agents {
		w := s.start(a, p.Dir)
		w.read(path)
		t.mark(column, w, path == "")
		if path != "" {
			continue
		}
		for _, dir := range folders {
			further := w.fork()
			further.touch(target{dir: dir})
			t.mark(column, further, true)
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool { return p.Excludes(row.Name) })
	t.Warnings = s.warnings
	return &t.Comparison, ctx.Err()
}

type table struct {
	Comparison
	rows map[string]int // By real path.
}

func (t *table) row(file *File) Row {
	if _, ok := t.rows[file.Path]; !ok {
		t.rows[file.Path] = len(t.Rows)
		t.Rows = append(t.Rows, Row{file, slices.Repeat([]Use{{Loaded: Never}}, len(t.Agents))})
	}
	return t.Rows[t.rows[file.Path]]
}

// mark records a walk in an agent's column. Where a file can load in two ways, the earlier one counts.
func (t *table) mark(column int, w *walk, anyTarget bool) {
	order := []When{AtStart, ForTarget, OnRequest, Never}
	for i, entry := range slices.Concat(w.chain.Files, w.waiting) {
		if i >= len(w.chain.Files) && entry.Loaded == ForTarget && !anyTarget {
			continue
		}
		use := &t.row(entry.File).Uses[column]
		if slices.Index(order, entry.Loaded) < slices.Index(order, use.Loaded) {
			use.Loaded = entry.Loaded
		}
	}
	for _, cut := range w.chain.Cuts {
		t.row(cut.File).Uses[column].Cut = &cut
	}
}
