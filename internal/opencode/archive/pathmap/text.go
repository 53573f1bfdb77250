package pathmap

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Rewrite applies the rules to each absolute path in a text, such as a setting, a pattern, a shell line or a prompt.
// Only the folder that a rule names is replaced, so wildcards and quotes stay as they are.
func (rules Rules) Rewrite(text string) string {
	var out strings.Builder
	done := 0
	for at := 0; at < len(text); at++ {
		if !startsPath(text, at) {
			continue
		}
		rule, size := rules.longestAt(text[at:])
		if size == 0 {
			continue
		}
		start, end := at, at+size
		at = end - 1
		if filepath.Clean(rule.From) == filepath.Clean(rule.To) {
			continue
		}
		before, target := text[done:start], strings.TrimSuffix(filepath.ToSlash(rule.To), "/")
		if strings.HasSuffix(before, "file://") || strings.HasSuffix(before, "file:///") {
			before, target = strings.TrimRight(before, "/")+"///", strings.TrimPrefix(target, "/")
		}
		out.WriteString(before + target)
		if done = end; isWindows(rule.From) {
			rest, size := windowsRest(text[end:])
			out.WriteString(rest)
			done, at = end+size, end+size-1
		}
	}
	return out.String() + text[done:]
}

// startsPath reports whether an absolute path of the source machine starts at a position.
func startsPath(text string, at int) bool {
	rest := text[at:]
	if !IsAbs(rest) || strings.HasPrefix(rest, "//") || rest[0] == '\\' && strings.HasSuffix(text[:at], `\`) {
		return false
	}
	before := strings.TrimRight(text[:at], "/")
	last, _ := utf8.DecodeLastRuneInString(before)
	if last == ':' && len(before) == at {
		return !endsInRemoteHost(before)
	}
	// After one of these characters the slash goes on with another path: ~/home, ./home or ${ROOT}/home.
	return before == "" || !inName(last) && !strings.ContainsRune("~.})", last)
}

// endsInRemoteHost reports whether a text ends in "user@host:", after which a path is another machine's.
func endsInRemoteHost(text string) bool {
	rest := strings.TrimRightFunc(strings.TrimSuffix(text, ":"), func(r rune) bool { return inName(r) || r == '.' })
	return strings.HasSuffix(rest, "@")
}

func inName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

// longestAt returns the rule for the path that a text starts with, and how much of the text spells its folder.
func (rules Rules) longestAt(text string) (best Rule, size int) {
	for _, rule := range rules {
		if n := spelled(rule.From, text); n > size {
			best, size = rule, n
		}
	}
	return best, size
}

// spelled returns the length of a source folder at the start of a text, or 0 if the text starts otherwise.
func spelled(folder, text string) int {
	windows, separators, rest := isWindows(folder), "/", text
	if !IsAbs(folder) || windows != isWindows(text) {
		return 0
	}
	if windows {
		separators, rest = `/\`, strings.TrimPrefix(text, `\\?\`)
	}
	for n, name := range folders(folder) {
		next := strings.TrimLeft(rest, separators)
		start := next[:min(len(name), len(next))]
		if n > 0 && next == rest || start != name && (!windows || !strings.EqualFold(start, name)) {
			return 0
		}
		rest = next[len(name):]
	}
	// A full stop may end a sentence, or be part of a longer name.
	following, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "."))
	if inName(following) || strings.HasPrefix(rest, "/../") {
		return 0
	}
	return len(text) - len(rest)
}

// windowsRest returns the rest of a Windows path with slashes, and how much of the text that was. Names may hold
// spaces, so it ends at a quote, an operator, a flag or the next path.
func windowsRest(text string) (rest string, size int) {
	if !strings.HasPrefix(text, `\`) && !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, ";") {
		return "", 0
	}
	for size < len(text) && !strings.ContainsRune("\"'`;|&<>\r\n", rune(text[size])) {
		if next := text[size+1:]; text[size] == ' ' && (IsAbs(next) || strings.HasPrefix(next, "-")) {
			break
		}
		size++
	}
	rest = strings.NewReplacer(`\\`, "/", `\`, "/").Replace(text[:size])
	if next, ok := strings.CutPrefix(text[size:], ";"); ok && isWindows(next) { // A list such as PATH.
		return rest + string(filepath.ListSeparator), size + 1
	}
	return rest, size
}
