// Package convert rewrites an OpenCode v1 config, or a Markdown agent's front matter, in v2's own syntax.
//
// [File] makes a [Plan] and writes nothing. It fails rather than return a text that v2 would read differently.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// A Plan is the conversion of one file.
type Plan struct {
	Path          string
	Before, After string
	Notes         []string // What was left as it is, or is lost in v2, by the lines of Before.
	Warning       string   // What v1 makes of After, if that differs from Before.
}

// Changed reports whether there is anything to write.
func (p *Plan) Changed() bool { return p.Before != p.After }

var errReadingChanged = errors.New("v2 would read the converted text differently, so lore leaves the file alone; " +
	"convert it by hand")

// File plans the conversion of the file at path. The environment serves only to check the result.
func File(env host.Env, path string) (*Plan, error) {
	data, err := host.ReadFile(path, config.MaxSize)
	if err != nil {
		return nil, host.Cause(err)
	}
	plan := &Plan{Path: path, Before: string(data), After: string(data)}
	var found notes
	if strings.EqualFold(filepath.Ext(path), ".md") {
		err = plan.markdown(&found)
	} else {
		err = plan.config(env, &found)
	}
	if err != nil {
		return nil, err
	}
	plan.Notes = found.sentences()
	return plan, nil
}

// Apply copies the file to a backup beside it, replaces it, and returns the backup's path. It overwrites no earlier
// backup, and does nothing if the plan changes nothing.
func (p *Plan) Apply() (backup string, err error) {
	if !p.Changed() {
		return "", nil
	}
	info, err := os.Stat(p.Path)
	if err != nil {
		return "", err
	}
	if now, err := host.ReadFile(p.Path, config.MaxSize); err != nil || string(now) != p.Before {
		return "", errors.New("the file changed in the meantime; run the command again")
	}
	backup = p.Path + ".v1.bak"
	for n := 2; host.Exists(backup); n++ {
		backup = fmt.Sprintf("%s.v1.%d.bak", p.Path, n)
	}
	if err := host.WriteFile(backup, []byte(p.Before), info.Mode().Perm()); err != nil {
		return "", err
	}
	return backup, host.WriteFile(p.Path, []byte(p.After), info.Mode().Perm())
}

type note struct {
	line int
	text string
}

type notes []note

func (n *notes) addf(line int, format string, args ...any) {
	*n = append(*n, note{line, fmt.Sprintf(format, args...)})
}

func (n *notes) addLosses(losses []native.Loss) {
	for _, loss := range losses {
		n.addf(loss.Line, "%s", loss)
	}
}

func (n *notes) sentences() []string {
	slices.SortStableFunc(*n, func(a, b note) int { return cmp.Compare(a.line, b.line) })
	sentences := []string{}
	for _, note := range *n {
		sentences = append(sentences, fmt.Sprintf("Line %d: %s", note.line, note.text))
	}
	return sentences
}
