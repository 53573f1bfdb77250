package secret

import (
	"slices"
	"strings"
)

// The rules in this file know a secret by the kind of place where it stands: a sentence, a command, a URL or a table.

// reach is how far along its line a rule looks for the words that make a value a secret.
const reach = 160

const commitDigits = 40

// around returns the text of a line before one position and after another, in lower case.
func around(text string, from, to int) (before, after string) {
	before, after = text[max(0, from-reach):from], text[to:min(len(text), to+reach)]
	after, _, _ = strings.Cut(after, "\n")
	return strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:]), strings.ToLower(after)
}

func hasAny(text, list string) bool {
	for part := range strings.FieldsSeq(list) {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// passwordWords are the words for a password in some languages, or their stems.
const (
	passwordWords        = "password passwd passphrase passcode " + foreignPasswordWords
	foreignPasswordWords = "contraseña senha passwort kennwort passe wachtwoord пароль 密码 密碼 パスワード 비밀번호"
)

func endsInForeignPassword(text string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(foreignPasswordWords) {
		if strings.HasSuffix(text, word) {
			return true
		}
	}
	return false
}

// generatedValue matches a word that looks generated, in a line that speaks of a credential or in an endpoint's path.
func generatedValue(text string, at, end int) Match {
	word := text[at:end]
	isHex := len(word) >= 32 && len(word) != commitDigits &&
		count(word, func(c byte) bool { return isDigit(c) || c >= 'a' && c <= 'f' }) == len(word) && looksRandom(word)
	if !isHex && !looksGenerated(word) {
		return Match{}
	}
	before, after := around(text, at, end)
	if address := before[strings.LastIndexAny(before, " `\"'(<")+1:]; strings.Contains(address, "://") {
		return inAddress(address, after, Match{Start: at, End: end, Kind: "key in a URL"})
	}
	if hasAny(before, "sha1 sha2 sha5 hash digest commit public publishable fingerprint checksum integrity") {
		return Match{}
	}
	inValue := func(c byte) bool { return isBare(c) && strings.IndexByte("=:(<>", c) < 0 }
	for floor := max(0, at-window); at > floor && inValue(text[at-1]); {
		at--
	}
	end = at + len(strings.TrimRight(text[at:span(text[:min(len(text), end+window)], end, inValue)], ".*"))
	switch value := text[at:max(end, at+len(word))]; {
	case isMasked(value) || hasPathForm(value) || value[0] == '/' || value[0] == '$':
	case hasAny(strings.ReplaceAll(before, "passed", ""), passwordWords+" login credential identified sshpass") ||
		strings.Contains(before, "log in"):
		return Match{Start: at, End: at + len(value), Kind: kindPassword}
	case len(word) >= 20 && hasAny(before+after[:min(len(after), 30)], "secret token key auth cookie 密钥 令牌"):
		return Match{Start: at, End: at + len(value), Kind: kindSecret}
	}
	return Match{}
}

// inAddress keeps a match that is the user of a URL, or a part of the path of one that is all that a caller needs.
func inAddress(before, after string, match Match) Match {
	after = after[:span(after, 0, isBare)]
	isUser := strings.HasSuffix(before, "://") && strings.HasPrefix(after, "@") &&
		!strings.HasPrefix(after, "@localhost")
	isLast := after == "" && (strings.HasSuffix(before, "/v2/") || strings.HasSuffix(before, "/v3/"))
	isEndpoint := hasAny(before+after, "/mcp /sse //mcp. hook /bot rpc.") && !hasAny(before, "github.com gitlab.com")
	if match.End-match.Start >= 20 && (isUser || isLast || isEndpoint) {
		return match
	}
	return Match{}
}

// afterName matches the value in "the password is `x`", "PASSWORD 'x'", "<password>x" and "| `DB_PASSWORD` | x |".
func afterName(text string, at, end int) Match {
	for floor := max(0, at-maxName); at > floor && isName(text[at-1]); {
		at--
	}
	value := span(text, end, func(c byte) bool { return isQuote(c) || c == '*' })
	rest, stated := text[value:], true
	if i := slices.IndexFunc(connectors(), func(word string) bool { return strings.HasPrefix(rest, word) }); i >= 0 {
		value += len(connectors()[i])
	} else if stated = false; !strings.HasPrefix(rest, " ") {
		return Match{}
	}
	value = span(text, value, isBlank)
	if value == len(text) || !stated && text[value] != '\'' && text[value] != '`' && text[value] != '"' {
		return Match{}
	}
	return named(text, text[at:end], value)
}

func connectors() []string { return []string{" is ", " | ", ">", " value="} }

// clientFlag matches the password that a short flag gives to a well-known program.
func clientFlag(text string, at int) Match {
	end := span(text, at, isName)
	flag, value := text[at:min(end, at+2)], at+2
	if strings.HasPrefix(text[at:], "--user ") {
		flag, value = "-u", end
	}
	if len(flag) < 2 || value >= len(text) || strings.IndexByte("upPaw", flag[1]) < 0 {
		return Match{}
	}
	before, _ := around(text, at, at)
	before = before[strings.LastIndexAny(before, "|;&")+1:]
	spaced := text[value] == ' '
	value = span(text, value, isBlank)
	switch {
	case flag == "-u" && hasAny(before, "curl wget") || flag == "-a" && strings.Contains(before, "http "):
		user := span(text[:min(len(text), value+window)], value, func(c byte) bool { return c > ' ' && c != ':' })
		if !strings.HasPrefix(text[user:], ":") {
			return Match{}
		}
		value = user + 1
	case flag == "-p" && !spaced && hasAny(before, "mysql mariadb 7z"):
	case flag == "-p" && spaced && hasAny(before, "login sshpass mongo cqlsh"):
	case flag == "-a" && hasAny(before, "redis-cli valkey-cli"):
	case flag == "-P" && hasAny(before, "sqlcmd zip"), flag == "-w" && strings.Contains(before, "ldap"):
	default:
		return Match{}
	}
	return valueAt(text, value, kindPassword, func(value string) bool { return looksReal(value, true) })
}

// inTables matches the cells of a Markdown table's columns whose titles name a secret.
func inTables(text string) (matches []Match) {
	if !strings.Contains(text, "|-") && !strings.Contains(text, "| -") && !strings.Contains(text, "|:") &&
		!strings.Contains(text, "| :") {
		return nil
	}
	var titles []string // Nil outside a table.
	next := 0
	for line := range strings.Lines(text) {
		at := next
		next += len(line)
		if !strings.HasPrefix(strings.TrimLeft(line, " >"), "|") {
			titles = nil
			continue
		}
		cells := strings.Split(line, "|")
		if titles == nil {
			titles = cells
			for i, title := range titles {
				if titles[i] = strings.ReplaceAll(strings.Trim(title, " *`\r\n"), " ", "_"); len(title) > maxName ||
					kindOfName(titles[i]) == "" {
					titles[i] = ""
				}
			}
			continue
		}
		for i, cell := range cells[:min(len(cells), len(titles))] {
			if titles[i] != "" && !strings.Contains(strings.TrimSpace(cell), " ") {
				if match := named(text[:at+len(cell)], titles[i], span(text, at, isBlank)); match.End > match.Start {
					matches = append(matches, match)
				}
			}
			at += len(cell) + len("|")
		}
	}
	return matches
}

// isAllowed reports whether a match stands in a line that a lore-ignore comment marks as harmless.
func isAllowed(text string, match Match) bool {
	_, after := around(text, match.Start, match.End)
	return hasAny(strings.ReplaceAll(after, " ", ""), "<!--lore-ignore #lore-ignore //lore-ignore")
}

// IsSure reports whether a secret is surely one that works: it has a vendor's format, or is long and generated, and
// nothing marks it as one for tests.
func IsSure(text string, match Match) bool {
	value := text[match.Start:match.End]
	before, after := around(text, match.Start, match.End)
	if known, _ := token(text, match.Start, span(text, match.Start, isAlnum)); known.End > 0 && known.Kind != kindJWT {
		return !strings.Contains(value, "_test_") && !hasAny(value, "12345 abcde") && looksRandom(value[len(value)/2:])
	}
	return match.Kind == "private key" ||
		len(value) >= 20 && looksGenerated(value) && match.Kind != kindJWT &&
			(match.Name != "" || match.Kind != kindSecret) &&
			!hasAny(before+after, "local 127.0.0.1 test demo example dev")
}
