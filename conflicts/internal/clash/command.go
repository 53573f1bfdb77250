package clash

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// callKeys files a ban under its words, and any other command under all of its own.
func (f *finder) callKeys(c *claim.Call, k *keys) {
	set := &k.has
	if c.Stance == clause.Forbids {
		set = &k.needs
	}
	for _, word := range c.Command[:min(len(c.Command), 12)] {
		if strings.HasPrefix(word, "-") && c.Stance != clause.Forbids {
			name, _, _ := strings.Cut(word, "=")
			*set = set.With(f.lex.Literal(name))
		}
		*set = set.With(f.lex.Literal(word))
	}
}

// judgeCalls finds a command that is both forbidden and instructed.
func (f *finder) judgeCalls(a, b *claim.Call) verdict {
	ban, call := a, b
	if b.Stance == clause.Forbids {
		ban, call = b, a
	}
	script := len(ban.Command) == 1 && ban.Command[0] == call.Script
	if !script && !ban.Command.Covers(call.Command) || f.elsewhere(&ban.Claim, &call.Claim) || f.spares(ban, call) {
		return verdict{}
	}
	level := f.weighCalls(ban, call, script)
	if level == None {
		return verdict{}
	}
	return verdict{level: level, reason: func() string {
		return fmt.Sprintf("The command "+opposed,
			quote(strings.Join(ban.Command, " ")), treatment(&a.Claim), treatment(&b.Claim))
	}}
}

// spares reports whether a ban leaves a command alone although it covers it: the ban is on the bare command, or its
// own statement recommends this form.
func (f *finder) spares(ban, call *claim.Call) bool {
	longer := len(call.Command) > len(ban.Command)
	if ban.Bare && (longer && len(ban.Command) > 1 && !ban.Direct || call.Wrapper != "") || ban.Is(clause.Unasked) && !call.Is(clause.Unasked|clause.Universal) {
		return true
	}
	if call.Wrapper != ban.Wrapper && call.Wrapper != "" && strings.Contains(ban.Text, "`"+call.Wrapper) {
		return true
	}
	// "Never use npm" is about installing, not about the registry's own commands.
	if len(ban.Command) == 1 && longer && slices.Contains(f.lex.Commands.Registry, call.Command[1]) {
		return true
	}
	return slices.ContainsFunc(ban.Advised, func(advised claim.Command) bool {
		return len(advised) > len(ban.Command) && advised.Covers(call.Command)
	})
}

func (f *finder) weighCalls(ban, call *claim.Call, script bool) Level {
	isProgram := func(w *lex.Word) bool { return w.Name == call.Command[0] }
	narrowing := slices.DeleteFunc(slices.Concat(ban.About, ban.Where, ban.Conditions), isProgram)
	unmet, together := f.missing(narrowing, &call.Claim), ban.Source == call.Source
	global := slices.Contains(call.Command, "-g") || slices.Contains(call.Command, "--global")
	switch {
	case unmet > 0 && (together || 2*unmet > len(narrowing) || len(ban.Conditions) > 0), global && len(ban.Command) < 3 && ban.Command[0] == "npm":
		return None
	case together && (call.Stance != clause.Requires || ban.Section == call.Section && len(call.Conditions)+len(call.Where) > 0):
		return None // A list of commands, and a warning about one of them.
	case ban.Long && (call.Long || ban.Is(clause.Listing)), ban.Is(clause.Contrasted) && len(ban.Words) > maxOutright:
		return None
	case call.Is(clause.Only) && len(call.Conditions) > 0, f.lex.Special(call.Facets, ban.Facets) && !ban.Is(clause.Universal):
		return None
	}
	ordered := call.Stance == clause.Requires || call.Stance == clause.Allows
	return sure(ordered && unmet == 0 && !script && !ban.Is(clause.Unasked) && (!together || len(call.Conditions) == 0), &ban.Claim, &call.Claim)
}
