//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// An author writes guidance: rules, commands, tables and prose, in words whose frequencies follow Zipf's law as those
// of real text do. The commonest are real, and the long tail is made up.
type author struct {
	random *rand.Rand
	rank   *rand.Zipf
	words  []string
}

func newAuthor() *author {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(
		`file test code package change build module type function error config request service handler schema
		client server component version release branch commit cache query migration fixture script dependency
		token session queue worker route event logger metric timeout retry index model view style
		import export interface method field value option`)
	syllables := strings.Fields("ba co de fi ga ho ju ka le mi no pa qui ra se ti vo wa xe zu bran stor plex mond tric")
	for len(words) < 30_000 {
		word := make([]string, 2+random.IntN(3))
		for i := range word {
			word[i] = syllables[random.IntN(len(syllables))]
		}
		words = append(words, strings.Join(word, ""))
	}
	return &author{random, rand.NewZipf(random, 1.1, 8, uint64(len(words)-1)), words}
}

// fill replaces each _ in one of the templates with a word, and each 9 with a number.
func (a *author) fill(templates ...string) string {
	var out strings.Builder
	for _, r := range templates[a.random.IntN(len(templates))] {
		switch r {
		case '_':
			out.WriteString(a.words[a.rank.Uint64()])
		case '9':
			fmt.Fprint(&out, 2+a.random.IntN(200))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (a *author) rule() string {
	return a.fill(
		"Always _ the _ _ before you _ a _.", "Never _ _ _ in `_/_.ts`.",
		"Use _ for _ _, not _.", "Prefer _ _ over _ when the _ is _.",
		"Keep each _ _ under 9 lines.", "The _ _ lives in `src/_/_`.",
		"A _ must _ its _ and _ the _.", "Do not _ the _ _ without a _.",
		"If the _ fails, _ the _ because _ is _.", "Each _ has a _, which the _ reads at _.")
}

// section returns about 300 bytes under a heading.
func (a *author) section() string {
	var out strings.Builder
	out.WriteString(a.fill("## _ _ 9\n\n"))
	switch a.random.IntN(8) {
	case 0:
		out.WriteString(a.rule() + " " + a.rule() +
			a.fill(" To _ a _, run:\n\n```sh\npnpm run _:_ --_ _\nmake _-_ # _ the _\n./scripts/_.sh _\n```\n"))
	case 1:
		out.WriteString("| Path | Purpose |\n|---|---|\n")
		for range 5 {
			out.WriteString(a.fill("| `_/_` | The _ and _ of the _ |\n"))
		}
	case 2, 3:
		out.WriteString(a.rule() + " " + a.rule() + "\n" + a.rule() + " " + a.rule() + "\n" + a.rule() + "\n")
	default:
		for range 5 {
			out.WriteString("- " + a.rule() + "\n")
		}
	}
	return out.String() + "\n"
}

func (a *author) guide(size int) string {
	var out strings.Builder
	for out.WriteString(a.fill("# The _ _\n\n")); out.Len() < size; {
		out.WriteString(a.section())
	}
	return out.String()
}
