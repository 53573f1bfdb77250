package check

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/stale"
	"github.com/lore/lore/internal/guidance/twins"
	"github.com/lore/lore/internal/guidance/workspace"
)

// maxQuoted bounds the bytes of its line that a finding holds, since one long line may have many findings.
const maxQuoted = 2000

const correctIt = "Correct it, or remove it."

// A pass is one run of the rules over a workspace. It is all that a rule is given.
type pass struct {
	*workspace.Workspace
	ctx      context.Context
	guidance *discover.Guidance
	options  Options
	rules    []Rule

	rule  Rule        // The one that is running.
	batch *comparison // The files in memory, for a rule that runs on each batch.

	// These are nil until a rule needs them.
	review    *reviewed
	tree      *stale.Tree
	twinPairs []twins.Pair

	notices  []workspace.Notice // Those that rules add to the workspace's.
	ids      report.IDs
	drafts   []draft
	resolved []draft // Those that only an older commit has.
	files    int
}

// A draft is a finding, with what decides whether and how it is reported.
type draft struct {
	report.Finding
	// sameAs equals that of the same finding in a file that has moved. See [pass.dropOlder].
	sameAs   string
	override bool // The text says that the disagreement is meant.
	rank     int  // Orders the findings of one check, ahead of their places.
}

func (p *pass) runRules(eachBatch bool) {
	for _, rule := range p.rules {
		if rule.eachBatch == eachBatch && p.Settings.Severity[rule.Name] != "off" && p.ctx.Err() == nil {
			p.rule = rule
			rule.run(p)
		}
	}
}

// add reports a finding in one file. Its subject makes the id, so it must not hold a line number.
func (p *pass) add(file *discover.File, subject string, f report.Finding) {
	if !p.concerns(slices.Concat(file.AppliesTo, []string{file.Name})) || p.silenced(file, f.Line) {
		return
	}
	identity := fmt.Sprint(path.Base(file.Name), file.Bytes)
	if doc := parsed(file); doc != nil && f.Line > 0 && f.Line <= len(doc.Lines) {
		line := doc.Lines[f.Line-1]
		f.Text = strings.TrimSpace(strings.ToValidUTF8(line[:min(len(line), maxQuoted)], ""))
		identity = f.Text
	}
	f.Path, f.Line, f.ID = file.Name, max(f.Line, 1), p.ids.Next(p.rule.Name, file.Name, subject)
	if file.Scope != discover.InProject {
		f.Fix = nil // lore edits only the project.
	}
	// A doc was written for people, so only a secret in it is an error.
	advisory := file.IsUsers() || file.Kind == discover.Doc && p.rule.Name != "secret"
	p.keep(draft{Finding: f, sameAs: subject + "\x00" + identity}, advisory)
}

// addPair reports that a statement of a disagrees with one of b, which loads later. The draft has its Pair, ID and
// severity. It stands at the later statement, unless that is not the project's.
func (p *pass) addPair(a, b *discover.File, d draft) {
	pair := d.Pair
	if !p.concerns(pair.AppliesTo) || p.silenced(a, pair.A.Line) || p.silenced(b, pair.B.Line) {
		return
	}
	at, other := withRange(b, pair.B), withRange(a, pair.A)
	if at.Outside() && !other.Outside() {
		at, other = other, at
	}
	d.Place, d.Related, d.Remedy = at, &other, conflictRemedy
	d.Message = fmt.Sprintf("%s The first is %s and the second %s; both apply to %s.",
		pair.Reason, pair.A, pair.B, where(pair.AppliesTo))
	d.sameAs = min(pair.A.Text, pair.B.Text) + "\x00" + max(pair.A.Text, pair.B.Text)
	p.keep(d, a.IsUsers() || b.IsUsers() || pair.BetweenAgents || d.override)
}

// keep gives a finding its rule and its severity. An advisory one is never an error: the exit code depends on the
// repository alone.
func (p *pass) keep(d draft, advisory bool) {
	d.Rule, d.Check = p.rule.Name, p.rule.Check
	d.Severity = cmp.Or(report.Severity(p.Settings.Severity[d.Rule]), d.Severity)
	if advisory {
		d.Severity = report.Warning
	}
	p.drafts = append(p.drafts, d)
}

// concerns reports whether any of these folders, files or globs is in the part of the project that is checked.
func (p *pass) concerns(places []string) bool {
	return p.options.Within == "." || applies.Overlap(places, []string{p.options.Within})
}

// silenced reports whether no findings are wanted on a line, since its file is left out or it is marked.
func (p *pass) silenced(file *discover.File, line int) bool {
	if p.Excludes(file.Name) || p.options.NoUserFiles && file.IsUsers() {
		return true
	}
	doc := parsed(file)
	return doc != nil && isIgnored(doc, line)
}

// parsed returns a file's document, or nil if it cannot be read, which the rule "unseen" reports.
func parsed(file *discover.File) *document.Document {
	if file.Path == "" {
		return nil
	}
	doc, _ := file.Document()
	return doc
}

// prose yields the guidance files that can be read and are written in prose.
func (p *pass) prose() iter.Seq2[*discover.File, *document.Document] {
	return func(yield func(*discover.File, *document.Document) bool) {
		for _, file := range p.guidance.Files {
			if doc := parsed(file); doc != nil && isProse(file) && (p.ctx.Err() != nil || !yield(file, doc)) {
				return
			}
		}
	}
}

// withRange gives a place the range of the statement that it quotes.
func withRange(file *discover.File, at report.Place) report.Place {
	if doc := parsed(file); doc != nil {
		if block := blockAt(doc, at.Line); block != nil {
			quoted := func(s document.Statement) bool { return s.Start == at.Line && s.Text == at.Text }
			if i := slices.IndexFunc(block.Statements, quoted); i >= 0 {
				r := block.Range(i)
				at.Column, at.EndLine, at.EndColumn = r.Start.Column, r.End.Line, r.End.Column
			}
		}
	}
	return at
}

// blockAt returns the block that holds a line, or nil.
func blockAt(doc *document.Document, line int) *document.Block {
	section := sort.Search(len(doc.Sections), func(i int) bool { return doc.Sections[i].Start > line }) - 1
	if section < 0 {
		return nil
	}
	blocks := doc.Sections[section].Blocks
	at := sort.Search(len(blocks), func(i int) bool { return blocks[i].End >= line })
	if at == len(blocks) || blocks[at].Start > line {
		return nil
	}
	return blocks[at]
}

// isIgnored reports whether a line lies in a block that <!-- lore-ignore --> covers, or holds that mark itself.
func isIgnored(doc *document.Document, line int) bool {
	if line < 1 || line > len(doc.Lines) {
		return false
	}
	if block := blockAt(doc, line); block != nil {
		return slices.Contains(block.Marks, "ignore")
	}
	return strings.Contains(doc.Lines[line-1], "lore-ignore") // A heading, a comment or front matter.
}
