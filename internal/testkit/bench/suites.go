//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// tree is a monorepo of 200,000 files in 22,000 folders, a fifth of them ignored, with 1,800 guides.
func (b *bench) tree() {
	dir := b.repository("tree", func(dir string) {
		a := newAuthor()
		b.write(filepath.Join(dir, "AGENTS.md"), a.guide(5000))
		b.write(filepath.Join(dir, ".gitignore"), "*.log\n/out/\n")
		for pkg := range 200 {
			root := filepath.Join(dir, fmt.Sprintf("package%d", pkg))
			b.write(filepath.Join(root, ".gitignore"), "dist/\n*.tmp\n!keep.tmp\n")
			for folder := range 100 {
				module := fmt.Sprintf("module%d", folder/10)
				if folder >= 80 {
					module = filepath.Join("dist", module)
				} else if folder%10 == 0 {
					b.write(filepath.Join(root, module, "AGENTS.md"), a.guide(5000))
				}
				for file := range 10 {
					b.write(filepath.Join(root, module, fmt.Sprintf("part%d", folder%10),
						fmt.Sprintf("file%d.ts", file)), "")
				}
			}
			b.write(filepath.Join(root, "AGENTS.md"), a.guide(5000))
		}
	})
	rg := b.command(dir, "rg", "--files", "-g", "AGENTS.md")
	b.compare("`files --tree`, 200,000 files and 1,800 guides, beside `rg --files`",
		"1.0", 7, b.command(dir, b.lore, "files", "--tree"), rg)
	b.compare("`conflicts` on that tree, beside the same", "6; 300 MB", 3, b.conflicts(dir), rg)
}

// small is a large real repository's worth of guidance.
func (b *bench) small() {
	dir := b.guides("small", 25, 16_000)
	tools := b.repository("tools", func(dir string) {
		b.write(filepath.Join(dir, "package.json"), "{}")
		b.prepare(dir, "npm", "install", "--ignore-scripts", "--silent", "@yawlabs/ctxlint@0.14.1")
	})
	ctxlint := b.command(dir, filepath.Join(tools, "node_modules", ".bin", "ctxlint"),
		"--checks", "contradictions", "--format", "json")
	b.compare("`conflicts`, 25 guides and 400 KB, beside ctxlint", "0.1", 5, b.conflicts(dir), ctxlint)
}

// store imports and searches the same sections in lore and in SQLite's FTS5.
func (b *bench) store() {
	const query = "migration timeout fixture"
	for _, size := range []struct {
		name                                    string
		files                                   int
		importTarget, againTarget, searchTarget string
	}{{"10,000", 250, "", "", "4"}, {"100,000", 2500, "12; 400 MB", "0.33", "0.7"}} {
		dir := b.sections("store"+fmt.Sprint(size.files), size.files)
		db, plain := dir+".db", dir+".plain.db"
		// FTS5 is fed from a table, so that its time holds no parsing of JSON.
		b.remove(plain)
		b.prepare(dir, "sqlite3", plain,
			"CREATE TABLE sections AS SELECT value ->> 0, "+
				"value ->> 1 FROM json_each(CAST(readfile('sections.json') AS TEXT))")
		build := func() cost {
			b.remove(db)
			return b.measure(dir, "sqlite3", db, "ATTACH '../"+filepath.Base(plain)+"' AS plain",
				"CREATE VIRTUAL TABLE m USING fts5(title, content, tokenize = 'porter')",
				"INSERT INTO m SELECT * FROM sections")
		}
		imported, _ := b.compare("`import --apply`, "+size.name+" sections, beside FTS5's build",
			size.importTarget, 3, b.firstImport(dir), build)
		b.compare("the same import again, beside the first", size.againTarget, 3,
			b.command(dir, b.lore, "import", "--apply"), func() cost { return imported })
		b.compare("`search`, three words, beside `sqlite3`", size.searchTarget, 30,
			b.command(dir, b.lore, "search", query), b.command(dir, "sqlite3", db,
				"SELECT title, content FROM m WHERE m MATCH '"+
					strings.ReplaceAll(query, " ", " OR ")+"' ORDER BY rank LIMIT 10"))
	}
}

// growth compares commands with the same on a tenth of the input.
func (b *bench) growth() {
	b.dimensionsGrow()
	for _, c := range []struct{ work, large, small string }{
		{"`import --apply` of 1,000 guides, beside 100", b.guides("many", 1000, 5000), b.guides("few", 100, 5000)},
		{
			"`import --apply` of one 2 MB guide, beside 200 KB",
			b.guides("long", 1, 2_000_000), b.guides("short", 1, 200_000),
		},
	} {
		if large, small := b.compare(c.work, "12", 3, b.firstImport(c.large), b.firstImport(c.small)); b.err == nil {
			fmt.Printf("| its memory | %d MB | %d MB | %.2f | 12 | |\n",
				large.memory/1e6, small.memory/1e6, float64(large.memory)/float64(small.memory))
		}
	}
}

func (b *bench) command(dir string, command ...string) func() cost {
	return func() cost { return b.measure(dir, command...) }
}

func (b *bench) firstImport(dir string) func() cost {
	return func() cost {
		b.remove(dir + ".store")
		return b.measure(dir, b.lore, "import", "--apply")
	}
}

func (b *bench) conflicts(dir string) func() cost {
	return b.command(dir, b.lore, "conflicts", "--fail-on", "never")
}

// guides returns a repository with one guide at its root, and the others in a folder each.
func (b *bench) guides(name string, count, size int) string {
	return b.repository(name, func(dir string) {
		a := newAuthor()
		for i := range count {
			b.write(guidePath(dir, i), a.guide(size))
		}
	})
}

// sections returns a repository of guides with 40 sections each, which are also in its sections.json.
func (b *bench) sections(name string, files int) string {
	return b.repository(name, func(dir string) {
		a := newAuthor()
		list, err := os.Create(filepath.Join(b.dir, "sections.json"))
		if err != nil {
			b.err = err
			return
		}
		separator := "["
		for i := range files {
			var guide strings.Builder
			for range 40 {
				section := a.section()
				title, content, _ := strings.Cut(section, "\n\n")
				row, _ := json.Marshal([]string{title, content}) // Strings always marshal.
				fmt.Fprintf(list, "%s%s", separator, row)
				guide.WriteString(section)
				separator = ","
			}
			b.write(guidePath(dir, i), guide.String())
		}
		fmt.Fprint(list, "]")
		b.err = errors.Join(b.err, list.Close(), os.Rename(list.Name(), filepath.Join(dir, "sections.json")))
	})
}

func guidePath(dir string, i int) string {
	if i > 0 {
		dir = filepath.Join(dir, fmt.Sprintf("package%d", i))
	}
	return filepath.Join(dir, "AGENTS.md")
}
