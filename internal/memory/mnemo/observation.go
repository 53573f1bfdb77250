// Package mnemo keeps a project's memories in mnemo (github.com/jmeiracorbal/mnemo), through mnemo's own command
// line and MCP server.
//
// It keeps no state of its own. All that a later sync needs is in the observations: the sync id says that lore wrote
// one and for which memory, and a footer says where the memory came from and carries a hash of what lore wrote.
package mnemo

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/ingest"
)

const (
	ownTag     = "lore"
	retiredTag = "lore-retired" // Marks an observation that lore deleted, as opposed to the user.

	footerStart = "\n\n---\nSource: "
	checkStart  = "\nImported by lore; edit the source, not this copy. Check: "
	headingJoin = " › "

	maxContentBytes = 50_000 // mnemo cuts an update there.
	maxFooterField  = 4000
	maxSlugBytes    = 80
)

// An observation is mnemo's record, with the keys of both dialects: 0.x has SyncID, Project and DeletedAt, where 2.x
// has Ref and IsDeleted. Each ignores the other's.
type observation struct {
	ID         int64       `json:"id,omitempty"`
	SyncID     string      `json:"sync_id"`
	Project    string      `json:"project"`
	Ref        string      `json:"ref"`
	SessionID  string      `json:"session_id"`
	Type       string      `json:"type"`
	Title      string      `json:"title"`
	Content    string      `json:"content"`
	Scope      string      `json:"scope"`
	TopicKey   string      `json:"topic_key"`
	Tags       []string    `json:"tags"`
	ToolName   string      `json:"tool_name"`
	Revisions  int         `json:"revision_count"`
	Duplicates int         `json:"duplicate_count"`
	CreatedAt  string      `json:"created_at"`
	UpdatedAt  string      `json:"updated_at"`
	DeletedAt  string      `json:"deleted_at,omitempty"`
	IsDeleted  bool        `json:"is_deleted,omitempty"`
	Provenance *provenance `json:"provenance"`
}

type provenance struct {
	Agent  string `json:"agent_id,omitempty"`
	Source string `json:"source_kind_id"`
	Tool   string `json:"tool_id"`
}

// A key is the parts of a sync id, which is "lore-SPACE-MEMORY-GENERATION". The space keeps projects apart, since sync
// ids are unique across all of mnemo. The generation counts up when a retired memory returns, since an id cannot be
// used again.
type key struct {
	space, memory string
	generation    int
}

// usersSpace holds the user's own memories, which are written once and not for each project.
const usersSpace = "user"

func projectSpace(project string) string { return hash(project)[:10] }

func (k key) String() string { return fmt.Sprintf("lore-%s-%s-%d", k.space, k.memory, k.generation) }

// key returns the key of an observation that lore wrote.
func (o *observation) key() (key, bool) {
	parts := strings.Split(cmp.Or(o.SyncID, o.Ref[strings.LastIndexByte(o.Ref, '/')+1:]), "-")
	if len(parts) != 4 || parts[0] != "lore" {
		return key{}, false
	}
	generation, err := strconv.Atoi(parts[3])
	return key{parts[1], parts[2], generation}, err == nil
}

func (o *observation) project() string {
	project, _, _ := strings.Cut(strings.TrimPrefix(o.Ref, "mnemo://"), "/")
	return cmp.Or(o.Project, project)
}

func (o *observation) deleted() bool { return o.IsDeleted || o.DeletedAt != "" }
func (o *observation) retired() bool { return slices.Contains(o.Tags, retiredTag) }

// edited reports whether somebody else has changed what lore wrote.
func (o *observation) edited() bool {
	at := strings.LastIndex(o.Content, checkStart)
	return at < 0 || o.Content[at+len(checkStart):] != o.check(o.Content[:at])
}

func (o *observation) check(text string) string {
	return hash(o.Type, o.Title, o.Scope, o.TopicKey, text)[:12]
}

// newObservation writes a memory as mnemo will hold it, whether it arrives by an import or by an update.
func newObservation(m index.Memory, k key, project string) observation {
	o := observation{
		SyncID: k.String(), Project: project, Ref: "mnemo://" + project + "/observations/" + k.String(),
		Type: m.Type, Title: asUpdated(m.Title), Scope: "project", Tags: []string{ownTag}, ToolName: "lore",
		TopicKey:  "lore/" + slug(m.Path+" "+strings.Join(m.Headings, " ")) + "-" + m.ID,
		Revisions: 1, Duplicates: 1, Provenance: newProvenance(m.Agents),
	}
	if ingest.IsUsers(m.Scope) {
		o.Scope = "personal"
	}
	footer := fmt.Sprintf("%s%s\nHeading: %s\nApplies to: %s\nScope: %s", footerStart,
		field(m.Path), field(headingLine(m.Headings)), field(strings.Join(m.AppliesTo, ", ")), m.Scope)
	text := asUpdated(shorten(m.Content, maxContentBytes-len(footer)-len(checkStart)-100) + footer)
	o.Content = text + checkStart + o.check(text)
	return o
}

// memory recovers from the footer as much of a memory as a sync needs.
func (o *observation) memory(id string) (index.Memory, bool) {
	at := strings.LastIndex(o.Content, footerStart)
	if at < 0 {
		return index.Memory{}, false
	}
	fields := map[string]string{}
	for line := range strings.Lines("Source: " + o.Content[at+len(footerStart):]) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		if plain, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = plain
		}
		fields[name] = value
	}
	split := func(text, separator string) []string {
		return slices.DeleteFunc(strings.Split(text, separator), func(part string) bool { return part == "" })
	}
	return index.Memory{
		ID: id, Type: o.Type, Title: o.Title, Content: o.Content[:at], Path: fields["Source"], Scope: fields["Scope"],
		Headings: split(fields["Heading"], headingJoin), AppliesTo: split(fields["Applies to"], ", "),
		Agents: []string{},
	}, true
}

func headingLine(headings []string) string {
	return shorten(strings.Join(headings, headingJoin), maxFooterField)
}

// field keeps a value on its line of the footer.
func field(value string) string {
	if strings.HasPrefix(value, `"`) || strings.ContainsFunc(value, unicode.IsControl) {
		return strconv.Quote(value)
	}
	return value
}

func newProvenance(agents []string) *provenance {
	known := map[string]string{
		"opencode": "opencode", "opencode-v1": "opencode", "claude": "claudecode",
		"codex": "codex", "cursor": "cursor", "windsurf": "windsurf",
	}
	p := &provenance{Source: "import", Tool: "lore"}
	for _, agent := range agents {
		p.Agent = cmp.Or(p.Agent, known[agent])
	}
	return p
}

var privateBlock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)<private>.*?</private>`) })

// asUpdated does to text what mnemo does in an update, which would otherwise look like an edit by the user.
func asUpdated(text string) string {
	return strings.TrimSpace(privateBlock().ReplaceAllString(text, "[REDACTED]"))
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:max(limit, 0)], "") + "…"
}

func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	text = strings.Join(words, "-")
	return strings.Trim(text[max(0, len(text)-maxSlugBytes):], "-")
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}
