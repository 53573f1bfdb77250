package lint

import (
	"bytes"
	"path"
	"path/filepath"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/report"
)

func checkUnseen(l *linter) {
	for _, file := range l.guidance.Unseen {
		l.add(file, "never loaded", report.Finding{
			Severity: report.Warning, Message: "This file never loads: " + file.Reason + ".",
			Remedy: "Move its rules to a file that loads. If it is for another agent, choose that one with --agent.",
		})
	}
	byName := map[string]*discover.File{}
	for _, file := range l.guidance.Files {
		byName[file.Name] = file
		checkReadable(l, file)
	}
	for _, broken := range l.guidance.Broken {
		file := byName[broken.Name]
		if file == nil {
			file = unloaded(broken.Name)
		}
		l.add(file, broken.Message, report.Finding{
			Severity: report.Error, Message: sentence(broken.Message), Place: report.Place{Line: broken.Line}, Remedy: "Correct it, or remove it.",
		})
	}
	for _, folder := range l.guidance.Unreadable {
		l.add(unloaded(folder), "unreadable", report.Finding{Severity: report.Error, Message: "The folder cannot be read, so its guidance is not checked."})
	}
}

func checkReadable(l *linter, file *discover.File) {
	text, _ := file.Text()
	switch _, err := file.Document(); {
	case isOutside(err):
	case err != nil:
		l.add(file, "unreadable", report.Finding{Severity: report.Error, Message: "The file is not checked: " + err.Error() + "."})
	case bytes.HasPrefix(text, []byte{0xff, 0xfe}) || bytes.HasPrefix(text, []byte{0xfe, 0xff}) || bytes.IndexByte(text, 0) >= 0:
		l.add(file, "encoding", report.Finding{
			Severity: report.Error, Message: "The file is in UTF-16, or is not text. Agents read it as UTF-8, and get noise.", Remedy: "Save it as UTF-8.",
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
