package claim

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lore/lore/conflicts/internal/words"
)

const (
	// maxVersionRest is how many words a clause may have besides names and versions.
	maxVersionRest = 1
	// versionBase turns a version into one number: each of its three parts is a digit in this base.
	versionBase = 10_000
)

// readVersions reads "Node 20", "Python: 3.10 to 3.13" and "Go 1.23 or later".
func (r *Reader) readVersions(c clause) {
	if c.denies() || c.aside || c.hedged || c.limited || !c.has(words.Versioned) {
		return
	}
	rest := c.rest(func(i int, t words.Token) bool {
		namesVersion := i+1 < len(c.tokens) && c.tokens[i+1].Kind == words.Number
		return namesVersion || t.Kind == words.Number || t.Key == "version" ||
			t.Is(words.Versioned|words.OrMore|words.AtLeast|words.GeneralHeading|words.Verb)
	})
	for i, t := range c.tokens {
		if !t.Is(words.Versioned) {
			continue
		}
		interval, text := versionAfter(c.tokens[i+1:], has(c.tokens[:i], words.AtLeast))
		topic := strings.ToLower(t.Key)
		if topic == "java" && strings.HasPrefix(text, "1.") {
			continue // Java 1.8 is Java 8.
		}
		switch earlier := r.last(func(c *Claim) bool { return c.Kind == Version && c.Topic == topic }); {
		case text == "":
		case earlier != nil: // A sentence that names two versions allows both.
			earlier.Interval, earlier.Value = earlier.Interval.with(interval), earlier.Value+", "+text
		case len(rest) <= maxVersionRest:
			r.add(Claim{
				Kind: Version, Topic: topic, Value: t.Text + " " + text, Interval: interval,
				Firm: len(rest) == 0 || c.stance == requires,
			})
		}
	}
}

// versionAfter reads the version, or the range or list of them, at the start of tokens.
func versionAfter(tokens []words.Token, isMinimum bool) (all Interval, text string) {
	all = Interval{math.Inf(1), math.Inf(-1)}
	for _, t := range tokens {
		switch one, isVersion := parseVersion(t.Text); {
		case isVersion:
			all = all.with(one)
			text = strings.TrimPrefix(text+", "+t.Text, ", ")
			continue
		case t.Is(words.OrMore|words.AtLeast) || t.IsMark(">^"):
			isMinimum = true
			continue
		case t.Unit != nil || t.IsMark("<"):
			return all, ""
		case t.IsMark(":=@,/-–") || t.Key == "version" || text != "" &&
			(t.Is(words.Conjunction) || t.Key == "to" || t.Key == "through"):
			continue
		}
		break
	}
	if isMinimum && text != "" {
		all.High, text = math.Inf(1), text+" or later"
	}
	return all, text
}

// parseVersion returns the releases that a version stands for: "3.12" is 3.12.0 up to the last 3.12.
func parseVersion(text string) (v Interval, ok bool) {
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "v"), ".x"), ".")
	if len(parts) > 3 {
		return v, false
	}
	for i := range 3 {
		low, high := 0, versionBase-1
		if i < len(parts) {
			number, err := strconv.Atoi(parts[i])
			if err != nil || number < 0 || number >= versionBase {
				return v, false
			}
			low, high = number, number
		}
		v = Interval{v.Low*versionBase + float64(low), v.High*versionBase + float64(high)}
	}
	return v, true
}

var pinned = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(@?[\w./-]+)@(v?[\d.]+)$`) })

// readPinned reads a code span such as `actions/checkout@v4`.
func (r *Reader) readPinned(code string) {
	if !strings.Contains(code, "@") || has(r.tokens, words.Forbids|words.Negates|words.Contrast|words.Example) {
		return
	}
	if match := pinned().FindStringSubmatch(code); match != nil {
		isOther := func(t words.Token) bool { return t.Text != code && strings.HasPrefix(t.Text, match[1]+"@") }
		if interval, ok := parseVersion(match[2]); ok && !slices.ContainsFunc(r.tokens, isOther) {
			r.add(Claim{Kind: Version, Topic: match[1], Value: code, Interval: interval})
		}
	}
}

// SameRelease reports whether two minimum versions differ in their patch number at most.
func SameRelease(a, b Interval) bool {
	return math.Floor(a.Low/versionBase) == math.Floor(b.Low/versionBase)
}
