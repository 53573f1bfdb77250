package discover

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/applies"
)

const maxRuleGlobs = 256

// A rule is the condition under which a file loads. The zero value is none.
type rule struct {
	activation string
	globs      []string // Anchored at the folder that the file governs.
}

func (r rule) waits() bool { return r.activation != "" }

// front is a file's front matter.
type front map[string][]string

func (f front) text(key string) string { return strings.TrimSpace(strings.Join(f[key], " ")) }

// globs returns the patterns under a key, which may be a list, or a string with commas.
func (f front) globs(key string) (globs []string) {
	for _, value := range f[key] {
		globs = append(globs, applies.Split(value)...)
	}
	return globs
}

// anyDepth makes each pattern that has no slash match in every folder, as in a .gitignore.
func anyDepth(globs []string) []string {
	for i, pattern := range globs {
		if pattern != "**" && pattern[0] != '!' && !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			globs[i] = "**/" + pattern
		}
	}
	return globs
}

// onMatch is the rule of an agent to which no glob, or one that matches everything, means always.
func onMatch(globs []string) rule {
	if len(globs) == 0 || slices.Contains(globs, "**") {
		return rule{}
	}
	return rule{ByGlob, globs}
}

// A ruleFormat is how an agent keeps rules in a folder.
type ruleFormat struct {
	suffix string
	flat   bool // Subfolders do not count.
	read   func(front) rule
}

// addRules adds the rules in the folder that a lead names.
func (w *walk) addRules(folder lead, format ruleFormat) {
	for _, file := range w.filesIn(folder.path, format) {
		l := folder
		l.path, l.reason = file, "a rule for every session"
		if w.usable(file) {
			var matter front // A file that lore may not read counts as one with no front matter.
			if doc, err := w.entry(l).Document(); err == nil {
				matter = doc.Front
			}
			l.rule = format.read(matter)
			w.add(l)
		}
	}
}

// filesIn lists a folder of rules, sorted. It follows links, which is how people share rules, into each folder once.
func (s *survey) filesIn(folder string, format ruleFormat) []string {
	if !s.look(folder).isDir() {
		return nil
	}
	return once(s, "rules "+format.suffix, folder, func() (files []string) {
		entered := map[string]bool{}
		for queue := []string{folder}; len(queue) > 0 && s.ctx.Err() == nil; queue = queue[1:] {
			dir := s.look(queue[0])
			if !dir.isDir() || entered[dir.path] {
				continue
			}
			entered[dir.path] = true
			entries, _ := s.env.Files.ReadDir(dir.path)
			if !s.budget.Spend(len(entries)) {
				s.warn(s.show(folder) + " " + glob.ErrBudget.Error())
				break
			}
			for _, entry := range entries {
				if file := filepath.Join(queue[0], entry.Name()); strings.HasSuffix(file, format.suffix) && !entry.IsDir() {
					files = append(files, file)
				} else if !format.flat && !entry.Type().IsRegular() {
					queue = append(queue, file)
				}
			}
		}
		slices.SortFunc(files, comparePaths)
		return files
	})
}

// applyRule gives an entry the reach and the timing of its lead's rule.
func (w *walk) applyRule(e *Entry, l lead) {
	var when string
	switch l.rule.activation {
	case "":
		return
	case ByGlob:
		e.Loaded, e.AppliesTo, when = ForTarget, w.anchor(l), "for "+strings.Join(l.rule.globs, ", ")
	case ByModel:
		e.Loaded, when = OnRequest, "when the model asks for it"
	case Manual:
		e.Loaded, e.AppliesTo, when = OnRequest, []string{}, "when you mention it"
	}
	if e.Activation = l.rule.activation; l.hops == 0 {
		e.Reason = "loads " + when
		e.File.Reason = e.Reason
	}
}

// anchor returns a rule's globs as the project sees them. A negated glob is left out, so the result errs on the wide side.
func (w *walk) anchor(l lead) []string {
	anchored := []string{}
	for i, pattern := range l.rule.globs {
		if i == maxRuleGlobs || !glob.Valid(pattern) {
			w.warn(fmt.Sprintf("%s: glob %d %v", w.show(l.path), i+1, glob.ErrPattern))
			if i == maxRuleGlobs {
				break
			}
			continue
		}
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		switch base := w.name(l.dir); {
		case pattern == "" || pattern[0] == '!':
		case l.dir == "" || l.dir == w.Root:
			anchored = append(anchored, pattern)
		case host.Within(w.Root, l.dir) && applies.IsGlob(pattern):
			anchored = append(anchored, glob.Escape(base)+"/"+pattern)
		case host.Within(w.Root, l.dir):
			anchored = append(anchored, path.Join(base, pattern))
		default:
			way, _ := filepath.Rel(l.dir, w.Root)
			if rest, ok := strings.CutPrefix(pattern, filepath.ToSlash(way)+"/"); ok || strings.HasPrefix(pattern, "**/") {
				anchored = append(anchored, rest)
			}
		}
	}
	return anchored
}

// wakeRules loads the rules on standby whose globs match the target.
func (w *walk) wakeRules() {
	if w.target.path == "" {
		return
	}
	read := filepath.Join(w.look(w.target.dir).path, strings.TrimPrefix(w.target.path, w.target.dir))
	w.standby = slices.DeleteFunc(w.standby, func(e Entry) bool {
		if e.Activation != ByGlob || !host.Within(w.Root, read) || !applies.To(e.AppliesTo, w.name(read)) {
			return false
		}
		if !w.seen[w.key(e)] {
			w.seen[w.key(e)], e.Order = true, len(w.chain.Files)+1
			w.chain.Files = append(w.chain.Files, e)
		}
		return true
	})
}
