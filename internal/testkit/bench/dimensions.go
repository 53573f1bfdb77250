//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A dimension is one way in which a project grows. add writes its i-th part, and returns a line for the root guide.
type dimension struct {
	name string
	size int // Of the larger project.
	add  func(write func(name, text string), a *author, i int) string
}

func dimensions() []dimension {
	type writer = func(name, text string)
	return []dimension{
		{"guides", 500, func(write writer, a *author, i int) string {
			write(fmt.Sprintf("p%d/AGENTS.md", i), a.guide(2000))
			return ""
		}},
		{"rules, with as many guides", 500, func(write writer, a *author, i int) string {
			write(fmt.Sprintf(".claude/rules/r%d.md", i), a.section())
			write(fmt.Sprintf("p%d/CLAUDE.md", i), a.section())
			return ""
		}},
		{"includes", 1500, func(write writer, a *author, i int) string {
			write(fmt.Sprintf("parts/p%d.md", i), a.section())
			return fmt.Sprintf("@parts/p%d.md\n\n", i)
		}},
		{"globs, with as many files", 1000, func(write writer, a *author, i int) string {
			write(fmt.Sprintf(".cursor/rules/r%d.mdc", i),
				fmt.Sprintf("---\nglobs: src/m%d/**/*.ts\n---\n%s", i, a.section()))
			write(fmt.Sprintf("src/m%d/a.ts", i), "")
			return ""
		}},
		{"stale names, with as many files", 3000, func(write writer, _ *author, i int) string {
			write(fmt.Sprintf("src/kept%d.ts", i), fmt.Sprintf("export const keptName%d = 1\n", i))
			return fmt.Sprintf("- See `goneName%d` and `src/gone%d.ts`.\n", i, i)
		}},
		{"skills", 1000, func(write writer, a *author, i int) string {
			write(fmt.Sprintf(".claude/skills/s%d/SKILL.md", i),
				fmt.Sprintf("---\nname: s%d\ndescription: Does it.\n---\n%s", i, a.section()))
			return ""
		}},
	}
}

// dimensionsGrow compares each command on a project with the same on a tenth of it, in every dimension.
func (b *bench) dimensionsGrow() {
	for n, d := range dimensions() {
		large, small := b.grown(fmt.Sprint("large", n), d, d.size), b.grown(fmt.Sprint("small", n), d, d.size/10)
		for _, args := range [][]string{{"check", "--fail-on", "never"}, {"diff"}, {"review"}, {"import"}} {
			command := slices.Concat([]string{b.lore}, args, []string{"--agent", "all"})
			b.compare(fmt.Sprintf("`%s`, %d %s, beside a tenth", args[0], d.size, d.name), "12", 3,
				b.command(large, command...), b.command(small, command...))
		}
	}
}

// grown returns a repository of some parts. The first half is committed, so that there is a change to show.
func (b *bench) grown(name string, d dimension, size int) string {
	return b.repository(name, func(dir string) {
		a, root := newAuthor(), strings.Builder{}
		write := func(name, text string) { b.write(filepath.Join(dir, name), text) }
		root.WriteString("# Project\n\nKeep changes small.\n\n")
		for i := range size {
			if root.WriteString(d.add(write, a, i)); i == size/2 {
				write("CLAUDE.md", root.String())
				b.prepare(dir, "git", "init", "--quiet")
				b.prepare(dir, "git", "add", ".")
				b.prepare(dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "commit",
					"--quiet", "-m", "Half")
			}
		}
		write("CLAUDE.md", root.String())
	})
}
