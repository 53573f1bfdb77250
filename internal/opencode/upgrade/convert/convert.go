// Package convert rewrites an OpenCode v1 config, or a Markdown agent's front matter, in v2's own syntax.
//
// [File] makes a [Plan], and [Folder] one for each file of a setup. They write nothing, and fail rather than return a
// text that v2 would read differently.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// A Plan is the conversion of one file.
type Plan struct {
	Edit
	Notes   []string // What was left as it is, or is lost in v2, by the lines of Before.
	Warning string   // What v1 makes of After, if that differs from Before.
	Revives bool     // OpenCode cannot read the settings of Before, and can read those of After.
}

var errReadingChanged = errors.New("v2 would read the converted text differently, so lore leaves the file alone; " +
	"convert it by hand")

// File plans the conversion of the file at path. The environment serves only to check the result.
func File(env host.Env, path string) (*Plan, error) {
	if what := otherFile(filepath.Base(path)); what != "" {
		return nil, fmt.Errorf("it is neither a config nor an agent, but %s", what)
	}
	data, err := host.ReadFile(path, config.MaxSize)
	if err != nil {
		return nil, host.Cause(err)
	}
	plan := &Plan{Edit: Edit{Path: path, Before: string(data), After: string(data), Kind: conversion}}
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

// otherFile says what a file of OpenCode's is, if its name shows that it is not one to convert.
func otherFile(name string) string {
	return map[string]string{
		"tui.json": terminalSettings, "tui.jsonc": terminalSettings, "cli.json": "v2's terminal settings",
		"package.json": "a list of packages", "service.json": "the service's settings",
		"SKILL.md": "a skill, which v2 reads as it is", "AGENTS.md": "instructions, which v2 reads as they are",
	}[name]
}

const terminalSettings = `terminal settings; v2 migrates them itself, and "lore upgrade check" says what it loses`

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
