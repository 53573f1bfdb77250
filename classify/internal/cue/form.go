package cue

import "strings"

// spanForm says what a code span holds.
func (l *Lexicon) spanForm(span string) token {
	span = strings.TrimSpace(span)
	if l.isCommand(span) {
		return tokenCommand
	}
	word, _, more := strings.Cut(span, " ")
	form := wordForm(word)
	if more && form != tokenFlag && form != tokenVariable {
		return tokenName
	}
	return form
}

// isCommand reports whether a line is typed at a shell: a known program or a script, or anything with a flag.
func (l *Lexicon) isCommand(line string) bool {
	line, prompted := strings.CutPrefix(line, "$ ")
	program, arguments, _ := strings.Cut(line, " ")
	switch {
	case prompted:
		return true
	case strings.HasPrefix(program, "./") || strings.HasPrefix(program, `.\`):
		return strings.HasSuffix(program, ".sh") || !strings.HasSuffix(program, "/") && (arguments != "" || !strings.Contains(program[1:], "."))
	case arguments == "" || strings.ContainsAny(arguments[:1], "=:({"):
		return false
	case strings.Contains(program, "="):
		return isVariable(program)
	}
	return l.programs[program] || strings.HasSuffix(program, ".sh") ||
		strings.Contains(line, " --") && !strings.Contains(line, " -- ") && isWordRune(rune(line[0]))
}

// wordForm says what a word with digits or signs in it is.
func wordForm(word string) token {
	digits := strings.TrimLeft(word, "v^~>=")
	switch {
	case digits != "" && '0' <= digits[0] && digits[0] <= '9' && strings.Trim(digits, "0123456789.x+") == "":
		if digits != word || strings.Contains(word, ".") {
			return tokenVersion
		}
		return tokenNumber
	case strings.Contains(word, "://"):
		return tokenURL
	case strings.HasPrefix(word, "-"):
		return tokenFlag
	case isVariable(word):
		return tokenVariable
	case isPath(word):
		return tokenPath
	}
	return tokenName
}

func isVariable(word string) bool {
	name, _, assigned := strings.Cut(strings.TrimPrefix(word, "$"), "=")
	return len(name) > 1 && (assigned || word[0] == '$' || strings.Contains(name, "_")) &&
		!strings.ContainsFunc(name, func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' })
}

func isPath(word string) bool {
	if strings.ContainsAny(word, "()") {
		return false
	}
	dot := strings.LastIndexByte(word, '.')
	extension := word[dot+1:]
	return strings.Contains(word, "/") ||
		dot >= 0 && len(extension) <= 4 && extension != "" && extension == strings.ToLower(extension) && word != "e.g" && word != "i.e"
}
