package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// mainNames are the main config files, in the order in which OpenCode loads them. Both load when both exist.
func mainNames() []string { return []string{"opencode.json", "opencode.jsonc"} }

// A setup is the source's main config files, which the config and mcp tiers share.
type setup struct {
	files    []sourceConfig
	carried  []carried     // What their {file:} references name.
	withheld []fs.FileInfo // The same, where it is a secret.
}

type sourceConfig struct {
	name    string // As a member.
	path    string
	mode    fs.FileMode
	text    []byte
	doc     *jsonc.Document // Without the servers.
	servers []mcpconfig.Server
}

type carried struct{ name, path string }

func (e *exporter) readSetup() error {
	if !e.wants(TierConfig) && !e.wants(TierMCP) {
		return nil
	}
	if _, err := os.Stat(e.ConfigDir); err != nil {
		e.result.Warnings = append(e.result.Warnings,
			fmt.Sprintf("OpenCode has no config folder at %s; name it with --config-dir.", e.ConfigDir))
	}
	for _, name := range mainNames() {
		path := filepath.Join(e.ConfigDir, name)
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		doc, err := config.Read(path)
		if err != nil {
			return fmt.Errorf("%s: %w; mend it, since lore must read it to replace its secrets", path, host.Cause(err))
		}
		if err := e.checkNotOutput(info); err != nil {
			return err
		}
		file := sourceConfig{name: "config/" + name, path: path, mode: info.Mode(), text: doc.Bytes(), doc: doc}
		e.redactor.Reserve(doc.Root)
		redact.Walk(doc.Root, func(leaf redact.Leaf) {
			leaf.Node.Text = redact.Placeholders(leaf.Node.Text, "file", func(target string) (string, bool) {
				return e.follow(leaf, target)
			})
		})
		file.servers = mcpconfig.Cut(doc.Root)
		e.setup.files = append(e.setup.files, file)
	}
	return nil
}

// follow decides what becomes of the target of a {file:} reference, and returns a new reference if it needs one. A
// file outside the config folder moves into it, since an import writes nowhere else.
func (e *exporter) follow(leaf redact.Leaf, target string) (reference string, changed bool) {
	path := e.configPath(target)
	name, inside := below(e.ConfigDir, path)
	label := "{file:" + target + "}"
	data, err := host.ReadFile(path, config.MaxSize)
	switch {
	case whyPrivate(path) != "":
		e.leave(label, whyPrivate(path))
	case err != nil:
		e.leave(label, host.Cause(err).Error())
	case isSecretFile(leaf, data):
		if info, err := os.Stat(path); err == nil {
			e.setup.withheld = append(e.setup.withheld, info)
		}
		if inside && e.KeepSecrets {
			e.secrets.Files["config/"+name] = data
		} else {
			e.leave(label, "it holds a secret; put it on the new machine yourself")
		}
	case !e.wants(TierConfig):
		if strings.HasPrefix(leaf.Where, "mcp.") {
			e.leave(label, "it moves with the config tier")
		}
	default:
		if !inside {
			rest, _ := below(e.Env.Home, path)
			name = "external/" + cmp.Or(rest,
				strings.TrimLeft(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/"))
		}
		e.setup.carried = append(e.setup.carried, carried{"config/" + name, path})
		return "{file:./" + name + "}", !inside || filepath.IsAbs(target) || strings.HasPrefix(target, "~/")
	}
	return "", false
}

// isSecretFile tells a key from a prompt: by the setting that reads it, or by its being a single word.
func isSecretFile(leaf redact.Leaf, data []byte) bool {
	word := len(bytes.Fields(data)) == 1 && !strings.HasSuffix(leaf.Node.Text, ".md}") &&
		leaf.Name != "prompt" && leaf.Name != "system"
	return word || leaf.Holds() != "" || leaf.Parent == "headers" ||
		leaf.Parent == "environment" || bytes.Contains(data, []byte("PRIVATE KEY"))
}

// configPath resolves a path as the main config means it.
func (e *exporter) configPath(written string) string {
	return host.Env{Dir: e.ConfigDir, Home: e.Env.Home}.Expand(written)
}

// below returns the slash-separated rest of a path that is inside a folder.
func below(dir, path string) (rest string, ok bool) {
	rest, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(rest) || rest == "." {
		return "", false
	}
	return filepath.ToSlash(rest), true
}
