package gitignore

import "strings"

// matchName matches one path component by git's wildcards, which work on bytes and have no braces.
func matchName(pattern, name string) bool {
	retryPattern, retryName, canRetry := "", "", false
	for name != "" {
		if strings.HasPrefix(pattern, "*") {
			pattern = pattern[1:]
			retryPattern, retryName, canRetry = pattern, name, true
		} else if rest, ok := matchByte(pattern, name[0]); ok {
			pattern, name = rest, name[1:]
		} else if canRetry {
			retryName = retryName[1:]
			pattern, name = retryPattern, retryName
		} else {
			return false
		}
	}
	return strings.TrimLeft(pattern, "*") == ""
}

// matchByte matches c against the first item of pattern, and returns what follows that item.
func matchByte(pattern string, c byte) (rest string, ok bool) {
	switch {
	case pattern == "":
		return "", false
	case pattern[0] == '?':
		return pattern[1:], true
	case pattern[0] == '[':
		return matchSet(pattern[1:], c)
	}
	want, rest := literal(pattern)
	return rest, want == int(c)
}

// literal takes one byte, which may be escaped. A backslash at the very end gives -1, and so matches nothing.
func literal(pattern string) (c int, rest string) {
	pattern = strings.TrimPrefix(pattern, `\`)
	if pattern == "" {
		return -1, ""
	}
	return int(pattern[0]), pattern[1:]
}

// matchSet reads a bracket expression from after its "[". One that is never closed matches nothing.
func matchSet(set string, c byte) (rest string, ok bool) {
	negated := strings.HasPrefix(set, "!") || strings.HasPrefix(set, "^")
	if negated {
		set = set[1:]
	}
	found := false
	for first := true; set != ""; first = false {
		if set[0] == ']' && !first {
			return set[1:], found != negated
		}
		if name, after, isClass := cutClass(set); isClass {
			ranges := class(name)
			if ranges == "" {
				return "", false
			}
			for ; ranges != ""; ranges = ranges[2:] {
				found = found || ranges[0] <= c && c <= ranges[1]
			}
			set = after
			continue
		}
		var low, high int
		low, set = literal(set)
		high = low
		if len(set) > 1 && set[0] == '-' && set[1] != ']' {
			high, set = literal(set[1:])
		}
		found = found || int(c) == low || low <= int(c) && int(c) <= high
	}
	return "", false
}

// cutClass takes a POSIX class, such as [:digit:], from the start of set.
func cutClass(set string) (name, rest string, ok bool) {
	set, ok = strings.CutPrefix(set, "[:")
	if !ok {
		return "", "", false
	}
	name, rest, closed := strings.Cut(set, "]")
	name, ok = strings.CutSuffix(name, ":")
	return name, rest, ok && closed
}

// class returns a POSIX class as pairs of first and last byte, or "" for an unknown name.
func class(name string) string {
	return map[string]string{
		"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09",
		"graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "  \t\n\r\r",
		"upper": "AZ", "xdigit": "09AFaf",
	}[name]
}
