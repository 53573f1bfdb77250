// Package architecture tests that the layers in docs/architecture.md are those of the code.
package architecture

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lore/lore/internal/testkit/shared"
)

const (
	module = "github.com/lore/lore"
	// rootPackage is the page's name for the package at the top of the module. Its row covers no other package.
	rootPackage = "lore"
)

// A layer is a "###" section of the page that has a line "May import: A, B.", and after it a table of packages.
type layer struct {
	name      string
	mayImport []string // Names of layers, and of single rows.
}

// readLayers returns the layer of each package that has a row.
func readLayers(page string) map[string]*layer {
	rows := map[string]*layer{}
	var heading string
	var current *layer
	for line := range strings.Lines(page) {
		line = strings.TrimSpace(strings.ReplaceAll(line, "`", ""))
		allowed, startsLayer := strings.CutPrefix(line, "May import: ")
		switch {
		case strings.HasPrefix(line, "#"):
			heading, current = strings.TrimLeft(line, "# "), nil
		case startsLayer:
			current = &layer{heading, strings.Split(strings.TrimSuffix(allowed, "."), ", ")}
		case current != nil && strings.HasPrefix(line, "| ") && !strings.HasPrefix(line, "| Package "):
			rows[strings.TrimSpace(strings.Split(line, "|")[1])] = current
		}
	}
	return rows
}

// readImports returns what each package imports from this module, under any build tags and without its tests.
func readImports(tree fs.FS) (map[string][]string, error) {
	imports := map[string][]string{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "testdata", "fixtures", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := pageName(path.Join(module, path.Dir(name)))
		found := imports[from]
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if strings.HasPrefix(imported+"/", module+"/") {
				found = append(found, pageName(imported))
			}
		}
		imports[from] = found
		return nil
	})
	return imports, err
}

func pageName(importPath string) string {
	if importPath == module {
		return rootPackage
	}
	return strings.TrimPrefix(importPath, module+"/")
}

// mismatches lists the ways in which the page and the code differ.
func mismatches(rows map[string]*layer, imports map[string][]string) []string {
	rowOf := func(pkg string) string {
		for pkg != "." && rows[pkg] == nil {
			pkg = path.Dir(pkg)
		}
		return pkg
	}
	var found []string
	used := map[string]bool{}
	for pkg, imported := range imports {
		used[rowOf(pkg)] = true
		from := rows[rowOf(pkg)]
		if from == nil {
			found = append(found, pkg+" has no row")
			continue
		}
		for _, other := range imported {
			to := rows[rowOf(other)]
			if to == nil || to == from {
				continue
			}
			if !slices.Contains(from.mayImport, to.name) && !slices.Contains(from.mayImport, rowOf(other)) {
				found = append(found, fmt.Sprintf("%s (%s) may not import %s (%s)", pkg, from.name, other, to.name))
			}
		}
	}
	for row := range rows {
		if !used[row] {
			found = append(found, row+" has a row, but is no package")
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func check(t *testing.T, tree fs.FS) []string {
	t.Helper()
	page, err := fs.ReadFile(tree, "docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	imports, err := readImports(tree)
	if err != nil {
		t.Fatal(err)
	}
	return mismatches(readLayers(string(page)), imports)
}

func TestThePageMatchesTheImportGraph(t *testing.T) {
	for _, mismatch := range check(t, os.DirFS(shared.Checkout(t))) {
		t.Errorf("docs/architecture.md: %s", mismatch)
	}
}

func TestEachKindOfMismatchIsFound(t *testing.T) {
	importing := func(pkg string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil, "package p\nimport %q", path.Join(module, pkg))}
	}
	got := check(t, fstest.MapFS{
		"docs/architecture.md": {Data: []byte("### Top\nMay import: `low`.\n| `lore` | |\n| `gone` | |\n" +
			"### Bottom\nMay import: nothing else.\n| `low` | |\n| `side` | |\n")},
		"allowed.go":      importing("low/inner"),
		"forbidden.go":    importing("side"),
		"low/inner/up.go": importing("."),
		"side/side.go":    importing("low/inner"),
		"side/up_test.go": importing("."),
		"new/new.go":      importing("side"),
	})
	want := []string{
		"gone has a row, but is no package",
		"lore (Top) may not import side (Bottom)",
		"low/inner (Bottom) may not import lore (Top)",
		"new has no row",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
