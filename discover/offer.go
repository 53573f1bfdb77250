package discover

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
)

const (
	skillFile = "SKILL.md"
	// offerMarkupBytes is about what an agent adds around each name and description.
	offerMarkupBytes = 40
)

// An Offer is a skill, subagent or command that an agent is told of. Its body loads only when it is chosen.
type Offer struct {
	File   *File
	Name   string
	Tokens int // What its name and description cost at the start.
}

// reach says in which folders an agent looks for a shelf.
type reach int

const (
	upToRoot  reach = iota // The working directory, and each folder up to the repository's root.
	upToTop                // Those above the repository too.
	startOnly              // The working directory.
	inHome                 // The shelf's path is absolute.
)

// A shelf is a folder in which an agent looks for one kind of offer.
type shelf struct {
	kind  Kind
	reach reach
	path  string
	// pattern matches its files. It is empty for skills, which the agent's skillRules describe.
	pattern string
	listed  bool // A command's description is sent at the start.
}

// shelves returns one shelf like the given one for each path.
func shelves(like shelf, paths ...string) (list []shelf) {
	for _, like.path = range paths {
		list = append(list, like)
	}
	return list
}

// skillRules say what an agent does with an irregular skill.
type skillRules struct {
	needsName        bool
	usesBody         bool // It takes text from the body when there is no description.
	needsYAML        bool // It drops front matter that other agents read line by line.
	hidesManual      bool // It obeys disable-model-invocation.
	flatOnly         bool // It does not look in skills/GROUP/NAME.
	takesFiles       bool // It takes skills/NAME.md.
	sendsPath        bool // In place of the description.
	dropsLonger, cut int  // The length of a description past which it drops the skill, or cuts the description.
}

// offers lists what the agent is offered from one folder, or with "" from the user's own. It notes the rest as misses.
func (w *walk) offers(dir string, reaches ...reach) (offers []Offer) {
	for _, s := range once(w.survey, "shelves", w.agent.name, func() []shelf { return w.agent.shelves(w) }) {
		if !slices.Contains(reaches, s.reach) {
			continue
		}
		folder := userFile(s.path)
		if s.reach != inHome {
			folder = w.fileIn(dir, s.path)
		}
		if !w.look(folder.path).isDir() {
			continue
		}
		for _, path := range w.filesOn(s, folder.path) {
			c := folder
			c.path, c.kind, c.reason = path, s.kind, "loads when it is chosen"
			if !w.usable(path) {
				continue
			}
			file := w.entry(c).File
			file.Activation = ByModel
			offer, refusal := w.describe(s, file, strings.TrimPrefix(path, folder.path+separator))
			if refusal != "" {
				w.miss(path, refusal)
				w.dropped = append(w.dropped, Dropped{file, w.agent.name, refusal})
				continue
			}
			offers = append(offers, offer)
		}
	}
	return offers
}

func (w *walk) filesOn(s shelf, folder string) []string {
	if s.kind != Skill {
		return w.glob(folder, s.pattern, w.show(folder))
	}
	files := w.filesIn(folder, ruleFormat{suffix: ".md"})
	isSkill := func(path string) bool {
		if filepath.Dir(path) == folder {
			return w.agent.skills.takesFiles && !strings.EqualFold(filepath.Base(path), "README.md") &&
				!isLookalike(filepath.Base(path))
		}
		return filepath.Base(path) == skillFile
	}
	return slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !isSkill(path) })
}

// describe returns the offer for a file on a shelf, or why the agent drops it.
func (w *walk) describe(s shelf, file *File, below string) (offer Offer, refusal string) {
	offer = Offer{File: file, Name: strings.TrimSuffix(filepath.Base(below), filepath.Ext(below))}
	if filepath.Base(below) == skillFile {
		offer.Name = filepath.Base(filepath.Dir(below))
	}
	doc, err := file.Document()
	if err != nil { // Nothing is known of it.
		return offer, ""
	}
	front := frontMatter(doc.Front)
	offer.Name = cmp.Or(front.text("name"), offer.Name)
	description, rules := front.text("description"), w.agent.skills
	if description == "" && len(doc.Sections) > 0 && (s.kind != Skill || rules.usesBody) {
		description = doc.Lines[doc.Sections[0].Start-1]
	}
	switch {
	case s.kind == Command && !s.listed:
		return offer, ""
	case s.kind != Skill:
	case rules.hidesManual && front.text("disable-model-invocation") == "true":
		return offer, ""
	default:
		if problem := rules.problem(doc, description, below); problem != "" {
			return offer, w.agent.title + " drops a skill " + problem
		}
		if rules.sendsPath {
			description = file.Path
		} else if rules.cut > 0 {
			description = description[:min(len(description), rules.cut)]
		}
	}
	offer.Tokens = Tokens(int64(len(offer.Name) + len(description) + offerMarkupBytes))
	return offer, ""
}

func (r skillRules) problem(doc *document.Document, description, below string) string {
	switch {
	case r.flatOnly && strings.Count(below, separator) > 1:
		return "that lies in a further folder"
	case description == "":
		return "that has no description"
	case r.needsName && frontMatter(doc.Front).text("name") == "":
		return "that has no name"
	case r.needsYAML && !hasYAMLFront(doc):
		return "whose front matter is not valid YAML"
	case r.dropsLonger > 0 && utf8.RuneCountInString(description) > r.dropsLonger:
		return fmt.Sprintf("whose description is longer than %d characters", r.dropsLonger)
	}
	return ""
}

func hasYAMLFront(doc *document.Document) bool {
	if len(doc.Front) == 0 {
		return true
	}
	lines := doc.Lines[1:]
	end := max(slices.Index(lines, "---"), 0)
	return yaml.Unmarshal([]byte(strings.Join(lines[:end], "\n")), new(yaml.Node)) == nil
}

// offersAtStart lists what the agent is offered in its working directory. Of two with one name, the nearer counts.
func (w *walk) offersAtStart() (offers []Offer) {
	top := cmp.Or(w.checkout(w.dir).Top, w.Root)
	for _, dir := range host.Upward(w.dir, "") {
		reaches := []reach{upToTop}
		if host.Within(top, dir) {
			reaches = append(reaches, upToRoot)
		}
		if dir == w.dir {
			reaches = append(reaches, startOnly)
		}
		if dir != w.realHome { // Its shelves are the user's.
			offers = append(offers, w.offers(dir, reaches...)...)
		}
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(append(offers, w.offers("", inHome)...), func(offer Offer) bool {
		key := [2]string{string(offer.File.Kind), offer.Name}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
