package archive

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/script"
)

// This file limits what travels only because another file names it.

// A folder that is only named may be a cache or a checkout, so it travels unasked only up to this size.
const (
	maxNamedFiles = 2000
	maxNamedBytes = 32 << 20
)

// addGuessed adds what is needed only by lore's guess, so it leaves what may be private or a program's own data.
func (e *exporter) addGuessed(ctx context.Context, file, from carried) error {
	_, name := folderOf(file.name)
	_, taken := e.sources[file.name]
	if taken || isGenerated(name) || slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
		return nil
	}
	e.guessing = true
	defer func() { e.guessing = false }()
	return e.addNamed(ctx, file, from)
}

// addNamed adds a file or folder that another needs, unless it is large.
func (e *exporter) addNamed(ctx context.Context, file, from carried) error {
	if _, taken := e.sources[file.name]; taken {
		return nil
	}
	if e.sources[file.name] = file.path; isLarge(file.path) {
		e.leave(file.name, label(from.name)+" names it, but it is large; take it with --include")
		return nil
	}
	before := len(e.added)
	err := e.addPath(ctx, TierConfig, file.name, file.path)
	if len(e.added) > before {
		e.result.Followed = append(e.result.Followed, Note{file.name, "for " + label(from.name)})
	}
	return err
}

func isLarge(source string) bool {
	files, size := 0, int64(0)
	errLarge := errors.New("large")
	return filepath.Walk(host.RealPath(source), func(_ string, info fs.FileInfo, err error) error {
		if err != nil {
			return nil // Adding it reports that.
		}
		if info.IsDir() && isClutter(info.Name()) {
			return filepath.SkipDir
		}
		if files, size = files+1, size+info.Size(); files > maxNamedFiles || size > maxNamedBytes {
			return errLarge
		}
		return nil
	}) != nil
}

// whyNotGuessed says why a file or folder that is only named does not travel unasked, or returns "".
func whyNotGuessed(member, source string) string {
	const wayOut = "; take it with --include"
	_, name := folderOf(member)
	extension := strings.ToLower(path.Ext(name))
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	has := func(list ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(list, strings.TrimSuffix(word, "s"))
		})
	}
	switch {
	case script.IsSource(name) || slices.Contains([]string{".md", ".sh", ".py"}, extension):
		return ""
	case secret.IsCredentialFile(name) || has("secret", "credential", "token", "key", "auth", "account", "password"):
		return "its name suggests secrets" + wayOut
	case has("log", "cache", "db", "sqlite"):
		return "its name suggests a program's own data" + wayOut
	}
	data, _ := host.ReadFile(source, config.MaxSize) // A folder is judged by its name, and then file by file.
	if text := string(host.Decode(data)); !isJSON(name) &&
		slices.ContainsFunc(secret.Suspect(text), func(m secret.Match) bool { return !redact.Allowed(text, m.Start) }) {
		return "it has a secret that cannot be replaced" + wayOut
	}
	if len(bytes.Fields(data)) == 1 && (extension == "" || extension == ".txt" || extension == path.Base(name)) {
		return "it holds a single word, which may be a key" + wayOut
	}
	return ""
}
