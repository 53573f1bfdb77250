package secret

import (
	"slices"
	"strings"
)

// The functions in this file judge a value by its looks.

// isMasked reports whether a value says outright that it stands for another.
func isMasked(value string) bool {
	lower := strings.ToLower(value)
	const marks = "xxxxx *** ... … abcdefghi 567890abc 56789abcd"
	if hasAny(lower, marks) || strings.HasPrefix(lower, "your") || strings.Contains(value, "EXAMPLE") {
		return true
	}
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return strings.ContainsRune("-_./:[]", r) }) {
		if oneOf(word, "your here xxx xxxx example placeholder changeme change "+
			"replace insert redacted dummy sample todo") {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a value is masked, is a template's slot, or is only stock words such as "password123".
func isPlaceholder(value string) bool {
	if value == "" || strings.IndexByte("$<{[%(", value[0]) >= 0 || isMasked(value) ||
		strings.Contains(value, "${") || strings.Contains(value, "{{") || strings.Contains(value, "{env:") {
		return true
	}
	if count(value, isDigit) > 6 {
		return false
	}
	return !slices.ContainsFunc(words(value), func(word string) bool {
		return !oneOf(word, "my the a some new old test testing dev local db user username admin root guest "+
			"secure strong super production prod staging sk foo bar abc xyz pass pw pwd passwd password mypassword "+
			"secret mysecret token key api access value postgres mysql redis")
	})
}

// isPath reports whether a value names a file, rather than being base64 that happens to hold a slash.
func isPath(value string) bool {
	return hasPathForm(value) ||
		strings.Contains(value, "/") && !looksRandom(value) && (value[0] == '/' || count(value, isUpper) == 0)
}

// hasPathForm reports whether a value starts or ends as only a path does.
func hasPathForm(value string) bool {
	for _, prefix := range []string{"./", "../", "~/", `.\`, `..\`, `~\`, `\\`} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	if len(value) > 2 && isLetter(value[0]) && value[1] == ':' && (value[2] == '\\' || value[2] == '/') {
		return true
	}
	dot := strings.LastIndexByte(value, '.')
	return dot > 0 && oneOf(value[dot+1:], "json jsonc pem key crt txt md yaml yml toml env p8 p12 pub js ts go py sh")
}

// looksRandom reports whether a value changes between digits, capitals and small letters too often to be words.
func looksRandom(value string) bool {
	changes := 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isDigit(a) && isLetter(b) || isLetter(a) && isDigit(b) || isLower(a) && isUpper(b) {
			changes++
		}
	}
	return changes >= 3 && changes*5 > len(value)
}

// minGenerated is the length of the shortest value that counts as a secret by its looks.
const minGenerated = 10

// looksGenerated is stricter than [looksRandom]: the value mixes capitals, small letters and digits, and less than half
// of it can be pronounced, as most of "Base64UrlSafe" can.
func looksGenerated(value string) bool {
	if count(value, isDigit) == 0 || count(value, isUpper) == 0 || count(value, isLower) == 0 || !looksRandom(value) {
		return false
	}
	spoken := 0
	for _, word := range words(value) {
		vowels := count(word, func(c byte) bool { return strings.IndexByte("aeiouy", c) >= 0 })
		if len(word) >= 3 && vowels*5 >= len(word) && !strings.ContainsAny(word, "qzj") &&
			strings.Contains(value, word[1:]) {
			spoken += len(word)
		}
	}
	return spoken*2 < len(value)
}

// isLabel reports whether a value is a name in small letters and short numbers, such as a model's, a style's or an ARN.
func isLabel(value string) bool {
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("-_.:", r) })
	return strings.HasPrefix(value, "arn:") || len(parts) >= 3 && count(value, isUpper) == 0 &&
		!slices.ContainsFunc(parts,
			func(part string) bool { return len(part) > 3 && count(part, isDigit) > 0 && count(part, isLetter) > 0 })
}

// isCode reports whether a value is a call, an index, a type or a chain of fields.
func isCode(value string) bool {
	name := value[:span(value, 0, isDotted)]
	rest := value[len(name):]
	if rest != "" && strings.IndexByte("([<{", rest[0]) >= 0 || strings.HasPrefix(rest, "::") ||
		strings.HasPrefix(rest, "?.") || strings.HasPrefix(rest, ">") {
		return true
	}
	return strings.Contains(strings.TrimRight(name, "."), ".") && !looksRandom(name)
}

// looksReal reports whether a value that follows the name of a secret is one. People choose passwords, so those need
// look less random than generated tokens.
func looksReal(value string, password bool) bool {
	if len(value) < 6 || count(value, isLetter) == 0 || count(value, func(c byte) bool { return c >= 0x80 }) > 2 {
		return false
	}
	// What has a long generated run is no code, whatever signs stand around that.
	generated := slices.ContainsFunc(
		strings.FieldsFunc(value, func(r rune) bool { return r > 'z' || !isAlnum(byte(r)) }),
		func(run string) bool { return len(run) >= 20 && looksGenerated(run) })
	return isVaried(value, password) && !strings.Contains(value, "://") && (password || !isLabel(value)) &&
		!isPlaceholder(value) && !isPath(value) && (generated || !isCode(value))
}

// isVaried reports whether a value has more to it than the words of an identifier.
func isVaried(value string, password bool) bool {
	digits := count(value, isDigit)
	for _, term := range []string{"256", "512", "384", "ase64", "uth2", "rgon2", "25519", "kdf2"} {
		if digits > 0 && strings.Contains(value, term) {
			digits -= count(term, isDigit)
		}
	}
	switch {
	case len(value) >= 20 && looksRandom(value) && (digits > 0 || count(value, isUpper)*3 > len(value)):
		return true
	case password:
		return digits > 0 || strings.ContainsAny(strings.TrimRight(value, "!"), "!@#$%^")
	}
	return len(value) >= 12 && digits >= 3
}
