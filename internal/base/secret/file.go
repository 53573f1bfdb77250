package secret

import (
	"path"
	"slices"
	"strings"
)

// IsCredentialFile reports whether a path, with slashes, names a file that is meant for credentials or a repository's
// internals. A sample, such as .env.example, is not one.
func IsCredentialFile(name string) bool {
	name = "/" + strings.ToLower(name) + "/"
	base := path.Base(name)
	if strings.Contains(name, "/.git/") || strings.Contains(name, "/.hg/") {
		return true
	}
	if slices.Contains([]string{".example", ".sample", ".template", ".md"}, path.Ext(base)) {
		return false
	}
	return strings.HasPrefix(base, ".env.") ||
		slices.Contains([]string{".env", ".envrc", ".netrc", ".pem", ".key", ".p12", ".pfx"}, path.Ext(base)) ||
		slices.Contains([]string{"id_rsa", "id_ecdsa", "id_ed25519"}, base)
}
