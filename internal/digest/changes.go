package digest

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// widerBy is how much a gap must grow to be worse. Rounding and exchange rates move it by less.
const widerBy = money.Point

// reported is the open findings that a digest told of.
type reported map[ident.ID]mark

type mark struct {
	_     struct{} `cbor:",toarray"`
	Gap   money.Percent
	Trust parity.Trust
}

// news is what a digest has to say of a case, in the order of its sections.
type news int

const (
	isNew news = iota
	isWorse
	isStillOpen
	isFixed
	kindsOfNews
)

// item is the findings of one case that are open, or those that were fixed.
type item struct {
	news    news
	example *finding.Finding // the surest, and of those the widest
	nights  []chrono.Date    // in order, each once
	cause   cause.Guess      // of an open case that is shown

	findings                        int
	byTrust                         [parity.Confirmed + 1]int
	leastGap, widestGap             money.Percent
	seenAt                          chrono.Instant
	joined, wider, surer, byAPerson int // findings
}

func (it *item) add(f *finding.Finding) {
	gap := f.Latest.DeltaPct()
	if it.example == nil {
		it.example, it.leastGap = f, gap
	}
	if best := it.example; cmp.Or(cmp.Compare(f.Latest.Trust, best.Latest.Trust), cmp.Compare(gap, best.Latest.DeltaPct()), cmp.Compare(best.Stay.Date, f.Stay.Date)) > 0 {
		it.example = f
	}
	it.findings++
	it.byTrust[f.Latest.Trust]++
	it.nights = append(it.nights, f.Stay.Date)
	it.leastGap, it.widestGap, it.seenAt = min(it.leastGap, gap), max(it.widestGap, gap), max(it.seenAt, f.Latest.At)
	if f.ClosedBy != "" {
		it.byAPerson++
	}
}

func (it *item) compare(f *finding.Finding, before reported) {
	switch then, known := before[f.ID]; {
	case !known:
		it.joined++
	case f.Latest.DeltaPct() >= then.Gap+widerBy:
		it.wider++
	case f.Latest.Trust > then.Trust:
		it.surer++
	}
	switch {
	case it.joined == it.findings:
		it.news = isNew
	case it.joined+it.wider+it.surer > 0:
		it.news = isWorse
	default:
		it.news = isStillOpen
	}
}

// changes is a hotel's findings, set against the last digest.
type changes struct {
	items      []*item // by section, and within one the weightiest first
	leftOut    int     // open, but under the thresholds or of a seller that is not watched
	unresolved int     // reported before, and closed without being fixed
}

// compare takes the findings that are open or have closed since the last digest, and says what the next
// digest is to be compared with.
func compare(findings []finding.Finding, before reported, wanted parity.AlertCriteria, today chrono.Date) (changes, reported) {
	type key struct {
		id    ident.ID
		fixed bool
	}
	var c changes
	after, byCase := reported{}, map[key]*item{}
	itemOf := func(f *finding.Finding) *item {
		k := key{f.Case, f.Status == parity.Fixed}
		if byCase[k] == nil {
			byCase[k] = &item{news: isFixed}
			c.items = append(c.items, byCase[k])
		}
		byCase[k].add(f)
		return byCase[k]
	}
	for _, f := range standing(findings) {
		_, known := before[f.ID]
		matters := wanted.Watches(f.Seller) && wanted.MetBy(&f.Latest)
		switch open := f.Status == parity.Open && f.Stay.Date >= today; {
		case open && matters:
			itemOf(f).compare(f, before)
			after[f.ID] = mark{Gap: f.Latest.DeltaPct(), Trust: f.Latest.Trust}
		case open:
			c.leftOut++
		case f.Status == parity.Fixed && (matters || known):
			itemOf(f)
		case known:
			c.unresolved++
		}
	}
	for _, it := range c.items {
		slices.Sort(it.nights)
		it.nights = slices.Compact(it.nights)
	}
	slices.SortFunc(c.items, func(a, b *item) int {
		return cmp.Or(cmp.Compare(a.news, b.news), cmp.Compare(b.example.Latest.Trust, a.example.Latest.Trust),
			cmp.Compare(b.widestGap*money.Percent(b.findings), a.widestGap*money.Percent(a.findings)), cmp.Compare(a.example.ID, b.example.ID))
	})
	return c, after
}

// standing keeps each stay and seller's last finding: an undercut that came back is not fixed.
func standing(findings []finding.Finding) map[offer]*finding.Finding {
	last := make(map[offer]*finding.Finding, len(findings))
	for i := range findings {
		f := &findings[i]
		at := offer{f.Stay, f.Seller}
		if other := last[at]; other == nil || f.Status == parity.Open || other.Status != parity.Open && f.ID > other.ID {
			last[at] = f
		}
	}
	return last
}

type offer struct {
	stay   parity.Stay
	seller parity.Channel
}
