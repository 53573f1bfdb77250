package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A Call is for or against running a command. One that is merely listed has the stance Mentions.
type Call struct {
	Claim
	Command Command
	Wrapper string // The program through which it is run, such as npx.
	Script  string // The project's script that it runs.
	Bare    bool   // The ban is on the command as it stands.
	Direct  bool   // It is only on running the command without a wrapper, whatever its arguments.
}

// readCalls adds the commands of a simple clause.
func (r *Reader) readCalls(c *clause.Clause) {
	for i, p := range c.Phrases {
		for _, t := range p.Tokens {
			tool := c.Stance == clause.Forbids && len(t.Options) > 0 && t.Options[0].Family.Tool && p.Head().Word == t.Word
			span := t.Written(lex.Code) && strings.Contains(r.statement.Text, "`"+t.Text) // Not a quotation, nor from a lead-in.
			if t.Role != lex.Content || !tool && !span && !strings.HasPrefix(t.Text, "--") {
				continue
			}
			if stance, ok := stanceOnCommand(c, p, t); ok {
				r.readSpan(c, i, withProgram(c, t.Text), stance)
			}
		}
	}
}

// withProgram puts a flag after the command that its clause gives it to: "never pass `-A` to `rubocop`".
func withProgram(c *clause.Clause, text string) string {
	for _, p := range c.Phrases {
		if head := p.Head(); isFlag(text) && (p.After(lex.To) || p.After(lex.With)) && head.Written(lex.Code) && !isFlag(head.Text) {
			return head.Text + " " + text
		}
	}
	return text
}

// stanceOnCommand says what a clause does with a command in phrase p.
func stanceOnCommand(c *clause.Clause, p clause.Phrase, t lex.Token) (clause.Stance, bool) {
	var verb *lex.Word
	if len(c.Verbs) > 0 {
		verb = c.Verbs[0]
	}
	line := strings.Contains(t.Text, " ")
	run := verb == nil || verb.Is(lex.Uses|lex.Runs) || isFlag(t.Text) && verb.Is(lex.Makes) ||
		line && (verb.Is(lex.Starts) || !c.HasOwnVerb() && c.Stance == clause.Requires)
	direct := run && (p.Part == clause.Object || p.Part == clause.Subject && (verb == nil || c.Is(clause.Passive)))
	means := isMeans(c, p, t)
	// Never run destructive commands such as X. In "No warnings (X)", X is how to find them.
	example := p.Part == clause.Example && c.Stance == clause.Forbids &&
		(verb == nil && p.After(lex.SuchAs) || verb != nil && verb.Is(lex.Light|lex.Starts))
	switch {
	case !direct && !means && !example:
		return 0, false
	case !line && (p.Part == clause.Example || c.Is(clause.Detailing)):
		return 0, false
	case c.Stance == clause.Forbids:
		return c.Stance, !c.Has(clause.Lacking) && !c.Is(clause.Frozen) && !isNarrowed(c)
	case c.Stance.Negative():
		return 0, false
	case isOccasion(c):
		return clause.Requires, line
	case c.Stance == clause.Describes:
		return clause.Mentions, (means || c.Is(clause.Passive)) && line
	}
	return c.Stance, line || verb.Is(lex.Runs) || means || isFlag(t.Text)
}

// isMeans reports whether a clause is carried out by running t: "lint with X" or "check it by running X".
func isMeans(c *clause.Clause, p clause.Phrase, t lex.Token) bool {
	if p.Part != clause.Means {
		return (p.Part == clause.Place || p.Part == clause.Purpose && p.Preposition == nil) && p.Tokens[0].Is(lex.Runs)
	}
	// In Chinese and Japanese there is no telling how far a negation reaches.
	unsure := c.Stance.Negative() && slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Written(lex.Ideograph) })
	return !unsure && (strings.ContainsAny(t.Text, " /-.") || len(t.Options) > 0)
}

// isOccasion reports whether a fragment such as "After pulling:" makes an order of the command that goes with it.
func isOccasion(c *clause.Clause) bool {
	aim := c.Has(clause.Purpose) && !c.Has(clause.Label) || len(c.Tokens) > 0 && c.Tokens[0].Role == lex.To
	return c.Stance == clause.Mentions && (aim || c.Has(clause.Timing) || c.Has(clause.Condition))
}

// readSpan adds the commands of a code span in phrase i of a clause.
func (r *Reader) readSpan(c *clause.Clause, i int, line string, stance clause.Stance) {
	p, call := c.Phrases[i], Call{Claim: r.claim(c, i)}
	call.Stance = stance
	call.Bare = slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Is(lex.Bare) && !t.Written(lex.Code) })
	call.Direct = lex.HasWord(c.Tokens, "directly")
	if p.Part == clause.Example || p.Part == clause.Means {
		call.About = nil
	} else {
		call.Where = words(call.Where, p.Tokens)
	}
	call.Where = without(call.Where, func(w *lex.Word) bool {
		return w == p.Head().Word || w.Is(lex.Bare|lex.Runs|lex.Manner) || isAnyOf(c, w) || strings.HasPrefix(line, w.Name+" ")
	})
	for _, added := range r.addCalls(call, line) {
		if stance != clause.Forbids && len(r.block.Advised) < maxWords {
			r.block.Advised = append(r.block.Advised, added.Command)
		}
		if c.HasOwnVerb() {
			r.readMeaning(added)
		}
	}
}

// isAnyOf reports whether w follows "any" or "all", as in "on any branch", and so narrows nothing.
func isAnyOf(c *clause.Clause, w *lex.Word) bool {
	at := slices.IndexFunc(c.Tokens, func(t lex.Token) bool { return t.Word == w })
	return at > 0 && (c.Tokens[at-1].Name == "any" || c.Tokens[at-1].Name == "all")
}

// addCalls adds a copy of model for each command of a line, and returns the copies.
func (r *Reader) addCalls(model Call, line string) (added []*Call) {
	commands := r.shell.commands(line)
	if model.Stance == clause.Forbids && len(commands) > 1 {
		return nil // A ban on a pipeline is no ban on its parts.
	}
	for _, command := range commands {
		if !isProgram(command[0]) || r.installsRival(command) {
			continue
		}
		inner := r.shell.unwrap(command)
		if inner == nil && model.Stance != clause.Forbids && len(command) > 2 && (command[0] == "pnpm" || command[0] == "yarn") {
			inner = command[1:] // These also run a dependency's program by its name.
		}
		if inner != nil {
			wrapped := model
			wrapped.Command, wrapped.Wrapper = inner, command[0]
			if r.claims.Calls = append(r.claims.Calls, &wrapped); model.Stance == clause.Forbids {
				continue
			}
		}
		call := model
		call.Command, call.Script = command, r.shell.script(command)
		r.claims.Calls, added = append(r.claims.Calls, &call), append(added, &call)
		r.readToolPick(&call)
	}
	return added
}

// isProgram reports whether a word could start a command. A long flag stands for any command that has it.
func isProgram(word string) bool {
	letter, file := word[0]|0x20, strings.HasSuffix(word, "/") || strings.HasSuffix(word, ".md")
	name := letter >= 'a' && letter <= 'z' && !strings.ContainsAny(word, "(){}=") && !file
	return name || strings.HasPrefix(word, "./") || isFlag(word) && len(word) > 3
}

// installsRival reports whether a command uses one package manager only to get another, as "pip install uv" does.
func (r *Reader) installsRival(command Command) bool {
	if len(command) < 3 || command[1] != "install" {
		return false
	}
	name, _, _ := strings.Cut(command[len(command)-1], "@")
	return name != "" && slices.ContainsFunc(r.lex.Word(name).Options, func(o lex.Option) bool { return o.Family.Tool })
}

// readMeaning adds the rule that a command amounts to, so that "git push -f" meets "never force-push".
func (r *Reader) readMeaning(call *Call) {
	for _, meaning := range r.shell.meanings {
		if call.Stance != clause.Requires || !meaning.from.Covers(call.Command) {
			continue
		}
		c := &clause.Parse(r.lex.Tokens(nil, "always "+meaning.to), nil)[0]
		rule := &Rule{Claim: r.claim(c, -1), Derived: true}
		r.findHeads(rule, c)
		rule.Mood, rule.Conditions, rule.Facets = call.Mood, call.Conditions, call.Facets
		r.claims.Rules = append(r.claims.Rules, rule)
	}
}

// readToolPick adds the choice of package manager that a command shows.
func (r *Reader) readToolPick(call *Call) {
	command := call.Command
	if call.Stance.Negative() || len(command) < 2 || !slices.Contains(r.shell.Picks, command[1]) ||
		slices.Contains(command, "-g") || slices.Contains(command, "--global") {
		return
	}
	program := r.lex.Word(command[0])
	for _, option := range program.Options {
		if option.Family.Tool {
			pick := &Pick{Claim: call.Claim, Family: option.Family, Name: option.Name, Filler: lex.Set{program}, Form: Ran}
			pick.Verb, pick.About, pick.Where = nil, nil, nil
			r.claims.Picks = append(r.claims.Picks, pick)
		}
	}
}
