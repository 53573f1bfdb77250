package discover

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/secret"
)

// Scope says whose file it is.
type Scope string

// The scopes. Parent and Global files are the user's.
const (
	InProject Scope = "project"
	Parent    Scope = "parent"   // Found above the project.
	Global    Scope = "global"   // In the agent's own folder, named by its config, or personal.
	External  Scope = "external" // Outside, and named by the project's own link, include or config.
)

// Kind says what a file is to an agent.
type Kind string

// The kinds. [Project.Scan] finds guides and notes, and [Project.ScanAll] the rest.
const (
	Guide    Kind = "guide" // It loads by itself.
	Skill    Kind = "skill"
	Subagent Kind = "subagent"
	Command  Kind = "command"
	Doc      Kind = "doc"  // A page of the project that a guide or a skill points to, or that .lore.yaml includes.
	Note     Kind = "note" // What an agent has written down for itself.
)

// The values of [File.Activation].
const (
	Always  = "always" // For all that the file applies to.
	ByGlob  = "glob"   // When the agent touches a file that matches.
	ByModel = "model"  // When the model finds its description relevant.
	Manual  = "manual" // When the user mentions it.
)

// ErrOutside is why an [External] file is not read.
var ErrOutside = errors.New("lies outside the project; to read it, pass --allow-outside with its path")

var (
	errSensitive = errors.New("may hold credentials, so lore never reads it as guidance")
	errNoProject = errors.New("cannot be read, since no Project found it; take files from Scan, Chain or Compare")
)

// A File is one guidance file, however many links and includes lead to it.
type File struct {
	Path string // Absolute, with links resolved.
	// Name is Path with slashes, relative to the project if it lies inside. It is the same for every agent and
	// starting directory.
	Name  string
	Kind  Kind
	Scope Scope
	// Personal marks a Global file that concerns this project alone, such as CLAUDE.local.md or an agent's own notes.
	Personal bool
	Governs  string // For a Parent file, the absolute directory in and below which it loads.
	Reason   string // Why it loads, as a phrase.
	// AppliesTo lists the directories and globs that the file governs, relative to the project. They come from where
	// it was found or configured, never from Path. "." is the whole project, and a manual rule has none.
	AppliesTo  []string
	Activation string
	Order      int      // Its place in the chain of its own directory, from 1.
	Agents     []string // Those of the chosen agents that can load it.
	Bytes      int64

	project *Project
}

// content is a file's text and parse, each made at most once.
type content struct {
	text     func() ([]byte, error)
	document func() (*document.Document, error)
}

// bytesPerToken is the ratio behind every estimate of tokens.
const bytesPerToken = 3.8

// Tokens estimates how many tokens a number of bytes of guidance takes.
func Tokens(bytes int64) int { return int(math.Round(float64(bytes) / bytesPerToken)) }

// Document reads and parses the file, at most once for each [Project]. It is safe for concurrent use. An error does
// not repeat the file's name.
func (f *File) Document() (*document.Document, error) {
	if err := f.refusal(); err != nil {
		return nil, err
	}
	return f.content().document()
}

// Release frees the file's text and document, which a later call reads again. It bounds the memory of a pass over
// a very large project.
func (f *File) Release() {
	if f.project != nil {
		f.project.contents.Delete(f.Path)
	}
}

// IsUsers reports whether the file is the user's own, and not the project's.
func (f *File) IsUsers() bool { return f.Scope == Global || f.Scope == Parent }

// Text returns the file's bytes as they are stored, on the same terms as [File.Document]. No secret is redacted.
func (f *File) Text() ([]byte, error) {
	if err := f.refusal(); err != nil {
		return nil, err
	}
	return f.content().text()
}

func (f *File) refusal() error {
	switch {
	case f.project == nil:
		return errNoProject
	case f.sensitive():
		return errSensitive
	case f.Scope == External && !f.project.allows(f.Path):
		return ErrOutside
	}
	return nil
}

func (f *File) sensitive() bool { return secret.IsCredentialFile(f.Name) }

func (f *File) content() *content {
	if c, ok := f.project.contents.Load(f.Path); ok {
		return c.(*content)
	}
	read := func() ([]byte, error) {
		text, err := f.project.env.Files.ReadFile(f.Path, document.MaxBytes)
		if err != nil {
			err = fmt.Errorf("cannot be read: %w", host.Cause(err))
		}
		return text, err
	}
	c := &content{text: sync.OnceValues(read)}
	c.document = sync.OnceValues(func() (*document.Document, error) {
		text, err := c.text()
		if err != nil {
			return nil, err
		}
		return f.project.parse(text)
	})
	first, _ := f.project.contents.LoadOrStore(f.Path, c)
	return first.(*content)
}
