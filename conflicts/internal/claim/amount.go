package claim

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
)

// maxAmountRest is how many words may say what a setting is for.
const maxAmountRest = 4

// anySetting stands for a setting that is known only by the words around its number.
var anySetting = words.Setting{Name: "same setting", NeedsSubject: true}

// readAmount reads a clause that gives a setting one number.
func (r *Reader) readAmount(c clause) {
	at := slices.IndexFunc(c.tokens, isNumber)
	isAdvice := c.hedged && !c.has(words.AtMost) // "May be up to" is a limit.
	if at < 0 || isAdvice || c.limited || c.denies() || slices.ContainsFunc(c.tokens[at+1:], isNumber) {
		return
	}
	c = c.core(at)
	value, ok := numberOf(c.tokens[at])
	text, dimension := c.tokens[at].Text, ""
	end := at + 1
	if end < len(c.tokens) && c.tokens[end].Unit != nil {
		unit := c.tokens[end].Unit
		value, text, dimension = value*unit.Factor, text+" "+c.tokens[end].Text, unit.Dimension
		end++
	}
	others := clause{tokens: slices.Concat(c.tokens[:at], c.tokens[end:])}
	i := slices.IndexFunc(r.scanner.Settings, func(s words.Setting) bool {
		// Without a unit, only the setting's own name shows what the number is.
		return dimension == s.Dimension && others.hasKey(s.Names) || dimension == "" && others.hasKey(s.Names[:1])
	})
	setting := &anySetting
	if i >= 0 {
		setting = &r.scanner.Settings[i]
	}
	rest := others.rest(func(_ int, t words.Token) bool {
		return t.Is(words.AtMost|words.AtLeast|words.OrMore) || r.scanner.Languages(t.Circumstances) != 0 ||
			slices.Contains(setting.Names, t.Key) || slices.Contains(setting.Also, t.Key)
	})
	topic := setting.Name
	switch {
	case !ok || len(rest) > maxAmountRest || setting.NeedsSubject && len(rest) == 0:
		return
	case i < 0 && dimension == "" && end < len(c.tokens) && isContent(c.tokens[end]): // It is a count.
		return
	case i < 0 && (len(rest) < minSubjectWords || at > 0 && c.tokens[at-1].Is(words.Ordinal|words.Versioned)):
		return
	case i < 0:
		topic = strings.Join(rest, " ") + " " + dimension
	}
	interval := Interval{value, value}
	switch {
	case c.has(words.AtMost) || others.hasKey([]string{"under"}):
		interval.Low, text = math.Inf(-1), "at most "+text
	case c.has(words.AtLeast | words.OrMore):
		interval.High, text = math.Inf(1), "at least "+text
	}
	r.add(
		Claim{Kind: Amount, Topic: topic, Setting: setting, Value: text, Interval: interval, Rest: rest, Firm: i >= 0})
}

func isNumber(t words.Token) bool { return t.Kind == words.Number || t.Number > 0 }

// numberOf returns the value of a number that is no version.
func numberOf(t words.Token) (value float64, ok bool) {
	if t.Number > 0 {
		return t.Number, true
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(t.Text, ",", ""), 64)
	return value, err == nil
}
