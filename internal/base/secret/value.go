package secret

import (
	"cmp"
	"slices"
	"strings"
)

// A Setting says where a value of a config file stands.
type Setting struct {
	Name   string // Its key, or the flag before it.
	Parent string // The key of the object that holds it.
}

// InValue returns the secrets in a setting's value, in order and not overlapping. Under the name of a secret, a value
// need not look random; it is passed over only if it is plainly something else, such as a reference, a path or a
// switch.
func InValue(s Setting, value string) []Match {
	start := 0
	scheme, rest, ok := strings.Cut(value, " ")
	if ok && oneOf(strings.ToLower(scheme), "bearer basic token") {
		start = len(value) - len(strings.TrimLeft(rest, " "))
	}
	if kind := s.Holds(); kind != "" && couldBe(kind, value[start:]) {
		return []Match{{Start: start, End: len(value), Kind: kind}}
	}
	if s.hints(value) {
		return []Match{{End: len(value), Kind: kindSecret}}
	}
	return Merge(slices.Concat(wholePair(value), pairs(value), urlCredentials(value), Find(value)))
}

// Holds returns the kind of secret that the setting's name indicates, or "". A secret word counts anywhere in the
// name, as in API_KEY_STAGING, unless another word says that the value only describes the secret.
func (s Setting) Holds() string {
	list := words(s.Name)
	if len(list) == 0 || describes(list[len(list)-1]) || slices.ContainsFunc(list, isPublic) ||
		oneOf(list[0], "max min no use enable disable skip require show has is") {
		return ""
	}
	for i, word := range list {
		if word != "pass" {
			word = strings.TrimSuffix(word, "s")
		}
		switch {
		case i > 0 && isPlainQualifier(list[i-1]):
		case word == "pass" || word == "pwd" && len(list) > 1:
			return kindPassword
		case word == "key" && (len(list) > 1 || s.Name == "KEY" || s.Name == "--key"):
			return kindKey
		case word == "cookie" || word == "bearer" || i == len(list)-1 && oneOf(word, "auth pat jwt"):
			return kindToken
		case kindOfWord(word) != "":
			return kindOfWord(word)
		}
	}
	return ""
}

func describes(word string) bool {
	return oneOf(word, "file files path dir directory url uri endpoint host name names type kind env var "+
		"variable method mode format prefix command cmd helper provider source store storage limit count length "+
		"size budget ttl expiry timeout enabled required description label field param stdin scope scopes algorithm")
}

// hints reports whether a value looks like a secret under an ambiguous name, such as "key" or an unknown header.
func (s Setting) hints(value string) bool {
	if len(value) < 6 || strings.ContainsAny(value, " \t\n") || strings.Contains(value, "://") ||
		!couldBe(kindSecret, value) {
		return false
	}
	long := len(value) >= 20 && looksRandom(value)
	if s.mayHold() {
		shortcut := strings.Contains(value, "+") && len(value) < 20
		return long || !shortcut && len(value) >= 8 && (count(value, isDigit) > 0 || count(value, isUpper) > 3)
	}
	return long && oneOf(s.Parent, "headers environment env") &&
		count(value, isUpper) > 0 && count(value, isLower) > 0 &&
		count(value, isBase64)+strings.Count(value, "-")+strings.Count(value, "_") == len(value)
}

// mayHold reports whether a secret word is somewhere in the name, or names the object around it.
func (s Setting) mayHold() bool {
	own, parent := words(s.Name), words(s.Parent)
	if slices.ContainsFunc(own, isPublic) || slices.ContainsFunc(own, isPlainQualifier) ||
		len(own) > 0 && describes(own[len(own)-1]) {
		return false
	}
	const holders = "auth credential credentials secret secrets token tokens keys apikeys passwords"
	if len(parent) > 0 && oneOf(parent[len(parent)-1], holders) {
		return true
	}
	return slices.ContainsFunc(own, func(word string) bool {
		inside := slices.ContainsFunc([]string{"key", "token", "secret", "pass", "pwd"}, func(part string) bool {
			return strings.Contains(word, part)
		})
		return inside &&
			!oneOf(word, "tokenizer keyword keywords keyboard keymap keybind keybinding keyring passthrough bypass")
	})
}

// couldBe reports whether a value may be the secret that its name indicates.
func couldBe(kind, value string) bool {
	switch {
	case strings.TrimSpace(value) == "" || isReference(value) || isSurelyPath(value),
		oneOf(strings.ToLower(value), "true false yes no on off none null auto allow ask deny include omit "+
			"same-origin 0 1 oauth oauth2 basic bearer api-key ollama lmstudio lm-studio local empty dummy "+
			"not-needed unused"):
		return false
	case kind == kindPassword:
		return true
	case count(value, isLetter) == 0: // A count or a version, unless it is long.
		return count(value, isDigit) >= 10
	case value[0] == '#' && len(value) <= len("#rrggbbaa"):
		return false
	}
	sentence := strings.Count(value, " ") >= 2 && isUpper(value[0]) && !isUpper(value[1]) &&
		count(value, isDigit) == 0 && !strings.ContainsAny(value, "=\n-_\"\\")
	return !sentence
}

// isSurelyPath is stricter than [isPath], since a slash alone may be part of a secret.
func isSurelyPath(value string) bool {
	return hasPathForm(value) || value[0] == '/' && strings.Count(value, "/") > 1 && !looksRandom(value)
}

// isReference reports whether a value comes from elsewhere, in whole or in part.
func isReference(value string) bool {
	for _, opening := range []string{"{env:", "{file:", "${"} {
		if _, rest, ok := strings.Cut(value, opening); ok && strings.Contains(rest, "}") {
			return true
		}
	}
	name, ok := strings.CutPrefix(value, "$")
	inVariable := func(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' }
	return ok && name != "" && !isDigit(name[0]) && span(name, 0, inVariable) == len(name)
}

// wholePair matches an argument of the form NAME=value, --name=value or "Header-Name: value".
func wholePair(text string) []Match {
	end := span(text, 0, isDotted)
	if end == 0 || end == len(text) || text[end] != '=' && (text[end] != ':' || strings.HasPrefix(text[end:], "://")) {
		return nil
	}
	name, at := text[:end], span(text, end+1, isBlank)
	if text[end] == ':' && strings.Count(text[at:], " ") > 1 && !strings.EqualFold(name, "cookie") {
		return nil // Prose.
	}
	start := at
	if scheme, _, ok := strings.Cut(text[at:], " "); ok && isScheme(scheme) {
		start += len(scheme) + 1
	}
	setting := Setting{Name: name}
	kind := setting.Holds()
	if kind != "" && couldBe(kind, text[start:]) || setting.hints(text[start:]) {
		return []Match{{start, len(text), cmp.Or(kind, kindSecret), name}}
	}
	return nil
}

// pairs matches name=value in a URL's query, a connection string or a command line.
func pairs(text string) (matches []Match) {
	for at := 0; at < len(text); at++ {
		if strings.IndexByte("?&;# ", text[at]) < 0 {
			continue
		}
		end := span(text, at+1, isDotted)
		if end == len(text) || text[end] != '=' {
			continue
		}
		name, kind := text[at+1:end], Setting{Name: text[at+1 : end]}.Holds()
		if kind == "" && (text[at] == '?' || text[at] == '&') && isQueryName(name) {
			kind = kindKey
		}
		if kind == "" {
			continue
		}
		at = span(text, end+1, func(c byte) bool { return c > ' ' && !isQuote(c) && strings.IndexByte("&;#", c) < 0 })
		if couldBe(kind, text[end+1:at]) {
			matches = append(matches, Match{end + 1, at, kind, name})
		}
		at--
	}
	return matches
}

// urlCredentials matches any password in a URL, and a user that is really a token.
func urlCredentials(text string) (matches []Match) {
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			return matches
		}
		at += next + len("://")
		password, _ := userinfo(text, at)
		if password.End > password.Start && !isReference(text[password.Start:password.End]) {
			matches = append(matches, password)
		}
		end := span(text, at, isName)
		if end-at >= 16 && looksRandom(text[at:end]) && strings.HasPrefix(text[end:], "@") {
			matches = append(matches, Match{Start: at, End: end, Kind: KindURLPassword})
		}
	}
}

// Merge sorts matches, and joins those that overlap.
func Merge(matches []Match) (merged []Match) {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	for _, match := range matches {
		if last := len(merged) - 1; last >= 0 && match.Start < merged[last].End {
			merged[last].End = max(merged[last].End, match.End)
		} else {
			merged = append(merged, match)
		}
	}
	return merged
}

// Suspect is [Find] for text that is about to leave the machine. It adds the literals that are assigned to the name
// of a secret and do not look random, such as apiToken = "our-team-token".
func Suspect(text string) []Match {
	matches := Find(text)
	for at := range len(text) {
		if text[at] != '=' && text[at] != ':' {
			continue
		}
		name, start := assigned(text, at)
		kind := kindOfName(name)
		// Most that is called a key is a column's or a ticket's, so a plain value needs a name that says more.
		const telling = "api secret access_ accesskey private auth licen sign crypt master admin"
		if kind == "" || kind == kindKey && !hasAny(strings.ToLower(name), telling) {
			continue
		}
		quoted := start < len(text) && (isQuote(text[start]) || text[start] == '\\')
		match := valueAt(text, start, kind, func(value string) bool {
			words := count(value, func(c byte) bool { return isLetter(c) || c == '_' && !quoted }) == len(value)
			isLiteral := quoted || text[at] == '=' && start == at+1
			return len(value) >= 8 && isLiteral && (!words || quoted && kind == kindPassword) &&
				count(value, isLetter) > 0 && !strings.Contains(value, "://") &&
				!isPlaceholder(value) && !isPath(value) && !isCode(value)
		})
		match.Name = name
		if match.End > match.Start && !isAllowed(text, match) {
			matches = append(matches, match)
		}
	}
	return Merge(matches)
}
