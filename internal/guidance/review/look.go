package review

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/lore/lore/internal/guidance/evidence"
)

// What one look may return.
const (
	maxLooks       = 20
	maxListed      = 150
	maxReadLines   = 200
	maxLineBytes   = 240
	maxGrepFiles   = 12
	maxHitsInFile  = 3
	maxNamesListed = 12
)

// A look is a reader's request to see something of the project. One of Grep, Read and List is set.
type look struct {
	Grep, Read, List string
	From, To         int
}

// A looker answers looks, and remembers which files it has shown.
type looker struct {
	tree   *evidence.Tree
	looked map[string]string // A hash of each file that was read.
}

func (l *looker) answer(ctx context.Context, looks []look) string {
	var text strings.Builder
	for _, one := range looks[:min(len(looks), maxLooks)] {
		switch {
		case one.Read != "":
			l.read(&text, path.Clean(one.Read), one.From, one.To)
		case one.Grep != "":
			l.grep(ctx, &text, one.Grep)
		default:
			fmt.Fprintf(&text, "\n=== list %q\n%s\n", cmp.Or(one.List, "."), listing(l.tree.List(one.List)))
		}
	}
	return text.String()
}

func (l *looker) read(text *strings.Builder, name string, from, to int) {
	lines, err := l.tree.Lines(name)
	if err != nil {
		fmt.Fprintf(text, "\n=== read %q: %v\n", name, err)
		return
	}
	l.looked[name] = hashLines(lines)
	from = min(max(from, 1), len(lines)+1)
	if to < from {
		to = len(lines)
	}
	fmt.Fprintf(text, "\n=== read %q, of %d lines\n", name, len(lines))
	writeLines(text, shortened(lines), from, min(to, from+maxReadLines-1, len(lines)))
}

func (l *looker) grep(ctx context.Context, text *strings.Builder, wanted string) {
	wanted, _, _ = strings.Cut(wanted, "\n")
	fmt.Fprintf(text, "\n=== grep %q\n", wanted)
	start := text.Len()
	if named := l.tree.Named(wanted); len(named) > 0 {
		fmt.Fprintf(text, "%d paths hold it: %s\n", len(named),
			strings.Join(named[:min(len(named), maxNamesListed)], " "))
	}
	shown := 0
	for _, name := range l.tree.Holding(ctx, wanted) {
		if shown == maxGrepFiles {
			text.WriteString("More files may hold it.\n")
			break
		}
		lines, _ := l.tree.Lines(name)
		hits := 0
		for i, line := range lines {
			if strings.Contains(line, wanted) {
				if hits++; hits <= maxHitsInFile {
					fmt.Fprintf(text, "%s:%d: %s\n", name, i+1, shorten(strings.TrimSpace(line)))
				}
			}
		}
		if hits > maxHitsInFile {
			fmt.Fprintf(text, "%s has %d such lines.\n", name, hits)
		}
		shown += min(hits, 1)
	}
	if text.Len() == start {
		text.WriteString("Nothing.\n")
	}
}

func listing(names []string) string {
	text := strings.Join(names[:min(len(names), maxListed)], " ")
	return fmt.Sprintf("%d tracked entries: %s", len(names), text)
}

func shortened(lines []string) []string {
	short := make([]string, len(lines))
	for i, line := range lines {
		short[i] = shorten(line)
	}
	return short
}

func shorten(line string) string { return strings.ToValidUTF8(line[:min(len(line), maxLineBytes)], "") }

func hashLines(lines []string) string { return hash(strings.Join(lines, "\n")) }
