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

// A rule is the condition under which a file loads. The zero value means always.
type rule struct {
	activation string
	globs      []string // Anchored at the folder that the file governs.
}

func (r rule) waits() bool { return r.activation != "" }

// frontMatter is a file's front matter.
type frontMatter map[string][]string

func (f frontMatter) text(key string) string { return strings.TrimSpace(strings.Join(f[key], " ")) }

// globs returns the patterns under a key, which may be a list, or a string with commas.
func (f frontMatter) globs(key string) (globs []string) {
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

// onMatch returns a rule that waits for a matching file. With no glob, or with "**", the file always loads.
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
	read   func(frontMatter) rule
}

// addRules adds the rules in the folder that a candidate names.
func (w *walk) addRules(folder candidate, format ruleFormat) {
	for _, file := range w.filesIn(folder.path, format) {
		c := folder
		c.path, c.reason = file, "a rule for every session"
		if w.usable(file) {
			var matter frontMatter // A file that lore may not read counts as one with no front matter.
			if doc, err := w.entry(c).Document(); err == nil {
				matter = doc.Front
			}
			c.rule = format.read(matter)
			w.add(c)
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
				file := filepath.Join(queue[0], entry.Name())
				if strings.HasSuffix(file, format.suffix) && !entry.IsDir() {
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

// applyRule gives an entry the AppliesTo and the timing that its candidate's rule asks for.
func (w *walk) applyRule(e *Entry, c candidate) {
	var when string
	switch c.rule.activation {
	case "":
		return
	case ByGlob:
		e.Loaded, e.AppliesTo, when = ForTarget, w.anchor(c), "for "+strings.Join(c.rule.globs, ", ")
	case ByModel:
		e.Loaded, when = OnRequest, "when the model asks for it"
	case Manual:
		e.Loaded, e.AppliesTo, when = OnRequest, []string{}, "when you mention it"
	}
	e.Activation = c.rule.activation
	if c.hops == 0 {
		e.Reason = "loads " + when
		e.File.Reason = e.Reason
	}
}

// anchor returns a rule's globs relative to the project. A negated glob is left out, so the result may cover too much.
func (w *walk) anchor(c candidate) []string {
	anchored := []string{}
	for i, pattern := range c.rule.globs {
		if i == maxRuleGlobs {
			w.warn(fmt.Sprintf("%s has more than %d globs, and lore reads only those", w.show(c.path), maxRuleGlobs))
			break
		}
		if !glob.Valid(pattern) {
			w.warn(fmt.Sprintf("%s: glob %d %v", w.show(c.path), i+1, glob.ErrPattern))
			continue
		}
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		switch base := w.name(c.dir); {
		case pattern == "" || pattern[0] == '!':
		case c.dir == "" || c.dir == w.Root:
			anchored = append(anchored, pattern)
		case host.Within(w.Root, c.dir) && applies.IsGlob(pattern):
			anchored = append(anchored, glob.Escape(base)+"/"+pattern)
		case host.Within(w.Root, c.dir):
			anchored = append(anchored, path.Join(base, pattern))
		default:
			toRoot, _ := filepath.Rel(c.dir, w.Root) // The rule lies above the project.
			rest, inProject := strings.CutPrefix(pattern, filepath.ToSlash(toRoot)+"/")
			if inProject || strings.HasPrefix(pattern, "**/") {
				anchored = append(anchored, rest)
			}
		}
	}
	return anchored
}

// loadMatchingRules loads the waiting rules whose globs match the target.
func (w *walk) loadMatchingRules() {
	if w.target.path == "" {
		return
	}
	read := filepath.Join(w.look(w.target.dir).path, strings.TrimPrefix(w.target.path, w.target.dir))
	w.waiting = slices.DeleteFunc(w.waiting, func(e Entry) bool {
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
