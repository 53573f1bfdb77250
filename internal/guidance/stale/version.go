package stale

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/shell"
)

var (
	// namedVersion matches "Go 1.22", "Node.js: >= 18" and "Python 3.10+", with the groups tool, sign, version and
	// suffix.
	namedVersion = sync.OnceValue(func() *regexp.Regexp {
		const tools = `Go|Node(?:\.js|JS)?|Python|Ruby|Rust|PHP|\.NET(?: SDK)?|pnpm|Yarn|Bun|` +
			`React|Next\.js|Vue(?:\.js)?|Svelte|Angular|TypeScript|Vite|Vitest|Tailwind(?: CSS)?|Electron|Prisma|Zod|ESLint`
		return regexp.MustCompile(`(?:^|[\s(|])(` + tools + `):? (?:\| )?(?:version:? )?` + "`?" +
			`(>= ?|≥ ?|\^|v?)(\d+(?:\.\d+){0,2})(\+|\.x\+?| or (?:newer|later|higher|above)|[-–/]\d|\w|\.\d)?`)
	})
	// taggedVersion matches "pnpm@9.1.0" and "postgres:16".
	taggedVersion = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			"(?:^|[\\s(`])((?:@[\\w-]+/)?[a-z][\\w./-]*)([@:])(\\d{1,3}(?:\\.\\d+){0,2})(?:$|[\\s`),;-]|\\.\\s|\\.$)")
	})
	// quotedSetting matches a line of TOML or JSON that gives a key a version.
	quotedSetting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*"?([\w-]+)"?\s*[=:]\s*"([^"\n]*\d[^"\n]*)"`)
	})
)

// Versions returns the versions of runtimes, packages and images in a guide that the manifests pin otherwise.
func (t *Tree) Versions(g Guide) []Reference {
	c := t.checker(g)
	return c.eachStatement(func(spans []document.Span) {
		if c.block.Kind == document.Code || !strings.ContainsAny(c.sentence(), "0123456789") || c.doubtful("") {
			return
		}
		c.checkQuotedSettings(spans)
		for _, m := range taggedVersion().FindAllStringSubmatch(c.sentence(), -1) {
			tool := m[1]
			if m[2] == ":" {
				tool = "image:" + path.Base(tool)
			}
			_, isManager := shell.ManagerNamed(tool)
			// A package with a bare major version is mostly one to install, or another package's.
			if (isManager || m[2] == ":" || strings.Contains(m[3], ".")) && !says(c.sentence(), cues().History) &&
				strings.Count(c.sentence(), m[1]+m[2]) == 1 {
				c.checkVersion(m[1]+m[2]+m[3], pin{tool: tool, version: m[3]})
			}
		}
		c.checkNamedVersions()
	})
}

func (c *checker) checkNamedVersions() {
	matches := namedVersion().FindAllStringSubmatch(c.sentence(), -1)
	if len(matches) == 0 || says(c.sentence(), cues().History) {
		return
	}
	const shortWords = 4 // As in "- Node 22".
	if strings.Count(c.sentence(), " ") >= shortWords && !c.leadSays(cues().Current) &&
		!says(c.sentence()+" "+strings.Join(c.section.Headings, " "), cues().Current) {
		return
	}
	for i, m := range matches {
		tool, sign, version, suffix := m[1], m[2], m[3], m[4]
		least := strings.ContainsAny(sign, ">≥") || strings.HasSuffix(suffix, "+") || strings.HasPrefix(suffix, " or")
		alone := !slices.ContainsFunc(slices.Concat(matches[:i], matches[i+1:]),
			func(other []string) bool { return other[1] == tool })
		text := strings.TrimLeft(strings.TrimSuffix(m[0], suffix), " \t(|")
		isEdition := len(version) == len("2024") && !strings.Contains(version, ".")
		if alone && !isEdition && c.states(text) && (suffix == "" || suffix == ".x" || least) {
			c.checkVersion(text, pin{tool: toolName(tool), version: version, least: least})
		}
	}
}

// states tells "Language: Go 1.22" and "uses Go 1.22" from "b.Loop (Go 1.24)" and "new in Go 1.24", which date a
// feature.
func (c *checker) states(text string) bool {
	before, _, _ := strings.Cut(c.sentence(), text)
	words := strings.Fields(strings.ToLower(before))
	if len(words) == 0 {
		return true
	}
	last := words[len(words)-1]
	return strings.ContainsAny(last[len(last)-1:], ":|,+") || slices.Contains(cues().Current, last) ||
		slices.Contains([]string{"with", "and", "on", "a"}, last) || strings.HasSuffix(before, "ritten in ")
}

// checkVersion reports a version, written as text, unless some manifest of the project allows it.
func (c *checker) checkVersion(text string, said pin) {
	var pins []pin
	for _, p := range c.pins() {
		if p.tool == said.tool && (within(c.Governs, p.file) || slices.Contains(c.bases, path.Dir(p.file))) {
			pins = append(pins, p)
		}
	}
	hasMinimum := slices.ContainsFunc(pins, func(p pin) bool { return p.least })
	if len(pins) == 0 || slices.ContainsFunc(pins, func(p pin) bool { return p.allows(said, hasMinimum) }) {
		return
	}
	if hasMinimum {
		pins = slices.DeleteFunc(pins, func(p pin) bool { return !p.least })
	}
	right := cutVersion(pins[0].version, said.version)
	r := Reference{Name: text, Problem: fmt.Sprintf("This says %s, but %s asks for %s.",
		strings.ReplaceAll(text, "`", ""), pins[0].file, pins[0].version)}
	if !slices.ContainsFunc(pins, func(p pin) bool { return cutVersion(p.version, said.version) != right }) {
		r.Old, r.New = text, strings.TrimSuffix(text, said.version)+right
	}
	c.report(r)
}

// allows reports whether a pin agrees with what guidance says. Where the project states a minimum, that alone judges
// another minimum.
func (p pin) allows(said pin, hasMinimum bool) bool {
	order := compareVersions(said.version, p.version)
	switch {
	case p.least:
		return order >= 0
	case said.least:
		return order == 0 || order < 0 && !hasMinimum
	}
	return order == 0
}

// compareVersions compares as many parts as both versions have.
func compareVersions(a, b string) int {
	numbers := func(version string) (list []int) {
		for part := range strings.SplitSeq(version, ".") {
			n, _ := strconv.Atoi(part) // The patterns take only digits.
			list = append(list, n)
		}
		return list
	}
	return slices.Compare(numbers(cutVersion(a, b)), numbers(cutVersion(b, a)))
}

// cutVersion shortens a version to as many parts as another has.
func cutVersion(version, like string) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(len(parts), strings.Count(like, ".")+1)], ".")
}

// checkQuotedSettings checks `key = "value"` in a statement that also names the file that it is quoted from.
func (c *checker) checkQuotedSettings(spans []document.Span) {
	for _, span := range spans {
		said := quotedSetting().FindStringSubmatch(span.Text)
		for i := 0; said != nil && i < len(spans); i++ {
			name, _ := asPath(spans[i].Text)
			if ending(name) != "toml" && ending(name) != "json" {
				continue
			}
			var values []string
			for _, m := range quotedSetting().FindAllStringSubmatch(c.read(c.resolve(name)), -1) {
				if m[1] == said[1] {
					values = append(values, m[2])
				}
			}
			if len(values) > 0 && !slices.Contains(values, said[2]) && !says(c.sentence(), cues().History) {
				c.report(Reference{
					Name:    span.Text,
					Problem: fmt.Sprintf("%s sets %s to %q.", c.resolve(name), quote(said[1]), values[0]),
				})
			}
		}
	}
}
