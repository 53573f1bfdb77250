package cue

import "strings"

// spanForm says what a code span holds.
func (l *Lexicon) spanForm(span string) token {
	span = strings.TrimSpace(span)
	if form := l.commandForm(span); form != 0 {
		return form
	}
	word, _, more := strings.Cut(span, " ")
	form := l.wordForm(word)
	if more && form != tokenFlag && form != tokenVariable {
		return tokenName
	}
	return form
}

// commandForm returns 0 unless a line is typed at a shell: a known program or a script, or anything with a flag.
func (l *Lexicon) commandForm(line string) token {
	line, prompted := strings.CutPrefix(line, "$ ")
	program, arguments, _ := strings.Cut(line, " ")
	known := l.names[program]
	switch {
	case known == tokenGit || known == tokenTracker && arguments != "":
		return known
	case prompted || isCommand(line, known):
		return tokenCommand
	}
	return 0
}

// isCommand reports whether a line without a prompt looks like a command. Known is the form of its first word.
func isCommand(line string, known token) bool {
	program, arguments, _ := strings.Cut(line, " ")
	switch {
	case strings.HasPrefix(program, "./") || strings.HasPrefix(program, `.\`):
		isFolder, hasEnding := strings.HasSuffix(program, "/"), strings.Contains(program[1:], ".")
		return strings.HasSuffix(program, ".sh") || !isFolder && (arguments != "" || !hasEnding)
	case program == "" || arguments == "" || strings.ContainsAny(arguments[:1], "=:({ "):
		return false
	case strings.Contains(program, "="):
		return isVariable(program)
	case known == tokenCommand || strings.HasSuffix(program, ".sh") || isOwnProgram(program, arguments):
		return true
	}
	hasLongFlag := strings.Contains(line, " --") && !strings.Contains(line, " -- ")
	return hasLongFlag && isWordRune(rune(line[0]))
}

// isOwnProgram reports whether a line looks like a project's own tool with a subcommand, such as "bin/seed demo" or
// "shop-cli db reset".
func isOwnProgram(program, arguments string) bool {
	subcommand, _, _ := strings.Cut(arguments, " ")
	if subcommand == "" || strings.Trim(subcommand, "abcdefghijklmnopqrstuvwxyz") != "" {
		return false
	}
	return strings.HasPrefix(program, "bin/") || strings.HasPrefix(program, "scripts/") ||
		strings.HasSuffix(program, "cli") || strings.HasSuffix(program, "ctl")
}

// wordForm says what a word in a code span, or one with digits or signs in it, is.
func (l *Lexicon) wordForm(word string) token {
	if l.names[word] == tokenGuideFile {
		return tokenGuideFile
	}
	for part := range strings.SplitSeq(word, "/") {
		if form := l.names[part]; form == tokenAgentFile || form == tokenSetupFile {
			return form
		}
	}
	digits := strings.TrimLeft(word, "v^~>=")
	switch {
	case digits != "" && '0' <= digits[0] && digits[0] <= '9' && strings.Trim(digits, "0123456789.x+") == "":
		if digits != word || strings.Contains(word, ".") {
			return tokenVersion
		}
		return tokenNumber
	case strings.Contains(word, "://"):
		return tokenURL
	case strings.HasPrefix(word, "mcp_"):
		return tokenAgentFile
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
		!strings.ContainsFunc(name,
			func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' })
}

const maxExtensionBytes = 4

func isPath(word string) bool {
	if strings.ContainsAny(word, "()") {
		return false
	}
	dot := strings.LastIndexByte(word, '.')
	extension := word[dot+1:]
	isExtension := extension != "" && len(extension) <= maxExtensionBytes && extension == strings.ToLower(extension)
	return strings.Contains(word, "/") || dot >= 0 && isExtension && word != "e.g" && word != "i.e"
}
