package lexicon

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed data/*.yaml
var files embed.FS

// knowledge is the YAML files. Every list in them is one string with commas, which keeps them short to read and
// quick to parse.
type knowledge struct {
	Grammar              map[string]string
	Bounds               map[string]string
	Past, Here           string
	Numbers              map[float64]string
	Units                map[string]map[float64]string
	Synonyms             []string
	Traits               map[string]string
	Facets               map[string]map[string]string
	Special, Programming string
	Families             map[string]struct {
		Topic, Options string
		Needs          Need
		Tool, Style    bool
	}
	Commands Commands
}

// Commands is what is known of shell commands. data/commands.yaml describes each field.
type Commands struct {
	Shells, Wrappers, Runners, Picks, Registry []string
	Aliases, Meanings                          map[string]string
}

var load = sync.OnceValue(func() (k knowledge) {
	entries, _ := files.ReadDir("data")
	for _, entry := range entries {
		text, _ := files.ReadFile("data/" + entry.Name())
		if err := yaml.Unmarshal(text, &k); err != nil {
			panic(entry.Name() + ": " + err.Error())
		}
	}
	return k
})

// A Lexicon knows the built-in words and learns the others as it meets them. It is not safe for concurrent use.
type Lexicon struct {
	Commands Commands

	exact   node // Grammar, by spelling: "used to" is not "use to".
	stemmed node // Content, by stem.
	literal node
	seen    map[string]*lexeme
	spans   map[string]*Word // Code spans and quotations.
	phrases map[string]*Word // What Word has returned.
	pieces  []piece          // Scratch space of Tokens.
	number  *Word

	dimensions           []Facets
	special, programming Facets
}

// A node is a step in a tree of phrases.
type node struct {
	word *Word
	next map[string]*node
}

func (n *node) child(key string) *node {
	if n.next == nil {
		n.next = map[string]*node{}
	}
	if n.next[key] == nil {
		n.next[key] = &node{}
	}
	return n.next[key]
}

// New returns the built-in lexicon with a project's own families added.
func New(families map[string][]string) *Lexicon {
	k := load()
	l := &Lexicon{
		Commands: k.Commands, seen: map[string]*lexeme{}, spans: map[string]*Word{}, phrases: map[string]*Word{},
		number: &Word{Role: Number},
	}
	l.addGrammar(k)
	for _, group := range k.Synonyms {
		l.unite(split(group))
	}
	for _, name := range slices.Sorted(maps.Keys(k.Families)) {
		f := k.Families[name]
		l.addFamily(&Family{Name: name, Needs: f.Needs, Tool: f.Tool, Style: f.Style}, split(f.Topic), split(f.Options))
	}
	for _, name := range slices.Sorted(maps.Keys(families)) {
		l.addFamily(&Family{Name: name}, append(strings.Fields(name), name), families[name])
	}
	for name, list := range k.Traits {
		for _, phrase := range split(list) {
			l.Word(phrase).Traits |= traitNames[name]
		}
	}
	l.addUnits(k)
	l.addFacets(k)
	return l
}

func split(list string) []string {
	phrases := strings.Split(list, ",")
	for i, phrase := range phrases {
		phrases[i] = strings.TrimSpace(phrase)
	}
	return slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" })
}

// entry returns the node of a phrase in one of the two trees, and adds it if need be.
func (l *Lexicon) entry(tree *node, phrase string) *node {
	n := tree
	for _, p := range l.scan(nil, phrase) {
		if tree == &l.exact {
			n = n.child(p.lower)
		} else {
			n = n.child(p.stem)
		}
	}
	return n
}

// Word returns the content word that a phrase spells.
func (l *Lexicon) Word(phrase string) *Word {
	if word := l.phrases[phrase]; word != nil {
		return word
	}
	n := l.entry(&l.stemmed, phrase)
	if n.word == nil {
		n.word = &Word{Name: phrase}
	}
	l.phrases[phrase] = n.word
	return n.word
}

// Literal returns a word that stands for exactly this text, such as a flag.
func (l *Lexicon) Literal(text string) *Word {
	n := l.literal.child(text)
	if n.word == nil {
		n.word = &Word{Name: text}
	}
	return n.word
}

func (l *Lexicon) grammar(phrase string, role Role) *Word {
	n := l.entry(&l.exact, phrase)
	if n.word == nil {
		n.word = &Word{Name: phrase, Role: role}
	}
	return n.word
}

func (l *Lexicon) addGrammar(k knowledge) {
	l.grammar(",", Comma)
	for _, verb := range split(k.Past) {
		l.lexeme(verb).form |= Past
		l.lexeme(strings.ToUpper(verb[:1]) + verb[1:]).form |= Past
	}
	for name, list := range k.Grammar {
		for _, phrase := range split(list) {
			l.grammar(phrase, roleNames[name])
		}
	}
	for _, phrase := range split(k.Here) {
		l.grammar(phrase, Filler).Traits |= Here
	}
	for name, list := range k.Bounds {
		for _, phrase := range split(list) {
			l.grammar(phrase, Filler).Bound = boundNames[name]
		}
	}
	for value, list := range k.Numbers {
		for _, phrase := range split(list) {
			l.grammar(phrase, Number).Value = value
		}
	}
}

// unite gives every phrase the word of the first.
func (l *Lexicon) unite(phrases []string) *Word {
	word := l.Word(phrases[0])
	for _, phrase := range phrases[1:] {
		if n := l.entry(&l.stemmed, phrase); n.word == nil {
			n.word = word
		}
	}
	if parts := strings.Fields(phrases[0]); len(parts) > 1 && word.Parts == nil {
		for _, part := range parts {
			word.Parts = word.Parts.With(l.Word(part))
		}
	}
	return word
}

func (l *Lexicon) addFamily(family *Family, topic, options []string) {
	for _, option := range options {
		spellings := strings.Split(option, "|")
		name := strings.TrimSuffix(spellings[0], "?")
		if plain := slices.DeleteFunc(slices.Clone(spellings), isAmbiguous); len(plain) > 0 {
			l.unite(plain)
		}
		for _, spelling := range spellings {
			word := l.Word(strings.TrimSuffix(spelling, "?"))
			if !slices.ContainsFunc(word.Options, func(o Option) bool { return o.Family == family }) {
				word.Options = append(word.Options, Option{Family: family, Name: name, Ambiguous: isAmbiguous(spelling)})
			}
		}
	}
	for _, phrase := range topic {
		family.Topic = family.Topic.With(l.unite([]string{phrase}))
	}
}

func isAmbiguous(spelling string) bool { return strings.HasSuffix(spelling, "?") }

func (l *Lexicon) addUnits(k knowledge) {
	for dimension, units := range k.Units {
		for factor, list := range units {
			for _, phrase := range split(list) {
				l.Word(phrase).Unit = &Unit{Dimension: dimension, Factor: factor}
			}
		}
	}
}

func (l *Lexicon) addFacets(k knowledge) {
	special, programming, bit := split(k.Special), split(k.Programming), Facets(1)
	for _, name := range slices.Sorted(maps.Keys(k.Facets)) {
		var dimension Facets
		for value, list := range k.Facets[name] {
			if bit == 0 {
				panic("facets.yaml has more than 64 values")
			}
			for _, phrase := range split(list) {
				word := l.Word(strings.TrimSuffix(phrase, "?"))
				word.Facets |= bit
				if isAmbiguous(phrase) {
					word.Traits |= NeedsCapital
				}
			}
			if slices.Contains(special, value) {
				l.special |= bit
			}
			if slices.Contains(programming, value) {
				l.programming |= bit
			}
			dimension, bit = dimension|bit, bit<<1
		}
		l.dimensions = append(l.dimensions, dimension)
	}
}
