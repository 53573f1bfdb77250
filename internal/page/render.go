package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"io/fs"
	"strings"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

func (p *Page) render(w io.Writer) error {
	templates, err := template.New("").Funcs(templateFuncs()).ParseFS(web, "web/*.html")
	if err != nil {
		return err
	}
	style, err := join("web/*.css")
	if err != nil {
		return err
	}
	script, err := join("web/*.js")
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(script))
	digest := base64.StdEncoding.EncodeToString(sum[:])
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(signature) // Flush returns the error.
	err = templates.ExecuteTemplate(out, "page.html", map[string]any{
		"Page": p, "Style": template.CSS(style), "Script": template.JS(script),
		// The browser runs this one script and fetches nothing, whatever a guide holds.
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; " +
			"style-src 'unsafe-inline'; script-src 'sha256-" + digest + "'",
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// join makes one text of some files. The scripts become one module, so their imports of each other are left out: each
// import must be one line, and no two scripts may declare the same name.
func join(pattern string) (string, error) {
	names, err := fs.Glob(web, pattern)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, name := range names {
		text, err := web.ReadFile(name)
		if err != nil {
			return "", err
		}
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "import ") {
				out.WriteString(strings.TrimRight(line, "\r\n") + "\n") // A browser hashes the script without "\r".
			}
		}
	}
	return out.String(), nil
}
