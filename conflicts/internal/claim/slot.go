package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// readSlot adds a pick for phrase i if the clause settles something with it, whatever the topic.
func (r *Reader) readSlot(c, whole *clause.Clause, i int) {
	p := c.Phrases[i]
	oneOfSeveral := slices.ContainsFunc(whole.Phrases, func(q clause.Phrase) bool { return q.Listed && q.Part == p.Part && !q.Rejected })
	if oneOfSeveral || p.Part == clause.Subject || p.Part == clause.Purpose || !r.couldSettle(c) {
		return
	}
	head, form := p.Head(), fillerForm(p)
	if head.Word == nil || !settles(c, p, form) {
		return
	}
	labelled := len(p.Tokens) < 3 && c.Has(clause.Label) && !strings.HasPrefix(strings.TrimLeft(r.statement.Text, "`"), head.Text)
	if c.Stance == clause.Mentions && !labelled {
		return
	}
	pick := &Pick{Claim: r.purpose(c, i), Filler: words(nil, p.Tokens), Part: p.Part, Form: form}
	if pick.Stance == clause.Allows {
		pick.Stance = clause.Requires // It may only be done so.
	}
	if c.Is(clause.Only) {
		pick.About = without(pick.About, func(w *lex.Word) bool { return isAnyOf(c, w) && w.Is(lex.Component) })
	}
	if pick.Verb != nil && !pick.Verb.Is(lex.Light) && len(pick.About) == 0 && c.Stance == clause.Requires {
		pick.About, pick.Verb = lex.Set{pick.Verb}, nil
	}
	if len(pick.About) == 0 || len(pick.Filler) == 0 || len(pick.Filler) == 1 && head.Is(lex.Weak) {
		return
	}
	texts := make([]string, len(p.Tokens))
	for j, t := range p.Tokens {
		texts[j] = t.Text
	}
	pick.Name = strings.Join(texts, " ")
	r.claims.Picks = append(r.claims.Picks, pick)
}

// couldSettle reports whether a clause is short and firm enough to be compared with no knowledge of its topic.
func (r *Reader) couldSettle(c *clause.Clause) bool {
	return !r.statement.Long && (c.Stance != clause.Allows || c.Is(clause.Only)) && !c.Is(clause.Hedged) && len(c.Phrases) <= 6 &&
		(!c.Is(clause.Detailing) || c.Is(clause.Only)) && !lex.HasRole(c.Tokens, lex.Number)
}

// settles reports whether phrase p stands where a clause gives its one answer.
func settles(c *clause.Clause, p clause.Phrase, form FillerForm) bool {
	if len(c.Verbs) == 0 {
		if form == Path || c.Has(clause.Purpose) && c.Stance == clause.Mentions {
			return false
		}
		return p.Part == clause.Object && form != Plain || c.Stance == clause.Describes && !c.Has(clause.Object)
	}
	verb := c.Verbs[0]
	if p.Part == clause.Object && !verb.Is(lex.Uses) && (form == Plain || verb.Is(lex.Makes|lex.Places)) {
		return false
	}
	unknown := len(p.Tokens) == 1 && p.Tokens[0].Traits == 0 && p.Tokens[0].Form == 0 // Perhaps a tool in lower case.
	return verb.Is(lex.Decides) || c.Is(clause.Only) || p.Part == clause.Means && (form == Proper || unknown) ||
		p.Part == clause.Place && form == Proper && verb.Is(lex.Light)
}

func fillerForm(p clause.Phrase) FillerForm {
	for _, t := range p.Tokens {
		switch {
		case t.Role != lex.Content || !t.Written(lex.Named) || t.Facets != 0 && !t.Written(lex.Code):
		case t.Written(lex.Code) && (strings.Contains(t.Text, " ") || strings.HasSuffix(t.Text, ".sh") || isScript(t.Text)):
			return CommandLine
		case isPath(t.Text):
			return Path
		case t.Written(lex.Code) || !t.Is(lex.Broad|lex.Weak|lex.Component):
			return Proper
		}
	}
	return Plain
}

func isPath(text string) bool {
	if strings.HasPrefix(text, "*.") || strings.Count(text, ".") > 1 && text[0] == '.' && !strings.Contains(text, "/") {
		return false // An ending.
	}
	dot := strings.LastIndexByte(text, '.')
	extension := dot >= 0 && len(text)-dot <= 5 && text == strings.TrimSuffix(text, "()") && text[dot:] == strings.ToLower(text[dot:])
	return extension || strings.Contains(text, "/") && !strings.HasPrefix(text, "@") && !strings.Contains(text, "<") && text != strings.ToUpper(text)
}

// isScript reports whether a path is that of a program: ./x or bin/lint.
func isScript(text string) bool {
	dir, name := path.Split(text)
	programs := strings.HasPrefix(dir, "./") || slices.Contains([]string{"bin", "script", "scripts"}, path.Base(dir))
	return programs && name != "" && !strings.Contains(name, ".")
}
