package term

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Clean makes text safe to print on one line: line breaks and tabs become spaces, and any other character that
// could control a terminal is spelled out, as in \x1b.
func Clean(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t':
			out.WriteByte(' ')
		case !isUnsafe(r):
			out.WriteRune(r)
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns the number of columns that text takes.
func Width(text string) (columns int) {
	for _, r := range text {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	kind := width.LookupRune(r).Kind()
	if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Truncate cleans text and cuts it to at most the given columns, marking a cut with an ellipsis.
func Truncate(text string, columns int) string {
	text = Clean(text)
	if _, rest := split(text, columns); rest == "" {
		return text
	}
	head, _ := split(text, columns-1)
	return strings.TrimRight(head, " ") + "…"
}

// Pad cleans text and fills it with spaces up to the given columns.
func Pad(text string, columns int) string {
	text = Clean(text)
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// Wrap cleans text and breaks it into lines of at most the given columns. A longer word, such as a path, stays whole
// so that it can be copied; Chinese and Japanese break between any two characters.
func Wrap(text string, columns int) (lines []string) {
	text = strings.TrimSpace(Clean(text))
	for {
		head, rest := split(text, max(columns, 2))
		next, _ := utf8.DecodeRuneInString(rest)
		if rest != "" && next != ' ' && runeWidth(next) != 2 {
			if space := strings.LastIndexByte(head, ' '); space > 0 {
				head = head[:space]
			} else {
				head, _, _ = strings.Cut(text, " ")
			}
		}
		lines = append(lines, strings.TrimRight(head, " "))
		if text = strings.TrimLeft(text[len(head):], " "); text == "" {
			return lines
		}
	}
}

func split(text string, columns int) (head, rest string) {
	for i, r := range text {
		if columns -= runeWidth(r); columns < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Thousands writes a number with commas, as in "12,500".
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Count returns a number with its noun: "1 file", "3 files", "2 memories".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ey"):
		noun = noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
