package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// mainNames are the main config files, in the order in which OpenCode loads them. Both load when both exist.
func mainNames() []string { return []string{"opencode.json", "opencode.jsonc"} }

func isMain(member string) bool {
	return slices.Contains(mainNames(), strings.TrimPrefix(member, "config/"))
}

// A setup is the source's config files, which the config and mcp tiers share.
type setup struct {
	files    []sourceConfig
	carried  []carried     // What their {file:} references name.
	withheld []fs.FileInfo // The same, where it is a secret.
}

type sourceConfig struct {
	carried
	mode    fs.FileMode
	text    []byte
	doc     *jsonc.Document    // Without the servers.
	servers []mcpconfig.Server // Of a main config. Any other keeps its servers, since they apply only where it does.
	uncut   func()             // Puts the servers back.
}

// A carried is a file or folder of the source, and its name as a member.
type carried struct{ name, path string }

func (e *exporter) readSetup() error {
	if !e.wants(TierConfig) && !e.wants(TierMCP) {
		return nil
	}
	if _, err := os.Stat(e.ConfigDir); err != nil {
		e.warnf("OpenCode has no config folder at %s; name it with --config-dir.", e.ConfigDir)
	}
	for _, name := range mainNames() {
		file := carried{"config/" + name, filepath.Join(e.ConfigDir, name)}
		if err := e.readConfig(file); err != nil {
			return fmt.Errorf("%s: %w; mend it, since lore must read it to replace its secrets", file.path, err)
		}
	}
	for _, file := range e.otherConfigs() {
		if err := e.readConfig(file); err != nil {
			e.fail(file.name, fmt.Errorf("its secrets cannot be replaced: %w", err))
		}
	}
	return nil
}

func (e *exporter) readConfig(source carried) error {
	info, err := os.Stat(source.path)
	if errors.Is(err, fs.ErrNotExist) || e.excluded(source) {
		return nil
	}
	doc, err := config.Read(source.path)
	if err != nil {
		return host.Cause(err)
	}
	file := sourceConfig{carried: source, mode: info.Mode(), text: doc.Bytes(), doc: doc}
	e.redactor.Reserve(doc.Root)
	e.redactor.Allow(doc.Root, file.text)
	redact.Walk(doc.Root, func(leaf redact.Leaf) {
		leaf.Node.Text = redact.Placeholders(leaf.Node.Text, "file", func(target string) (string, bool) {
			return e.takeTarget(source, leaf, target)
		})
	})
	if isMain(source.name) {
		file.uncut = mcpconfig.Remember(doc.Root)
		file.servers = mcpconfig.Cut(doc.Root)
	}
	e.setup.files = append(e.setup.files, file)
	return nil
}

// takeTarget decides what becomes of the target of a {file:} reference, and returns a new reference if it needs one. A
// file outside the config's folder moves into it, since an import writes nowhere else.
func (e *exporter) takeTarget(from carried, leaf redact.Leaf, target string) (reference string, changed bool) {
	source := e.resolve(from, target)
	folder, _ := folderOf(from.name)
	name, inside := below(e.pathOf(folder), source)
	written := "{file:" + target + "}"
	data, err := host.ReadFile(source, config.MaxSize)
	switch {
	case whyPrivate(source) != "":
		e.leave(written, whyPrivate(source))
	case err != nil:
		e.leave(written, host.Cause(err).Error())
	case isSecretFile(leaf, data):
		if info, err := os.Stat(source); err == nil {
			e.setup.withheld = append(e.setup.withheld, info)
		}
		if inside && e.KeepSecrets && folder == TierConfig {
			e.secrets.Files["config/"+name] = data
		} else {
			e.leave(written, "it holds a secret; put it on the new machine yourself")
		}
	case !e.wants(TierConfig):
		if strings.HasPrefix(leaf.Where, "mcp.") {
			e.leave(written, "it moves with the config tier")
		}
	default:
		if !inside {
			name = e.externalName(source)
		}
		member := folder + "/" + name
		e.setup.carried = append(e.setup.carried, carried{member, source})
		relative, _ := filepath.Rel(path.Dir(from.name), member) // Both are in one folder.
		return "{file:./" + filepath.ToSlash(relative) + "}", path.Join(path.Dir(from.name), target) != member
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

// resolve returns the path that a config file means.
func (e *exporter) resolve(from carried, written string) string {
	return host.Env{Dir: filepath.Dir(from.path), Home: e.Env.Home}.Expand(written)
}
