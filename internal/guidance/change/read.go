package change

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/codespan"
)

var (
	// banWords matches a sentence that forbids something.
	banWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)\b((must|should|may|shall)( ?n[o'’]t| never)|forbidden|prohibited|not (allowed|permitted))\b|` +
				`(^|[:;,—–(-] ?|\b(?:and|but|so|you|we|please) )\W*(never|do not|don['’]t|avoid)\b|` +
				`^\W*no (\w|$)|^❌|禁止|不要|不得`,
		)
	})
	// banningLead matches a heading or a lead-in that makes a ban of all below it.
	banningLead = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)(^\W*|\b(you|must|should) )(never|do not|don['’]ts?|avoid|forbidden|prohibited|not)` +
				`( do| ever| use| these| this| \w+s)?\W*$`,
		)
	})
)

// A unit is a statement of one version of a file.
type unit struct {
	path    string
	line    int
	text    string
	heading string
	lead    string // The heading or lead-in that makes it a ban, if any.
	isCode  bool   // Or else not a sentence, so that it is never a ban.
	paired  bool
}

// key is equal for two units that tell an agent the same.
func (u *unit) key() string {
	text := strings.TrimRight(strings.Join(strings.Fields(u.text), " "), ".")
	if u.lead != "" {
		return "not " + text
	}
	return text
}

func (u *unit) isBan() bool {
	return !u.isCode && (u.lead != "" || banWords().MatchString(codespan.Prose(u.text)))
}

// opensWithBan tells "Never use tabs" from "Use a public method, never a field", which still asks for what it did.
func (u *unit) opensWithBan() bool {
	const opening = 24
	at := banWords().FindStringIndex(codespan.Prose(u.text))
	return u.isBan() && (u.lead != "" || at[0] < opening)
}

func (u *unit) String() string {
	if u.lead != "" {
		return strings.TrimSuffix(u.lead, ":") + ": " + u.text
	}
	return u.text
}

// unitsOf returns a file's statements and headings, and the entries of its front matter, which say when it loads.
func unitsOf(file *discover.File) (units []*unit) {
	doc, err := file.Document()
	if err != nil { // The findings say so.
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(doc.Front)) {
		line := slices.IndexFunc(doc.Lines, func(line string) bool { return strings.HasPrefix(line, key+":") })
		text := key + ": " + strings.Join(doc.Front[key], ", ")
		units = append(units, &unit{path: file.Name, line: max(line, 0) + 1, text: text, isCode: true})
	}
	for _, section := range doc.Sections {
		heading := strings.Join(section.Headings[max(0, len(section.Headings)-1):], "")
		if section.Heading != nil && section.Heading != section.Blocks[0] {
			units = append(units, &unit{path: file.Name, line: section.Line, text: "# " + heading, isCode: true})
		}
		for _, block := range section.Blocks {
			lead := banningLeadOf(block, heading)
			for i, s := range block.Statements {
				u := &unit{
					path: file.Name, line: s.Start, text: s.Text, heading: heading, lead: lead,
					isCode: block.Kind == document.Code,
				}
				for _, span := range block.Spans(i) { // A link's text is only its label.
					if span.Kind == document.Link && !strings.Contains(s.Text, span.Text) {
						u.text += " <" + span.Text + ">"
					}
				}
				units = append(units, u)
			}
		}
	}
	return units
}

func banningLeadOf(block *document.Block, heading string) string {
	if lead := block.Lead; lead != nil && len(lead.Statements) > 0 {
		if text := lead.Statements[len(lead.Statements)-1].Text; banningLead().MatchString(text) {
			return text
		}
	}
	if block.Kind == document.Item && banningLead().MatchString(heading) {
		return heading
	}
	return ""
}
