package review

import (
	"slices"
	"strings"
	"unicode"
)

const (
	minRareWordBytes = 4
	maxHolders       = 12 // A word that more sections have says nothing about which belong together.
)

// sections cuts a passage at its headings, and wherever a section alone would pass a number of tokens.
func (p passage) sections(maxTokens int) (parts []passage) {
	starts := map[int]bool{}
	if doc, err := p.Document(); err == nil {
		for _, section := range doc.Sections {
			starts[section.Start] = true
		}
	}
	bytes := 0
	for n := p.from; n <= p.to; n++ {
		line := passage{p.guide, n, n}
		if bytes += line.bytes(); n == p.from || starts[n] || tokens(bytes) > maxTokens {
			parts, bytes = append(parts, line), line.bytes()
		}
		parts[len(parts)-1].to = n
	}
	return parts
}

// splitInOrder divides a passage into runs of sections that fit a number of tokens.
func splitInOrder(whole passage, maxTokens int) (runs []passage) {
	bytes := 0
	for _, section := range whole.sections(maxTokens) {
		if bytes += section.bytes(); len(runs) == 0 || tokens(bytes) > maxTokens {
			runs, bytes = append(runs, section), section.bytes()
		}
		runs[len(runs)-1].to = section.to
	}
	return runs
}

// splitByTopic divides passages that pass a number of tokens. Sections that share rare words stay together, since they
// are the ones that can contradict each other. Each section is sent once.
func splitByTopic(passages []passage, maxTokens int) (parts [][]passage) {
	if tokens(sizeOf(passages)) <= maxTokens {
		return [][]passage{passages}
	}
	var sections []passage
	for _, p := range passages {
		sections = append(sections, p.sections(maxTokens)...)
	}
	related, taken := relatedSections(sections), make([]bool, len(sections))
	for first := range sections {
		var members []int
		pull, bytes := map[int]int{}, 0 // How many rare words each waiting section shares with the members.
		for next := first; next < len(sections); next = strongest(pull, taken, first) {
			if bytes += sections[next].bytes(); taken[next] || len(members) > 0 && tokens(bytes) > maxTokens {
				break
			}
			members, taken[next] = append(members, next), true
			for _, other := range related[next] {
				pull[other]++
			}
		}
		if slices.Sort(members); len(members) > 0 {
			part := make([]passage, len(members))
			for i, member := range members {
				part[i] = sections[member]
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// strongest returns the waiting section with the most pull, or else the first that waits, or else len(taken).
func strongest(pull map[int]int, taken []bool, first int) int {
	best := first
	for best < len(taken) && taken[best] {
		best++
	}
	for section, shared := range pull {
		if !taken[section] && (shared > pull[best] || shared == pull[best] && section < best) {
			best = section
		}
	}
	return best
}

// relatedSections lists, for each section, the others once for each rare word that they share with it.
func relatedSections(sections []passage) [][]int {
	holders := map[string][]int{}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for i, s := range sections {
		for word := range strings.FieldsFuncSeq(strings.ToLower(strings.Join(s.lines[s.from-1:s.to], " ")), isBreak) {
			if list := holders[word]; len(word) >= minRareWordBytes && (len(list) == 0 || list[len(list)-1] != i) {
				holders[word] = append(list, i)
			}
		}
	}
	related := make([][]int, len(sections))
	for _, list := range holders {
		if len(list) <= maxHolders {
			for _, section := range list {
				related[section] = append(related[section], list...)
			}
		}
	}
	return related
}
