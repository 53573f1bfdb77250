package clash

import (
	"fmt"
	"math"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

const twoValues = "They give %s two values: %s, then %s."

// amountKeys files a version under its product, and a number under its setting.
func amountKeys(a *claim.Amount, k *keys) {
	if a.Product != nil {
		k.needs, k.has = append(k.needs, a.Product), append(k.has, a.Product)
		return
	}
	k.has = append(k.has, a.About...)
	k.needs = append(k.needs, lastTelling(a.About))
	for _, w := range a.About {
		if w.Is(lex.Setting) {
			k.needs[0] = w
		}
	}
}

// judgeAmounts finds two values for one setting, or versions that no release satisfies.
func (f *finder) judgeAmounts(a, b *claim.Amount) verdict {
	style := a.Dimension == "indent" || a.Dimension == "width" && b.Limit
	if a.Product != b.Product || !disagree(&a.Measure, &b.Measure, a.Product != nil) {
		return verdict{}
	}
	if a.Lists(b.Number) || b.Lists(a.Number) || style && f.ownStyles(&a.Claim, &b.Claim) {
		return verdict{}
	}
	fit, together := f.fitOf(&a.Claim, &b.Claim), a.Source == b.Source
	if a.Product != nil {
		if a.Is(clause.Universal) && len(b.About)+len(b.Where)+len(b.Conditions) == 0 {
			fit = max(fit, narrower)
		}
		if fit == apart || together && (fit == narrower || a.Section == b.Section) {
			return verdict{}
		}
		return verdict{
			level: sure(fit >= near && (!together || len(a.Component)+len(b.Component) == 0), &a.Claim, &b.Claim),
			reason: func() string {
				return fmt.Sprintf("No version of %s is both %s and %s.", a.Product.Name, a.Written, b.Written)
			},
		}
	}
	level := weighAmounts(a, b, fit)
	if level == None {
		return verdict{}
	}
	return verdict{level: level, reason: func() string {
		return fmt.Sprintf(twoValues, f.quote(shared(&a.Claim, &b.Claim), &a.Claim), a.Written, b.Written)
	}}
}

// disagree reports whether two amounts are disjoint, or are two values for one limit.
func disagree(a, b *claim.Measure, versions bool) bool {
	if a.Dimension != b.Dimension && a.Dimension != "" && b.Dimension != "" {
		return false
	}
	if a.Dimension != b.Dimension && (a.Dimension == "time" || b.Dimension == "time" || a.Dimension == "size" || b.Dimension == "size") {
		return false // 30 may be seconds or milliseconds.
	}
	if a.High < b.Low || b.High < a.Low {
		return true
	}
	ceiling := func(x *claim.Measure) bool { return math.IsInf(x.Low, -1) || x.Limit && x.Low == x.High }
	floor := func(x *claim.Measure) bool { return math.IsInf(x.High, 1) || x.Limit && x.Low == x.High }
	return !versions && a.Number != b.Number && (ceiling(a) && ceiling(b) || floor(a) && floor(b))
}

func weighAmounts(a, b *claim.Amount, fit fit) Level {
	together := a.Source == b.Source
	about := shared(&a.Claim, &b.Claim)
	setting := about.Any(lex.Setting)
	switch {
	case fit == apart, !a.About.Meets(b.About), together && (fit < near || a.Section == b.Section && (fit < same || !setting)):
		return None
	case a.Dimension != b.Dimension && !setting && (fit < same || a.Dimension == "height" || b.Dimension == "height"):
		return None
	case fit == narrower && !setting && len(about.Without(lex.Weak)) < 2:
		return None
	case !setting && !a.Bounded() && !b.Bounded() && a.Stance != clause.Requires && b.Stance != clause.Requires && (fit < same || about.Any(lex.Local)):
		return None
	}
	// A port or a timeout with no owner may be anybody's.
	owned := len(about) > 1 || about[0].Name != "port" && about[0].Name != "timeout"
	if !owned && (together || fit < near) || (a.Long || b.Long || a.Is(clause.Aside) || b.Is(clause.Aside)) && !setting {
		return None
	}
	onePart := !together || len(a.Component)+len(b.Component) == 0
	return sure(fit >= near && owned && onePart && (setting || a.Bounded() || b.Bounded() || fit == same), &a.Claim, &b.Claim)
}
