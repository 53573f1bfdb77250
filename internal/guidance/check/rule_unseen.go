package check

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

func checkUnseen(p *pass) {
	checkNeverLoaded(p)
	byName := map[string]*discover.File{}
	for _, file := range p.guidance.Files {
		byName[file.Name] = file
		checkReadable(p, file)
	}
	for _, broken := range p.guidance.Broken {
		file := byName[broken.Name]
		if file == nil {
			file = unloaded(broken.Name)
		}
		if broken.Target != "" &&
			(filepath.IsAbs(broken.Target) || strings.Contains(broken.Target, ".local.") ||
				p.projectTree().Ignores(broken.Target)) {
			continue // Each person may have that file, or not.
		}
		p.add(file, broken.Message, report.Finding{
			Severity: report.Error, Message: sentence(broken.Message), Place: report.Place{Line: broken.Line},
			Remedy: correctIt,
		})
	}
	for _, folder := range p.guidance.Unreadable {
		p.add(unloaded(folder), "unreadable", report.Finding{
			Severity: report.Error, Message: "The folder cannot be read, so its guidance is not checked.",
		})
	}
}

// checkNeverLoaded reports the files of one folder together, since a folder of rules for another agent may hold dozens.
func checkNeverLoaded(p *pass) {
	groups := map[[2]string][]*discover.File{}
	for _, file := range p.guidance.Unseen {
		if key := [2]string{path.Dir(file.Name), file.Reason}; !isManualPage(file.Name) && !isPointer(file) &&
			!isBackground(p, file) {
			groups[key] = append(groups[key], file)
		}
	}
	for _, file := range p.guidance.Unseen {
		group, subject := groups[[2]string{path.Dir(file.Name), file.Reason}], "This file"
		if len(group) == 0 || group[0] != file {
			continue
		}
		if len(group) > 1 {
			subject = fmt.Sprintf("Like %s beside it, this file", term.Count(len(group)-1, "other"))
		}
		var fix *report.Fix
		if p.uses("claude") && p.lacksBridge(file) {
			fix = bridge(file)
		}
		p.add(file, "never loaded", report.Finding{
			Fix: fix, Severity: report.Warning, Message: subject + " never loads: " + file.Reason + ".",
			Remedy: "Move its rules to a file that loads. If it is for another agent, choose that one with --agent.",
		})
	}
}

// isManualPage reports whether a name such as docs/agents.md is more likely a page about agents than one for them.
func isManualPage(name string) bool {
	return path.Base(name) == strings.ToLower(path.Base(name)) &&
		slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
			return slices.Contains([]string{"doc", "docs", "content", "pages", "site", "website"}, folder)
		})
}

// isBackground reports whether a file is a CONTEXT.md in a project whose guidance has another name. It is then a
// glossary or an overview, which is meant to be read on demand.
func isBackground(p *pass, file *discover.File) bool {
	return path.Base(file.Name) == "CONTEXT.md" &&
		slices.ContainsFunc(p.guidance.Files,
			func(loaded *discover.File) bool { return loaded.Scope == discover.InProject })
}

// isPointer reports whether a file only sends another agent to AGENTS.md, so that nothing is lost with it.
func isPointer(file *discover.File) bool {
	doc := parsed(file)
	return doc != nil && file.Bytes < 300 && len(doc.Sections) == 1 && len(doc.Sections[0].Blocks) <= 2 &&
		strings.Contains(strings.Join(doc.Lines, " "), "AGENTS.md")
}

func checkReadable(p *pass, file *discover.File) {
	text, _ := file.Text()
	switch _, err := file.Document(); {
	case errors.Is(err, discover.ErrOutside):
	case err != nil:
		p.add(file, "unreadable",
			report.Finding{Severity: report.Error, Message: "The file is not checked: " + err.Error() + "."})
	case bytes.HasPrefix(text, []byte{0xff, 0xfe}) || bytes.HasPrefix(text, []byte{0xfe, 0xff}) ||
		bytes.IndexByte(text, 0) >= 0:
		p.add(file, "encoding", report.Finding{
			Severity: report.Error, Message: "The file is in UTF-16, or is not text. Agents read it as UTF-8, and " +
				"get noise.", Remedy: "Save it as UTF-8.",
		})
	}
}

// unloaded describes a link, config file or folder well enough to report it.
func unloaded(name string) *discover.File {
	if filepath.IsAbs(filepath.FromSlash(name)) {
		return &discover.File{Name: name, Scope: discover.Global, AppliesTo: []string{"."}}
	}
	return &discover.File{Name: name, Scope: discover.InProject, AppliesTo: []string{path.Dir(name)}}
}

func sentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:] + "."
}
