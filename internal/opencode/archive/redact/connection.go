package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
)

// This file knows the secrets in the addresses and command lines with which a server connects. They have no name
// beside them, so only their place tells them apart.

// A place is a pattern whose last group is a secret, if accept agrees.
type place struct {
	pattern *regexp.Regexp
	kind    string
	accept  func(value string) bool
}

var places = sync.OnceValue(func() []place {
	return []place{
		// Go's MySQL driver: user:password@tcp(host)/db, or user:password@/db.
		{regexp.MustCompile(`(?:^|[\s="'])[\w.-]+:([^\s/]\S*?)@(?:(?:tcp[46]?|unix)\(|/\w)`), "password", isLiteral},
		// A password with a slash, which ends the host for whoever follows the standard.
		{
			regexp.MustCompile(`://[\w.%-]*:([^\s@"']*/[^\s@"']*)@[\w\[]`), secret.KindURLPassword,
			func(value string) bool { return isLiteral(value) && !startsWithPort(value) },
		},
		// The clients of MySQL take -pPASSWORD.
		{regexp.MustCompile(`(?:^|\s)-p(\S{6,})`), "password", isGluedPassword},
	}
})

var (
	urlPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:http|ws)s?://[^/\s]+/[^\s?#"']+`)
	})
	segment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/[\w=%+-]{20,}`) })
)

// inConnection returns the secrets that their place in a value gives away.
func (l Leaf) inConnection() (matches []secret.Match) {
	text := l.Node.Text
	for _, p := range places() {
		for _, at := range p.pattern.FindAllStringSubmatchIndex(text, -1) {
			if p.accept(text[at[2]:at[3]]) {
				matches = append(matches, secret.Match{Start: at[2], End: at[3], Kind: p.kind})
			}
		}
	}
	if l.afterPasswordFlag && isLiteral(text) {
		matches = append(matches, secret.Match{End: len(text), Kind: "password"})
	}
	if l.ofServer {
		matches = append(matches, keysInPaths(text)...)
	}
	return matches
}

// keysInPaths returns the folders of a URL that look generated. Hosted servers give each user such an address.
func keysInPaths(text string) (matches []secret.Match) {
	for _, url := range urlPath().FindAllStringIndex(text, -1) {
		host := url[0] + strings.Index(text[url[0]:], "://") + len("://")
		for _, at := range segment().FindAllStringIndex(text[host:url[1]], -1) {
			start, end := host+at[0]+1, host+at[1]
			if !strings.HasPrefix(text[end:], ".") && looksGenerated(text[start:end]) && !isCommit(text[start:end]) {
				matches = append(matches, secret.Match{Start: start, End: end, Kind: "API key"})
			}
		}
	}
	return matches
}

// isCommit reports whether a value is a git commit, which pins the URL of a package.
func isCommit(value string) bool {
	return len(value) == 40 && strings.Trim(value, "0123456789abcdef") == ""
}

// looksGenerated reports whether a value goes from letters to digits, or to capitals, too often to be words.
func looksGenerated(value string) bool {
	changes, last := 0, ' '
	for _, r := range value {
		if unicode.IsDigit(r) && unicode.IsLetter(last) || unicode.IsLetter(r) && unicode.IsDigit(last) ||
			unicode.IsUpper(r) && unicode.IsLower(last) {
			changes++
		}
		last = r
	}
	return changes >= 3 && changes*6 > len(value)
}

func isLiteral(value string) bool {
	return value != "" && !strings.ContainsAny(value[:1], "$<") &&
		!strings.Contains(value, "{env:") && !strings.Contains(value, "{file:")
}

// startsWithPort tells https://host:8080/@scope from a user and a password.
func startsWithPort(value string) bool {
	port, _, _ := strings.Cut(value, "/")
	return port != "" && len(port) <= len("65535") && strings.Trim(port, "0123456789") == ""
}

// isGluedPassword tells -pS3cret from a flag such as -print0, a port or a path.
func isGluedPassword(value string) bool {
	has := func(class func(rune) bool) bool { return strings.ContainsFunc(value, class) }
	return isLiteral(value) && !strings.ContainsAny(value, "=:") && !strings.ContainsAny(value[:1], "./~") &&
		(looksGenerated(value) || has(unicode.IsDigit) && has(unicode.IsUpper) && has(unicode.IsLower))
}

// takesPassword reports whether a flag of a command line is the one with which its program takes a password.
func takesPassword(command []*jsonc.Node, flag string) bool {
	programs := map[string][]string{
		"-a": {"redis-cli", "valkey-cli"}, "-p": {"mongo", "mongosh", "sshpass", "cqlsh"}, "-P": {"sqlcmd"},
	}[flag]
	return programs != nil && slices.Contains(programs, path.Base(command[0].Text))
}
