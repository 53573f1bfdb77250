package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxPieces is the most that is read of one statement. No rule is longer, and the bound keeps every later step
// cheap whatever the input.
const maxPieces = 200

// A lexeme is what is known of one spelling, worked out once.
type lexeme struct {
	lower, stem    string
	form           Form
	exact, stemmed *node // Where phrases that start with it continue; found on first use.
}

// A piece is a word, number, mark or span, before phrases are recognised.
type piece struct {
	*lexeme
	start, end int
	form       Form
}

func (l *Lexicon) lexeme(text string) *lexeme {
	if x := l.seen[text]; x != nil {
		return x
	}
	x := &lexeme{lower: strings.ReplaceAll(strings.ToLower(text), "’", "'")}
	x.stem, x.form = stem(strings.TrimSuffix(x.lower, "'s"))
	first, size := utf8.DecodeRuneInString(text)
	if unicode.IsUpper(first) {
		x.form |= Capital
	}
	humped := strings.ContainsFunc(text[size:], unicode.IsUpper) && strings.ContainsFunc(strings.TrimSuffix(text, "s"), unicode.IsLower)
	if len(text) > 1 && !isDigit(text[0]) && (humped || strings.ContainsAny(text, "._/@") || strings.HasPrefix(text, "--")) {
		x.form |= Identifier
	}
	l.seen[text] = x
	return x
}

// scan appends the pieces of text.
func (l *Lexicon) scan(pieces []piece, text string) []piece {
	return l.scanFrom(pieces, text, 0, 0)
}

func (l *Lexicon) scanFrom(pieces []piece, text string, at int, form Form) []piece {
	add := func(end int, more Form) {
		x := l.lexeme(text[at:end])
		pieces = append(pieces, piece{x, at, end, x.form | form | more})
		at = end
	}
	for at < len(text) && len(pieces) < maxPieces {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == ' ' {
			at++
		} else if start, end, next := span(text, at, r); next > 0 {
			pieces, at = l.scanSpan(pieces, text, start, end), next
		} else if end := numberEnd(text, at); end > at {
			add(end, numeric)
		} else if isIdeograph(r) {
			add(at+size, Ideograph)
		} else if end := wordEnd(text, at); end > at {
			add(end, 0)
		} else if r == '-' && len(pieces) > 0 && pieces[len(pieces)-1].end == at && (wordEnd(text, at+1) > at+1 || strings.HasPrefix(text[at:], "-`")) {
			if pieces[len(pieces)-1].form&numeric != 0 && isDigit(text[at+1]) {
				add(at+1, mark) // A range.
			} else {
				pieces[len(pieces)-1].form |= glued
				at++
			}
		} else {
			add(at+size, mark)
		}
	}
	return pieces
}

// span finds the code span or quotation that r opens at text[at]. It returns its content and where the text goes
// on, or zeros.
func span(text string, at int, r rune) (start, end, next int) {
	var closer string
	switch r {
	case '`':
		closer = text[at : len(text)-len(strings.TrimLeft(text[at:], "`"))]
	case '"':
		closer = `"`
	case '“':
		closer = "”"
	case '「':
		closer = "」"
	default:
		return 0, 0, 0
	}
	start = at + len(closer)
	n := strings.Index(text[start:], closer)
	if n <= 0 {
		return 0, 0, 0
	}
	return start, start + n, start + n + len(closer)
}

// scanSpan keeps a span whole, unless it is a number, a version or a setting such as `max-len = 100`.
func (l *Lexicon) scanSpan(pieces []piece, text string, start, end int) []piece {
	content := text[start:end]
	if colon := strings.LastIndexByte(content, ':'); colon > 0 && colon+1 < len(content) && isLoopback(content[:colon]) {
		return l.scanFrom(pieces, text[:max(numberEnd(text[:end], start+colon+1), start+colon+1)], start+colon+1, Code) // Only the port counts.
	}
	if at := strings.IndexAny(content, "0123456789"); at >= 0 && len(content) < 40 && l.isQuantity(content, at) {
		return l.scanFrom(pieces, text[:end], start, Code)
	}
	return append(pieces, piece{&wholeSpan, start, end, Code | whole})
}

var wholeSpan lexeme

func (l *Lexicon) isQuantity(content string, digit int) bool {
	head := content[:digit]
	name := strings.TrimRight(head, " <>=^~:@")
	if strings.ContainsAny(name, ` /$"{(`) || strings.HasPrefix(name, "-") {
		return false
	}
	if name == head && head != "" && head != "v" {
		return false
	}
	if name != "" && head == name+" " && !l.takesNumber(name) {
		return false // A command, such as `chmod 777`.
	}
	rest := content[max(digit, numberEnd(content, digit)):]
	return len(rest) < 5 && !strings.ContainsAny(rest, "._-") || strings.Trim(rest, "0123456789.,<>=| x") == ""
}

func (l *Lexicon) takesNumber(name string) bool {
	n := l.stemmed.next[l.lexeme(name).stem]
	return n != nil && n.word != nil && (n.word.Is(Versioned|Setting) || len(n.word.Options) > 0)
}

// numberEnd returns the end of the number or version at text[at], or at. A unit may follow at once, as in 30s.
func numberEnd(text string, at int) int {
	end := at
	if text[at] == 'v' && at+1 < len(text) {
		end++
	}
	if !isDigit(text[end]) {
		return at
	}
	for end < len(text) {
		rest := text[end+1:]
		decimal := text[end] == '.' && rest != "" && (isDigit(rest[0]) || rest[0] == 'x' || rest[0] == '*')
		thousands := (text[end] == ',' || text[end] == '_') && len(rest)-len(strings.TrimLeft(rest, "0123456789")) == 3
		switch {
		case decimal || thousands:
			end += 2
		case isDigit(text[end]):
			end++
		default:
			return end
		}
	}
	return end
}

// wordEnd returns the end of the word, identifier, flag or path at text[at], or at.
func wordEnd(text string, at int) int {
	end := at
	for end < len(text) && end < at+3 && strings.IndexByte("-./@~", text[end]) >= 0 {
		end++
	}
	prefixed := end > at
	if prefixed && (at > 0 && text[at-1] != ' ' && text[at-1] != '(' || letterSize(text, end) == 0 || isDigit(text[end])) {
		return at
	}
	for end < len(text) {
		if size := letterSize(text, end); size > 0 {
			end += size
			continue
		}
		size := linkSize(text, at, end, prefixed)
		if size == 0 {
			break
		}
		prefixed = prefixed || text[end] == '.' || text[end] == '/'
		if end += size; strings.HasSuffix(text[:end], "++") { // The rest of C++20 is a version.
			break
		}
	}
	return end
}

// linkSize returns the size of the punctuation at text[end] if it belongs to the word that began at start.
func linkSize(text string, start, end int, identifier bool) int {
	rest := text[end:]
	switch {
	case end == start:
	case strings.HasPrefix(rest, "’") && letterSize(text, end+len("’")) > 0:
		return len("’")
	case (rest[0] == '.' || rest[0] == '\'' || rest[0] == '-' && identifier) && letterSize(text, end+1) > 0:
		return 1
	case rest[0] == '/':
		// Between two plain words a slash means "or".
		word, _, _ := strings.Cut(rest[1:min(len(rest), 80)], " ")
		if word = strings.TrimRight(word, ".,;:)"); identifier || word == "" || strings.ContainsAny(word, "._*") || strings.HasSuffix(word, "/") {
			return 1
		}
	case strings.HasPrefix(rest, "++"):
		return 2
	case rest[0] == '#' && end == start+1:
		return 1
	}
	return 0
}

// letterSize returns the size of the letter, digit or underscore at text[at], or 0.
func letterSize(text string, at int) int {
	if at >= len(text) {
		return 0
	}
	if c := text[at]; c < utf8.RuneSelf {
		if c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' {
			return 1
		}
		return 0
	}
	if r, size := utf8.DecodeRuneInString(text[at:]); (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r) && r < 0xfe00) && !isIdeograph(r) {
		return size
	}
	return 0
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isIdeograph reports whether r is Chinese or Japanese, which are written without spaces.
func isIdeograph(r rune) bool { return r >= 0x3041 && r <= 0x9fff }
