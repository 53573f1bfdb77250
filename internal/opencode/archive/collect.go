package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// This file turns files and folders into members.

// isClutter reports whether a name is one that export skips without a note.
func isClutter(name string) bool {
	return slices.Contains([]string{"node_modules", ".git", ".DS_Store", "__pycache__", ".venv"}, name) ||
		strings.HasSuffix(name, ".bak") || strings.Contains(name, ".bak-") || strings.Contains(name, ".bak.") ||
		strings.HasSuffix(name, ".incoming") || journal.IsTemporary(name)
}

// whyPrivate says why a file never enters an archive, under its own name or through a link. It is "" for other files.
func whyPrivate(file string) string {
	resolved, _ := filepath.EvalSymlinks(file) // A link that leads nowhere is judged by its own name.
	for _, name := range []string{filepath.Base(file), filepath.Base(resolved)} {
		name = strings.ToLower(name)
		template := slices.Contains([]string{".example", ".sample", ".template"}, path.Ext(name))
		switch {
		case name == "service.json":
			return "the service's password belongs to one machine"
		case name == "auth.json" || name == "mcp-auth.json":
			return "credentials move only in the credentials tier"
		case !template && (path.Ext(name) == ".env" || name == ".envrc" || strings.HasPrefix(name, ".env.")):
			return ".env files stay behind"
		}
	}
	return ""
}

// addPath adds a file, or a folder with all below it, following links. What is not there is passed over. above holds
// the folders that lead to it.
func (e *exporter) addPath(ctx context.Context, tier, name, source string, above ...fs.FileInfo) error {
	if _, err := os.Lstat(source); errors.Is(err, fs.ErrNotExist) || e.out.Has(name) {
		return nil
	}
	if e.visited++; e.visited > 2*e.Limits.Members {
		return fmt.Errorf("%s leads past the limit of %d members; raise --max-members", name, e.Limits.Members)
	}
	e.noteConsidered(name, source)
	info, err := os.Stat(source)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case e.excluded(carried{name, source}):
	case whyPrivate(source) != "":
		e.leave(name, whyPrivate(source))
	case errors.Is(err, fs.ErrPermission):
		e.fail(name, err)
	case err != nil:
		e.leave(name, "a link that leads nowhere")
	case ocm.CheckPath(name) != nil:
		e.fail(name, ocm.CheckPath(name))
	case slices.ContainsFunc(above, sameFile(info)):
		e.leave(name, "a link to a folder above itself")
	case slices.ContainsFunc(e.setup.withheld, sameFile(info)):
	case e.guessing && whyNotGuessed(name, source) != "":
		e.leave(name, whyNotGuessed(name, source))
	case info.IsDir():
		e.noteLink(name, source)
		return e.addFolder(ctx, tier, name, source, append(above, info))
	case !info.Mode().IsRegular():
		e.leave(name, "not a regular file")
	default:
		e.noteLink(name, source)
		return e.addFile(ctx, tier, name, source, info)
	}
	return nil
}

func (e *exporter) noteConsidered(name, source string) {
	e.sources[name] = source
	for dir := path.Dir(name); dir != "." && !e.partly[dir]; dir = path.Dir(dir) {
		e.partly[dir] = true
	}
}

func (e *exporter) noteAdded(file carried) {
	if e.noteConsidered(file.name, file.path); tierOf(file.name) == TierConfig {
		e.added = append(e.added, file)
	}
}

func sameFile(a fs.FileInfo) func(fs.FileInfo) bool {
	return func(b fs.FileInfo) bool { return os.SameFile(a, b) }
}

func (e *exporter) noteLink(name, source string) {
	target, err := os.Readlink(source)
	if err == nil && !slices.Contains(e.manifest.Links, ocm.Link{Path: name, Target: target}) {
		e.manifest.Links = append(e.manifest.Links, ocm.Link{Path: name, Target: target})
	}
}

func (e *exporter) addFolder(ctx context.Context, tier, name, source string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(source)
	if err != nil {
		e.fail(name, err)
	}
	for _, entry := range entries {
		member := name + "/" + entry.Name()
		if isClutter(entry.Name()) || tier == TierConfig && checkFolder(member) != nil {
			continue
		}
		err := e.addPath(ctx, tier, member, filepath.Join(source, entry.Name()), above...)
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) addFile(ctx context.Context, tier, name, source string, info fs.FileInfo) error {
	if err := e.checkNotOutput(info); err != nil {
		return err
	}
	if err := e.out.Room(info.Size()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	file, err := os.Open(source)
	if err != nil {
		e.fail(name, err)
		return nil
	}
	defer file.Close()
	e.noteAdded(carried{name, source})
	if isJSON(name) {
		doc, unreadable := readJSON(source)
		if unreadable == nil {
			e.redactor.Allow(doc.Root, doc.Bytes())
			return e.addDocument(tier, name, info.Mode(), doc, doc.Bytes())
		}
		findings, err := redact.Scan(ocm.Interruptible(ctx, io.NewSectionReader(file, 0, info.Size())), info.Size())
		if err != nil || len(findings) > 0 {
			e.fail(name, fmt.Errorf("it has a secret that cannot be replaced: %w", host.Cause(unreadable)))
			return err
		}
	}
	return e.addScanned(ctx, tier, name, info.Mode(), func(w io.Writer) error {
		_, err := io.Copy(w, ocm.Interruptible(ctx, io.LimitReader(file, info.Size())))
		return err
	})
}

func (e *exporter) checkNotOutput(info fs.FileInfo) error {
	if out, err := os.Stat(e.Out); err == nil && e.Stream == nil && os.SameFile(out, info) {
		return fmt.Errorf("%s is one of the files to export; choose another --out", e.Out)
	}
	return nil
}

func isJSON(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".json" || extension == ".jsonc"
}

// readJSON takes any value, where a config must be an object.
func readJSON(file string) (*jsonc.Document, error) {
	data, err := host.ReadFile(file, config.MaxSize)
	if err != nil {
		return nil, err
	}
	return jsonc.Parse(data)
}

// addDocument adds JSON with its secrets replaced. What is left, in comments, is reported by its line in source.
func (e *exporter) addDocument(tier, name string, mode fs.FileMode, doc *jsonc.Document, source []byte) error {
	for _, marker := range e.redactor.File(doc.Root) {
		e.secrets.Config[marker.Name] = marker.Value
		e.manifest.ConfigRedactions = append(e.manifest.ConfigRedactions,
			ocm.ConfigRedaction{File: name, Where: marker.Where, Key: marker.Key, Name: marker.Name})
	}
	text := doc.Bytes()
	e.reportIn(name, string(text), source)
	return e.addBytes(tier, name, mode, text)
}

// reportIn reports the secrets in text, which was taken from source.
func (e *exporter) reportIn(name, text string, source []byte) {
	matches := slices.DeleteFunc(secret.Suspect(text), func(match secret.Match) bool {
		return redact.Allowed(text, match.Start)
	})
	for _, match := range matches[:min(len(matches), redact.MaxFindings)] {
		before, _, _ := bytes.Cut(source, []byte(text[match.Start:match.End]))
		e.report(name, redact.Finding{
			Line: 1 + bytes.Count(before, []byte("\n")), Kind: match.Kind, Name: secret.Hide(match.Name),
		})
	}
}

// addScanned adds content as it is, and reports the secrets in it.
func (e *exporter) addScanned(
	ctx context.Context, tier, name string, mode fs.FileMode, fill func(io.Writer) error,
) error {
	member, err := e.out.Add(listedTier(tier, name), name, mode, fill)
	if err != nil {
		return err
	}
	return e.scan(ctx, member)
}

func (e *exporter) scan(ctx context.Context, member ocm.Member) error {
	findings, err := redact.Scan(ocm.Interruptible(ctx, member.Open()), member.Size)
	for _, finding := range findings {
		e.report(member.Path, finding)
	}
	return err
}

func (e *exporter) report(name string, finding redact.Finding) {
	kind := "token-shape"
	if finding.Name != "" {
		kind = "key-name"
	}
	e.manifest.InlineSecrets = append(e.manifest.InlineSecrets,
		ocm.InlineSecret{
			File: name, Where: fmt.Sprintf("line %d", finding.Line), Key: finding.Name, Kind: kind, What: finding.Kind,
		})
}

func (e *exporter) addBytes(tier, name string, mode fs.FileMode, data []byte) error {
	_, err := e.out.Add(listedTier(tier, name), name, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	return err
}

// encoded fills a member with one of lore's own values.
func encoded(value any) func(io.Writer) error {
	return func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
}

// decode reads a member that [encoded] wrote.
func decode(member ocm.Member, limit int64, value any) error {
	data, err := member.Bytes(limit)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", member.Path, err)
	}
	return nil
}
