package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/internal/guidance/shell"
)

const (
	maxCallRest      = 4 // How many other words may stand beside a command that is given without "run".
	maxWordsAfterRun = 3 // How far before a command its "run" may stand.
)

// readCalls reads the commands in a clause's code spans. A ban counts only if it says nothing but "do not run this".
func (r *Reader) readCalls(c clause) {
	if c.hedged || c.negated || !slices.ContainsFunc(c.tokens, isCode) {
		return
	}
	rest := c.rest(func(_ int, t words.Token) bool { return isCode(t) || t.Is(words.Runs) || t.Key == "directly" })
	// "Do not put `make` in the hook" does not ban running it.
	puts := slices.ContainsFunc(c.tokens,
		func(t words.Token) bool { return t.Is(words.LightVerb) && !t.Is(words.Runs|words.Uses) })
	for i, t := range c.tokens {
		runs := has(c.tokens[max(0, i-maxWordsAfterRun):i], words.Runs)
		var plain bool
		switch c.stance {
		case forbids:
			plain = !c.limited && !c.aside && !puts && (len(rest) == 0 || len(rest) == 1 && shell.IsFlag(t.Text))
		case requires:
			plain = runs || len(rest) <= maxCallRest
		default:
			plain = len(rest) == 0 || c.isLabelled() && len(rest) <= maxCallRest
		}
		// A single word in code is as likely a keyword or a function as a program.
		if isCode(t) && plain && (runs || strings.Contains(t.Text, " ") || shell.IsFlag(t.Text)) {
			r.addCalls(t.Text, Claim{Denies: c.stance == forbids, Firm: c.stance != describes})
		}
	}
}

// addCalls adds a claim like the given one for each command of a line.
func (r *Reader) addCalls(line string, like Claim) {
	commands := shell.Parse(line)
	if like.Denies && len(commands) > 1 {
		return // The ban is on the combination.
	}
	for _, command := range commands {
		if like.Denies && slices.ContainsFunc(command, isPlaceholder) {
			command = slices.DeleteFunc(command, isPlaceholder)
		}
		if len(command) == 0 {
			continue
		}
		r.addCall(r.usual(command), like)
		// A ban on "pytest" often asks for "uv run pytest", so only a ban with arguments sees through a wrapper.
		if inner := command.Unwrap(); !like.Denies && len(inner) < len(command) &&
			(command[0] == "npx" || command[0] == "sudo") {
			r.addCall(r.usual(inner), like)
		}
	}
}

func isPlaceholder(word string) bool {
	return strings.HasPrefix(word, "<") || word == "..." || word == "…"
}

func (r *Reader) addCall(command shell.Command, c Claim) {
	c.Kind, c.Topic, c.Command, c.Value = Call, command[0], command, strings.Join(command, " ")
	r.add(c)
	if c.Denies {
		return
	}
	for _, word := range command[1:] { // A ban may name a flag alone.
		if strings.HasPrefix(word, "--no-") {
			c.Topic = word
			r.add(c)
		}
	}
	if manager, known := shell.ManagerNamed(command[0]); known && command.InstallsProject() {
		family := r.scanner.Family(words.ManagerFamily(manager))
		r.add(Claim{Kind: Pick, Topic: family.Name, Family: family, Value: manager.Name, Firm: c.Firm})
	}
}

// usual returns a command in its usual spelling.
func (r *Reader) usual(command shell.Command) shell.Command {
	for _, alias := range r.scanner.Aliases {
		if Covers(alias[0], command) {
			rest := slices.DeleteFunc(slices.Clone(command),
				func(word string) bool { return slices.Contains(alias[0], word) })
			command = slices.Concat(alias[1], rest)
		}
	}
	return command
}

// Covers reports whether running a command is a case of running a general one: it starts with the general one's words,
// and has its flags somewhere.
func Covers(general, command shell.Command) bool {
	at := 0
	for _, word := range general {
		switch {
		case shell.IsFlag(word):
			if !slices.Contains(command, word) {
				return false
			}
			if at < len(command) && command[at] == word {
				at++
			}
		case at < len(command) && command[at] == word:
			at++
		default:
			return false
		}
	}
	return true
}
