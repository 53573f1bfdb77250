package secret

import (
	"slices"
	"strings"
)

const (
	kindPassword = "password"
	kindToken    = "token"
	kindKey      = "API key"
	kindSecret   = "secret"
	kindJWT      = "JSON Web Token"
)

// words splits a name such as "x-api-key" or "awsSecretAccessKey2" into lower-case words, without digits.
func words(name string) (list []string) {
	for at := 0; at < len(name); {
		capitals := span(name, at, isUpper)
		end := span(name, capitals, isLower)
		if end > capitals && capitals-at > 1 {
			end = capitals - 1 // The last capital of "APIKey" starts the next word.
		}
		if end > at {
			list = append(list, strings.ToLower(name[at:end]))
		}
		at = max(end, at+1)
	}
	return list
}

// oneOf reports whether word is in a list separated by spaces.
func oneOf(word, list string) bool {
	for entry := range strings.FieldsSeq(list) {
		if entry == word {
			return true
		}
	}
	return false
}

// kindOfName returns the kind of secret that a name's last word indicates, or "", as for "token_url".
func kindOfName(name string) string {
	if !hasSecretWord(name) {
		return ""
	}
	list := words(name)
	if len(list) == 0 || slices.ContainsFunc(list, isPublic) {
		return ""
	}
	last, before := list[len(list)-1], ""
	if len(list) > 1 {
		before = list[len(list)-2]
	}
	switch {
	case isPlainQualifier(before):
		return ""
	case last == "key" && before != "", last == "base" && before == "key":
		return kindKey
	case last == "pass" && before != "", last == "pwd" && before != "":
		return kindPassword
	case last == "pat" && before != "":
		return kindToken
	}
	return kindOfWord(last)
}

// hasSecretWord is a quick test that saves splitting most names into words.
func hasSecretWord(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"key", "token", "secret", "pass", "pwd", "pat", "auth", "credential"},
		func(word string) bool { return strings.Contains(name, word) })
}

// kindOfWord also knows words that are run together, as in PGPASSWORD.
func kindOfWord(word string) string {
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
	}
	switch {
	case ends("password", "passwd", "passphrase"):
		return kindPassword
	case ends("token"):
		return kindToken
	case ends("apikey", "accesskey", "secretkey", "privatekey", "authkey"):
		return kindKey
	case ends("secret", "credential", "credentials"), word == "authorization":
		return kindSecret
	}
	return ""
}

// isPlainQualifier reports whether a word makes the "key" or "token" after it harmless, as in "primary key".
func isPlainQualifier(word string) bool {
	return oneOf(word, "primary foreign sort partition cache idempotency storage "+
		"project issue unique accessor query page next cursor design color leader hot")
}

func isPublic(word string) bool { return word == "public" || word == "publishable" || word == "pub" }

// isQueryName knows the parameters that hold a secret in a URL, though the same names elsewhere do not.
func isQueryName(name string) bool {
	return oneOf(strings.ToLower(name), "key sig signature x-amz-signature appid auth pass pwd")
}

// endsAsSecretName is a quick test of a word, which rejects nearly all of prose.
func endsAsSecretName(word string) bool {
	for _, ending := range [...]string{"word", "passwd", "token", "secret", "key"} {
		if len(word) >= len(ending) && word[len(word)-1]|0x20 == ending[len(ending)-1] &&
			strings.EqualFold(word[len(word)-len(ending):], ending) {
			return true
		}
	}
	return false
}
