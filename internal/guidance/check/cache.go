package check

import (
	"context"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/stale"
)

// A Cache carries work from one run on a project to the next, for an editor. It holds for as long as only the text of
// guidance changes; after any other change, start a new one. One run may use it at a time.
type Cache struct {
	ctx        context.Context // Outlives the runs, since the tree asks git when it needs to.
	tree       *stale.Tree
	references generations[referenceKey, []stale.Reference]

	mutex     sync.Mutex // Guards documents, since files are parsed in parallel.
	documents generations[string, *document.Document]
}

// A referenceKey is all that one rule's findings in one file depend on, besides the tree.
type referenceKey struct {
	rule  string
	guide stale.Guide
}

// NewCache returns an empty cache, which is of use until ctx ends.
func NewCache(ctx context.Context) *Cache { return &Cache{ctx: ctx} }

// Parse is [document.Parse], and gives the same document for the same text.
func (c *Cache) Parse(text []byte) (doc *document.Document, err error) {
	c.mutex.Lock()
	doc, known := c.documents.get(string(text))
	c.mutex.Unlock()
	if known {
		return doc, nil
	}
	if doc, err = document.Parse(text); err == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.documents.put(string(text), doc)
	}
	return doc, err
}

// Folders returns up to n of the folders that the runs have seen, those nearest the root first.
func (c *Cache) Folders(n int) []string {
	if c.tree == nil {
		return nil
	}
	return c.tree.Folders(n)
}

// age forgets what the run that has just ended did not use.
func (c *Cache) age() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.documents.age()
	c.references.age()
}

// generations is a map that keeps only what was used since it last aged.
type generations[K comparable, V any] struct{ old, young map[K]V }

func (g *generations[K, V]) get(key K) (value V, known bool) {
	if value, known = g.young[key]; !known {
		if value, known = g.old[key]; known {
			g.put(key, value)
		}
	}
	return value, known
}

func (g *generations[K, V]) put(key K, value V) {
	if g.young == nil {
		g.young = map[K]V{}
	}
	g.young[key] = value
}

func (g *generations[K, V]) age() { g.old, g.young = g.young, nil }
