package secret

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"
)

// The rules in this file know a secret by what stands before it.

const (
	maxName = 64
	// window is how much of a value is judged. Without a bound, "key=key=key=..." would cost quadratic time.
	window = 128
)

// isBare reports whether a byte can be part of a value that has no quotes.
func isBare(c byte) bool {
	return c > ' ' && c < 0x7f && !isQuote(c) && strings.IndexByte(`,;&|\)]}`, c) < 0
}

// valueAt matches the value that starts at a position, in quotes or bare, if accept takes it.
func valueAt(text string, at int, kind string, accept func(string) bool) Match {
	if strings.HasPrefix(text[at:], `\"`) {
		at += 2 // JSON inside a JSON string; the closing backslash ends the value.
	}
	in, quoted := isBare, at < len(text) && isQuote(text[at])
	if strings.HasPrefix(text[at:], "“") || strings.HasPrefix(text[at:], "‘") {
		at += len("“") // A bare value ends at the closing one.
	} else if quoted {
		quote := text[at]
		in = func(c byte) bool { return c > ' ' && c != quote }
		at++
	}
	end := span(text[:min(len(text), at+window)], at, in)
	if quoted && end < len(text) && isBlank(text[end]) {
		return Match{} // A sentence.
	}
	if tag := strings.Index(text[at:end], "</"); tag > 0 {
		text, end = text[:at+tag], at+tag
	}
	if !accept(text[at:end]) {
		return Match{}
	}
	end = span(text, end, in)
	if !quoted {
		end = at + len(strings.TrimRight(text[at:end], ".*"))
	}
	return Match{Start: at, End: end, Kind: kind}
}

// named matches a value that follows the name of a secret. A token of a known format is left to the rule that can
// name its vendor.
func named(text, name string, at int) Match {
	kind := kindOfName(name)
	if kind == "" {
		return Match{}
	}
	match := valueAt(text, at, kind, func(value string) bool { return looksReal(value, kind == kindPassword) })
	if match.End > match.Start {
		if known, _ := token(text, match.Start, span(text, match.Start, isAlnum)); known.End == match.End {
			return known
		}
		match.Name = name
	}
	return match
}

// assigned reads `name = value` or `name: value`, in the spellings of shells, JSON, YAML, Markdown and URLs. It returns
// the name, and where the value starts.
func assigned(text string, operator int) (name string, value int) {
	floor := max(0, operator-maxName)
	end := operator
	for end > floor && (isBlank(text[end-1]) || isQuote(text[end-1]) || strings.IndexByte(`*\]`, text[end-1]) >= 0) {
		end--
	}
	start := end
	for start > floor && isName(text[start-1]) {
		start--
	}
	name = text[start:end]
	inQuery := start > 0 && (text[start-1] == '?' || text[start-1] == '&') && text[operator] == '='
	if inQuery && isQueryName(name) || strings.EqualFold(name, "key") && hasQualifier(text[floor:start]) {
		name = "api_key"
	}
	at := operator + 1
	if text[operator] >= utf8.RuneSelf {
		at = operator + len("：")
	}
	if endsInForeignPassword(text[max(floor, end-16):end]) {
		name = kindPassword
	}
	for _, rest := range []string{"=", ">", "**"} { // As in :=, => and **Password:**.
		if strings.HasPrefix(text[at:], rest) {
			at += len(rest)
		}
	}
	return name, span(text, at, isBlank)
}

// hasQualifier reports whether prose ends in a word that makes the "key" after it a secret one.
func hasQualifier(before string) bool {
	before = strings.ToLower(before)
	return strings.HasSuffix(before, "api ") || strings.HasSuffix(before, "secret ") ||
		strings.HasSuffix(before, "access ")
}

// flagValue matches `--name value`.
func flagValue(text string, at int) Match {
	end := span(text, at, isName)
	if end-at > maxName || !strings.HasPrefix(text[end:], " ") || strings.HasPrefix(text[end:], " -") {
		return Match{}
	}
	return named(text, text[at:end], end+1)
}

func isScheme(word string) bool {
	return word == "Bearer" || word == "bearer" || word == "Basic" || word == "Token"
}

// afterScheme matches the credential of an Authorization header.
func afterScheme(text, scheme string, at int) Match {
	if !strings.HasPrefix(text[at:], " ") {
		return Match{}
	}
	if scheme == "Basic" {
		return valueAt(text, at+1, "Basic credential", isBasicCredential)
	}
	match := named(text, "token", at+1)
	if match.End-match.Start < 16 {
		return Match{}
	}
	if match.Kind == kindToken {
		match.Kind, match.Name = "bearer token", ""
	}
	return match
}

func isBasicCredential(value string) bool {
	plain, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "=."))
	user, password, ok := strings.Cut(string(plain), ":")
	printable := count(user+password, func(c byte) bool { return c >= ' ' && c < 0x7f }) == len(plain)-1
	return err == nil && ok && printable && len(value) >= 12 && (password == "" || !isPlaceholder(password))
}

// urlPassword matches the password in the authority that starts at a position.
func urlPassword(text string, at int) Match {
	match, user := userinfo(text, at)
	password := text[match.Start:match.End]
	if password == user || isPlaceholder(password) || len(password) < 4 {
		return Match{}
	}
	return match
}

// userinfo returns the password of a URL's authority, whatever it looks like, and its user.
func userinfo(text string, at int) (password Match, user string) {
	end := span(text, at, func(c byte) bool { return c > ' ' && c != '/' && !isQuote(c) })
	host := strings.LastIndexByte(text[at:end], '@')
	if host < 0 {
		return Match{}, ""
	}
	user, _, ok := strings.Cut(text[at:at+host], ":")
	if !ok || strings.ContainsAny(user, "?#{") {
		return Match{}, ""
	}
	return Match{Start: at + len(user) + 1, End: at + host, Kind: KindURLPassword}, user
}
