package words

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/guidance/shell"
)

//go:embed data
var data embed.FS

// A Lexicon is all the words that lore knows. It never changes once it is built.
type Lexicon struct {
	Settings []Setting
	Aliases  [][2]shell.Command // Another spelling of a command, and its usual one.

	root       node
	exact      map[string]*Word // Words that count in one inflection only.
	names      map[string]*Word // Options and runtimes, by their lower-case spelling.
	families   map[string]*Family
	dimensions []Circumstances // For each dimension, all its values.
	languages  Circumstances
}

// A node is a phrase, or the first words of one.
type node struct {
	stem string // Of its last word.
	word *Word
	next map[string]*node
}

type familyEntry struct {
	Topic, Options, Needs string
	Style                 bool
}

// knowledge is the content of the data files. Each list of words is one string with commas.
type knowledge struct {
	Synonyms, Opposites []string
	Grammar             map[string]string
	Families            map[string]familyEntry
	Circumstances       map[string]map[string]string
	Units               map[string]map[float64]string
	Numbers             map[float64]string
	Settings            map[string]struct{ Names, Also, Dimension, Needs string }
	Aliases             map[string]string
}

var readKnowledge = sync.OnceValue(func() (k knowledge) {
	files, _ := data.ReadDir("data")
	for _, file := range files {
		text, _ := data.ReadFile("data/" + file.Name())
		if err := yaml.Unmarshal(text, &k); err != nil {
			panic(err) // The files are embedded, and every test loads them.
		}
	}
	for _, manager := range shell.Managers() {
		family := k.Families[ManagerFamily(manager)]
		family.Options += "," + manager.Name
		k.Families[ManagerFamily(manager)] = family
	}
	return k
})

var builtIn = sync.OnceValue(func() *Lexicon { return build(nil) })

// New returns the built-in lexicon, with a project's own families added.
func New(families map[string][]string) *Lexicon {
	if len(families) == 0 {
		return builtIn()
	}
	return build(families)
}

func build(ownFamilies map[string][]string) *Lexicon {
	k := readKnowledge()
	l := &Lexicon{exact: map[string]*Word{}, names: map[string]*Word{}, families: map[string]*Family{}}
	for _, line := range k.Synonyms {
		spellings := list(line)
		for _, synonym := range spellings[1:] {
			l.node(synonym).word = l.word(spellings[0])
		}
	}
	for role, line := range k.Grammar {
		for _, spelling := range list(line) {
			l.word(spelling).Roles |= roleNames[role]
		}
	}
	for _, spelling := range list(k.Grammar["versioned"]) {
		l.names[spelling] = l.word(spelling)
	}
	for _, line := range k.Opposites {
		plain, opposite, _ := strings.Cut(line, ", ")
		word := l.word(opposite)
		word.Key, word.Roles = l.word(plain).Key, word.Roles|Opposite
	}
	for _, name := range slices.Sorted(maps.Keys(k.Families)) {
		l.addFamily(name, k.Families[name])
	}
	for _, name := range slices.Sorted(maps.Keys(ownFamilies)) {
		l.addFamily(name, familyEntry{Topic: name, Options: strings.Join(ownFamilies[name], ",")})
	}
	l.addCircumstances(k.Circumstances)
	l.addAmounts(k)
	for _, other := range slices.Sorted(maps.Keys(k.Aliases)) {
		l.Aliases = append(l.Aliases, [2]shell.Command{strings.Fields(other), strings.Fields(k.Aliases[other])})
	}
	return l
}

// Family returns the family with a name, or nil.
func (l *Lexicon) Family(name string) *Family { return l.families[name] }

func list(line string) (items []string) {
	for item := range strings.SplitSeq(line, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (l *Lexicon) node(phrase string) *node {
	at := &l.root
	for _, piece := range split(nil, phrase) {
		key := stem(normal(piece.text(phrase)))
		if at.next == nil {
			at.next = map[string]*node{}
		}
		if at.next[key] == nil {
			at.next[key] = &node{stem: key}
		}
		at = at.next[key]
	}
	return at
}

// word returns the Word of a spelling, and makes it if it is new. One that starts with "=" has no other inflection.
func (l *Lexicon) word(spelling string) *Word {
	if exact, ok := strings.CutPrefix(spelling, "="); ok {
		if l.exact[exact] == nil {
			l.exact[exact] = &Word{Key: exact}
		}
		return l.exact[exact]
	}
	at := l.node(spelling)
	if at.word == nil {
		at.word = &Word{Key: stem(normal(spelling))}
	}
	return at.word
}

func (l *Lexicon) keys(line string) (keys []string) {
	for _, spelling := range list(line) {
		keys = append(keys, l.word(spelling).Key)
	}
	return keys
}

func (l *Lexicon) addFamily(name string, entry familyEntry) {
	family := &Family{
		Name: name, Topic: l.keys(entry.Topic), Style: entry.Style,
		NeedsTopic: entry.Needs == "topic", NeedsSubject: entry.Needs == "subject",
	}
	l.families[name] = family
	for _, option := range list(entry.Options) {
		spellings := strings.Split(option, "|")
		for _, spelling := range spellings {
			spelling, everyday := strings.CutSuffix(spelling, "?")
			word := l.word(spelling)
			word.Options = append(word.Options, Option{family, strings.TrimSuffix(spellings[0], "?"), everyday})
			l.names[strings.ToLower(spelling)] = word
		}
	}
}

func (l *Lexicon) addAmounts(k knowledge) {
	for dimension, factors := range k.Units {
		for factor, line := range factors {
			for _, spelling := range list(line) {
				l.word(spelling).Unit = &Unit{dimension, factor}
			}
		}
	}
	for number, spelling := range k.Numbers {
		l.word(spelling).Number = number
	}
	for _, name := range slices.Sorted(maps.Keys(k.Settings)) {
		s := k.Settings[name]
		l.Settings = append(l.Settings,
			Setting{name, l.keys(s.Names), l.keys(s.Also), s.Dimension, s.Needs == "subject"})
	}
}
