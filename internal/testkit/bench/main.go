//go:build unix

// Command bench measures lore beside the tools that people would otherwise use, on data that it generates:
//
//	go run ./internal/testkit/bench [-only tree,small,editor,store,growth] [-data DIR]
//
// It needs git, rg, sqlite3 and npm on the PATH. It prints ratios of CPU time and lore's peak memory, and never fails
// on a figure.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "tree,small,editor,store,growth", "the suites to run")
	data := flag.String("data", "", "keep the generated data in `DIR`, and reuse it")
	flag.Parse()
	if err := run(strings.Split(*only, ","), *data); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "lore-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	b := &bench{dir: dir, lore: filepath.Join(dir, "lore")}
	b.write(filepath.Join(dir, "home", ".keep"), "")
	b.prepare(".", "go", "build", "-o", b.lore, "./cmd/lore")

	fmt.Println("| Work | lore | Baseline | Ratio | Target | lore's memory |\n|---|---|---|---|---|---|")
	suites := map[string]func(){
		"tree": b.tree, "small": b.small, "editor": b.editor, "store": b.store, "growth": b.growth,
	}
	for _, name := range names {
		if suites[name] == nil {
			return fmt.Errorf("there is no suite %q", name)
		}
		suites[name]()
	}
	return b.err
}
