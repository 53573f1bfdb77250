package lexicon

// Facets is a set of circumstances, such as "in CI" or "in Python", one to a bit. They come in dimensions whose
// values exclude each other; data/facets.yaml lists them.
type Facets uint64

// Apart reports whether a and b name different values of some dimension, so that they never hold together.
func (l *Lexicon) Apart(a, b Facets) bool {
	if a == 0 || b == 0 {
		return false
	}
	for _, dimension := range l.dimensions {
		if a&dimension != 0 && b&dimension != 0 && a&b&dimension == 0 {
			return true
		}
	}
	return false
}

// Within returns inner, completed by outer in each dimension of which inner says nothing.
func (l *Lexicon) Within(inner, outer Facets) Facets {
	if inner == 0 || outer == 0 {
		return inner | outer
	}
	for _, dimension := range l.dimensions {
		if inner&dimension == 0 {
			inner |= outer & dimension
		}
	}
	return inner
}

// Languages returns the programming languages among f.
func (l *Lexicon) Languages(f Facets) Facets { return f & l.programming }

// Format reports whether f names a language that is not for programming, such as YAML.
func (l *Lexicon) Format(f Facets) bool {
	for _, dimension := range l.dimensions {
		if dimension&l.programming != 0 {
			return f&dimension != 0 && f&l.programming == 0
		}
	}
	return false
}

// Holds reports whether w names a circumstance, other than a language, that is among f.
func (l *Lexicon) Holds(w *Word, f Facets) bool {
	return w.Facets != 0 && w.Facets&^f == 0 && w.Facets&l.programming == 0
}

// Ordinary returns f without its special cases.
func (l *Lexicon) Ordinary(f Facets) Facets { return f &^ l.special }

// Special reports whether a is limited to an unusual circumstance, such as production or Windows, that b does not
// name.
func (l *Lexicon) Special(a, b Facets) bool { return a&l.special != 0 && a&l.special&b == 0 }
