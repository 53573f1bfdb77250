// Train learns the classifier's weights from a labelled corpus, and scores them by cross-validation.
//
//	go run ./classify/internal/train [-misses] [-out classify/internal/model] CORPUS
//
// CORPUS holds labels.jsonl, whose rows are {"repo", "path", "line", "types"}, and the files under repos/REPO/PATH.
// Every fifth repository is held out: it is never learned from, and is scored only with -held-out.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

const folds = 8

type options struct {
	out             string
	misses, heldOut bool
}

func main() {
	var o options
	flag.StringVar(&o.out, "out", "", "write weights.txt and words.txt to this `folder`")
	flag.BoolVar(&o.misses, "misses", false, "list the labels that cross-validation gets wrong")
	flag.BoolVar(&o.heldOut, "held-out", false, "also score the held-out repositories")
	flag.Parse()
	if err := run(os.Stdout, flag.Args(), o); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

func run(out io.Writer, args []string, o options) error {
	if len(args) != 1 {
		return errors.New("name the corpus's folder, after any flags")
	}
	training, heldOut, err := loadExamples(args[0])
	if err != nil {
		return err
	}
	misses := io.Discard
	if o.misses {
		misses = out
	}
	fmt.Fprintln(out, "cross-validation:", crossValidate(training, misses))
	weights := fit(training)
	if o.heldOut {
		var t tally
		t.add(weights, heldOut, io.Discard)
		fmt.Fprintln(out, "held out:", t)
	}
	if o.out == "" {
		return nil
	}
	return errors.Join(
		os.WriteFile(filepath.Join(o.out, "weights.txt"), []byte(weights.CuesFile()), 0o644),
		os.WriteFile(filepath.Join(o.out, "words.txt"), []byte(weights.WordsFile()), 0o644),
	)
}

func loadExamples(dir string) (training, heldOut []example, err error) {
	c, err := openCorpus(dir)
	if err != nil {
		return nil, nil, err
	}
	labelled, err := c.labelled()
	if err != nil {
		return nil, nil, err
	}
	ranged, err := c.ranged(labelled)
	if err != nil {
		return nil, nil, err
	}
	own, err := written()
	training, heldOut = partition(slices.Concat(labelled, ranged, own), example.heldOut)
	return training, heldOut, err
}

// crossValidate scores each repository with weights that were learned without it.
func crossValidate(examples []example, misses io.Writer) (t tally) {
	for fold := range folds {
		rest, tested := partition(examples, func(e example) bool {
			return e.repo >= 0 && (e.repo-e.repo/heldOutEvery)%folds == fold
		})
		t.add(fit(rest), tested, misses)
	}
	return t
}

func partition(examples []example, chosen func(example) bool) (rest, those []example) {
	for _, e := range examples {
		if chosen(e) {
			those = append(those, e)
		} else {
			rest = append(rest, e)
		}
	}
	return rest, those
}
