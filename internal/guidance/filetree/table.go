package filetree

import "github.com/lore/lore/discover"

// LoadedByAny sums up a row of a comparison: AtStart if some agent loads the file then, ForTarget if some agent can
// load it later, and otherwise Never.
func LoadedByAny(row discover.Row) discover.When {
	loaded := discover.Never
	for _, use := range row.Uses {
		switch use.Loaded {
		case discover.AtStart:
			return discover.AtStart
		case discover.ForTarget, discover.OnRequest:
			loaded = discover.ForTarget
		}
	}
	return loaded
}
