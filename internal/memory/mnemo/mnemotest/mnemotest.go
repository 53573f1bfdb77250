// Package mnemotest is a stand-in for the mnemo program, for tests. It enforces the rules that an importer must
// follow, in the dialect of 0.x, or of 2.x when MNEMO_DIALECT is 2. Its database is a JSON file in the home directory.
package mnemotest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const maxMessageBytes = 1 << 20

type record = map[string]any

type database struct {
	Version      string   `json:"version"`
	Sessions     []record `json:"sessions"`
	Observations []record `json:"observations"`
	Prompts      []record `json:"prompts"`
}

// Main runs "export FILE", "import FILE", "projects merge --from=A --to=B --yes" or
// "mcp --tools=agent,admin", and exits with 1 on failure.
func Main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "export":
		err = change(func(db *database) error { return save(args[1], db) })
	case len(args) == 2 && args[0] == "import":
		err = change(func(db *database) error { return db.importFile(args[1]) })
	case len(args) == 5 && slices.Equal(args[:2], []string{"projects", "merge"}):
		from, to := strings.TrimPrefix(args[2], "--from="), strings.TrimPrefix(args[3], "--to=")
		err = change(func(db *database) error { return db.merge(from, to) })
	case slices.Equal(args, []string{"mcp", "--tools=agent,admin"}):
		err = serve()
	default:
		err = fmt.Errorf("unknown command %q", args)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "mnemo:", err)
		os.Exit(1)
	}
}

func isV2() bool { return os.Getenv("MNEMO_DIALECT") == "2" }

// dialect returns the name that this dialect has for something.
func dialect(v0, v2 string) string {
	if isV2() {
		return v2
	}
	return v0
}

// change runs edit as a transaction.
func change(edit func(*database) error) error {
	path := filepath.Join(os.Getenv("HOME"), "mnemo.json")
	db := &database{Version: dialect("0.1.0", "mnemo/1")}
	if err := load(path, db); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := edit(db); err != nil {
		return err
	}
	return save(path, db)
}

func load(path string, db *database) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, db)
}

func save(path string, db *database) error {
	data, err := json.MarshalIndent(db, "", "  ")
	return cmp.Or(err, os.WriteFile(path, data, 0o600))
}

func find(records []record, key string, value any) record {
	if i := slices.IndexFunc(records, func(r record) bool { return r[key] == value }); i >= 0 {
		return records[i]
	}
	return nil
}

func (db *database) importFile(path string) error {
	if info, err := os.Stat(path); err == nil && isV2() && info.Size() > maxMessageBytes {
		return errors.New("the document is past the size of one message, where the real mnemo hangs")
	}
	var doc database
	if err := load(path, &doc); err != nil {
		return err
	}
	if isV2() && doc.Version != db.Version {
		return fmt.Errorf("unsupported version %q", doc.Version)
	}
	sessions, observations := len(db.Sessions), len(db.Observations)
	id, project := dialect("id", "session_id"), dialect("project", "project_id")
	for _, s := range doc.Sessions {
		if s[id] == nil || s[project] == nil {
			return fmt.Errorf("a session needs %s and %s", id, project)
		}
		if find(db.Sessions, id, s[id]) == nil {
			db.Sessions = append(db.Sessions, only(s, id, project, "directory", "started_at"))
		}
	}
	for _, o := range doc.Observations {
		if find(db.Sessions, id, o["session_id"]) == nil {
			return fmt.Errorf("unknown session %v", o["session_id"])
		}
		if err := db.insert(o); err != nil {
			return err
		}
	}
	fmt.Printf("Import complete: %d sessions, %d observations\n",
		len(db.Sessions)-sessions, len(db.Observations)-observations)
	return nil
}

// merge gives one project's observations to another. Their sync ids stay.
func (db *database) merge(from, to string) error {
	for _, o := range db.Observations {
		if isV2() {
			o["ref"] = strings.Replace(text(o["ref"]), "mnemo://"+from+"/", "mnemo://"+to+"/", 1)
		} else if o["project"] == from {
			o["project"] = to
		}
	}
	return nil
}

func (db *database) insert(o record) error {
	identity := dialect("sync_id", "ref")
	valid := dialect(`^.+$`, `^mnemo://[\w.-]+/observations/[\w.-]+$`)
	if o[identity] == nil || !regexp.MustCompile(valid).MatchString(text(o[identity])) {
		return fmt.Errorf("bad %s %v", identity, o[identity])
	}
	if _, err := time.Parse(time.DateTime, text(o["created_at"])); err != nil {
		return err
	}
	if find(db.Observations, identity, o[identity]) != nil {
		return nil
	}
	o = only(o, identity, dialect("project", "ref"),
		"session_id", "type", "title", "content", "scope", "topic_key", "tags",
		"tool_name", "revision_count", "created_at", "updated_at", "provenance")
	if !isV2() {
		o["id"] = len(db.Observations) + 1
	}
	db.Observations = append(db.Observations, normalise(o))
	return nil
}

func normalise(o record) record {
	if o["scope"] != "personal" {
		o["scope"] = "project"
	}
	key := strings.Join(strings.Fields(strings.ToLower(text(o["topic_key"]))), "-")
	o["topic_key"] = key[:min(len(key), 120)]
	given, _ := o["tags"].([]any)
	var tags []any
	for _, tag := range given {
		tag := regexp.MustCompile(`[^a-z0-9-]`).ReplaceAllString(strings.ToLower(text(tag)), "")
		if len(tag) >= 2 && len(tag) <= 50 && len(tags) < 10 {
			tags = append(tags, tag)
		}
	}
	o["tags"] = tags
	return o
}

func only(r record, keys ...string) record {
	kept := record{}
	for _, key := range keys {
		kept[key] = r[key]
	}
	return kept
}

func text(value any) string {
	s, _ := value.(string)
	return s
}
