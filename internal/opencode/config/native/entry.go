package native

import "github.com/lore/lore/internal/base/jsonc"

// A Section is a kind of named entry, which v1 and v2 keep under different keys.
type Section struct {
	V1, V2 string

	v1, v2    shape
	translate func(entry *jsonc.Node)
	rename    func(name string) string
}

// Sections returns the sections at the top of a config. Of two that share a v2 key, the later one wins.
func Sections() []Section {
	return []Section{
		{V1: "agent", V2: "agents", v1: agentV1(), v2: agentV2(), translate: translateAgent},
		{V1: "mode", V2: "agents", v1: agentV1(), v2: agentV2(), translate: translateMode},
		{V1: "command", V2: "commands", v1: commandV1(), v2: commandV2(), translate: translateCommand},
		{
			V1: "provider", V2: "providers", v1: providerV1(), v2: providerV2(),
			translate: translateProvider, rename: ProviderID,
		},
		{V1: "reference", V2: "references", v1: reference(), v2: reference(), translate: func(*jsonc.Node) {}},
	}
}

// Name returns the key that a v1 entry has in v2.
func (s Section) Name(entry *jsonc.Node) string {
	if s.rename == nil {
		return entry.Key
	}
	return s.rename(entry.Key)
}

// Accepts reports whether a v1 entry can be translated: it is valid, and no placeholder hides a value that the
// translation depends on.
func (s Section) Accepts(entry *jsonc.Node) bool { return s.v1.accepts(entry) }

// Fault returns why a v1 entry is not accepted, or nil. Its path starts inside the entry.
func (s Section) Fault(entry *jsonc.Node) *Loss {
	r := &reader{}
	if r.unit(s.v1, "", entry) == nil {
		return &r.bad
	}
	return nil
}

// Translate rewrites an accepted v1 entry in v2's syntax, in place and with its comments. What v2 ignores stays,
// as a comment wherever it would otherwise start to count.
func (s Section) Translate(entry *jsonc.Node) {
	for _, node := range entry.All() {
		Deduplicate(node)
	}
	s.translate(entry)
	entry.Key = s.Name(entry)
}

// read returns v2's reading of a v1 entry, or nil.
func (s Section) read(r *reader, path string, entry *jsonc.Node) *jsonc.Node {
	if r.unit(s.v1, path, entry) == nil {
		return nil
	}
	entry = entry.Clone()
	s.Translate(entry)
	return s.v2(&reader{}, "", entry)
}

// Deduplicate leaves an object with the members that count. Of a repeated key, the others become comments.
func Deduplicate(n *jsonc.Node) {
	if n.Is(jsonc.Object) {
		n.Children = overlay(n.Children)
	}
}

// overlay lets each member take the place of an earlier one with its key, which becomes a comment above it.
func overlay(members []*jsonc.Node) (kept []*jsonc.Node) {
	position := make(map[string]int, len(members))
	for _, member := range members {
		if i, repeated := position[member.Key]; repeated {
			member.Adopt(commentedOut(kept[i]))
			kept[i] = member
		} else {
			position[member.Key], kept = len(kept), append(kept, member)
		}
	}
	return kept
}

// commentedOut returns a node that holds nothing but a member turned into comments.
func commentedOut(member *jsonc.Node) *jsonc.Node {
	holder := jsonc.NewObject(member)
	holder.CommentOut(member)
	return holder
}

// rename takes pairs of an old and a new key.
func rename(n *jsonc.Node, pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		if member := n.Get(pairs[i]); member != nil {
			member.Key = pairs[i+1]
		}
	}
}

// commentOut turns the members that have the given keys into comments.
func commentOut(n *jsonc.Node, keys ...string) {
	for _, key := range keys {
		if member := n.Get(key); member != nil {
			n.CommentOut(member)
		}
	}
}

// put moves a member, if there is one, into an object. A member that it overrides becomes a comment.
func put(object, member *jsonc.Node, key string) {
	if member == nil {
		return
	}
	if old := object.Get(key); old != nil {
		member.Adopt(commentedOut(old))
		object.Replace(old, member.Named(key))
		return
	}
	object.Set(key, member)
}

// beside returns an object's member with the given key. If there is none, an empty one is put before place.
func beside(n, place *jsonc.Node, key string) *jsonc.Node {
	member := n.Get(key)
	if member == nil {
		member = jsonc.NewObject().Named(key)
		member.Line = place.Line
		n.Replace(place, member, place)
	}
	return member
}

// nest moves a member, if there is one, into a sibling object, which is made in its place when it is missing.
func nest(n *jsonc.Node, key, parent, newKey string) {
	if member := n.Get(key); member != nil {
		put(beside(n, member, parent), n.Remove(key), newKey)
	}
}

// lift moves a member, if there is one, out of an inner object of n, to just after that object.
func lift(n, inner *jsonc.Node, key string) {
	if member := inner.Get(key); member != nil {
		n.Replace(inner, inner, inner.Remove(key))
	}
}

// withForeign adds keys of the other format, as pairs of a key and its counterpart in this one.
func withForeign(known fields, pairs ...string) fields {
	for i := 0; i < len(pairs); i += 2 {
		known[pairs[i]] = foreign(pairs[i+1])
	}
	return known
}

// commentOutForeign comments out the keys of pairs as given to withForeign.
func commentOutForeign(n *jsonc.Node, pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		commentOut(n, pairs[i])
	}
}

func reference() shape {
	return either(text(),
		object(fields{"repository": text(), "branch": text(), "description": text(), "hidden": boolean()},
			"repository"),
		object(fields{"path": text(), "description": text(), "hidden": boolean()}, "path"))
}
